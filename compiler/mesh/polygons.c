#include "compiler/mesh/polygons.h"

#include "compiler/compilation.h"
#include "format/limits.h"

#include <string.h>

void polygon_blend(const struct polygon_crossing *blend, float *attribute, size_t width,
                   size_t vertex) {
    for (size_t part = 0; part < width; part++) {
        double sum = 0;
        double weight = 0;
        for (int k = 0; k < 4; k++) {
            sum += (double)blend->weights[k] * attribute[blend->corners[k] * width + part];
            weight += blend->weights[k];
        }
        attribute[vertex * width + part] = (float)(weight > 0 ? sum / weight : 0);
    }
}

bool polygons_allow_corners(struct compilation *c, size_t count, struct span face) {
    if (count > LIMIT_FACE_CORNERS) {
        diagnose(c, DIAG_LIMIT, face, "this face has %zu corners; the limit is %d", count,
                 LIMIT_FACE_CORNERS);
    }
    return count <= LIMIT_FACE_CORNERS;
}

void polygons_refuse(struct compilation *c, struct span word) {
    diagnose(c, DIAG_NOT_FINITE, word, "'%s' is too large for a mesh, whose numbers reach %g",
             QUOTE(word), LIMIT_COORDINATE);
}

static void cut_to(index_list *list, size_t count) {
    list->count = list->count < count ? list->count : count;
}

void polygons_drop_corners(struct polygons *polygons) {
    size_t start = polygons_face_start(polygons, polygons->faces.count);
    cut_to(&polygons->corners, start);
    cut_to(&polygons->corner_normals, start);
    cut_to(&polygons->corner_uvs, start);
}

bool polygons_end_face(struct compilation *c, struct polygons *polygons, struct span span,
                       struct tally *short_faces) {
    size_t count = polygons->corners.count - polygons_face_start(polygons, polygons->faces.count);
    if (count < 3) {
        tally_add(short_faces, span);
        polygons_drop_corners(polygons);
    }
    HEAP_PUSH(&c->heap, &polygons->faces,
              (struct polygon_face){(uint32_t)polygons->corners.count, span.start});
    return polygons_allow_corners(c, count, span);
}

struct span polygons_face_span(const struct polygons *polygons, size_t face) {
    struct span line = {polygons->source, polygons->faces.items[face].at, 0};
    return span_prefix(line, (uint32_t)strcspn(span_text(line), "\r\n#"));
}

double polygons_size(const struct polygons *polygons) {
    struct extent extent = EXTENT_EMPTY;
    for (size_t i = 0; i < polygons->positions.count; i++) {
        extent_add(&extent, polygons->positions.items[i]);
    }
    return extent_longest_side(extent);
}

struct extent polygons_extent(const struct polygons *polygons) {
    const index_list *uses[] = {&polygons->corners, &polygons->lines, &polygons->points};
    struct extent extent = EXTENT_EMPTY;
    for (size_t kind = 0; kind < COUNT_OF(uses); kind++) {
        for (size_t i = 0; i < uses[kind]->count; i++) {
            extent_add(&extent, polygons->positions.items[uses[kind]->items[i]]);
        }
    }
    return extent;
}

void polygons_discard(struct polygons *polygons) {
    HEAP_DISCARD(&polygons->positions);
    HEAP_DISCARD(&polygons->normals);
    HEAP_DISCARD(&polygons->uvs);
    HEAP_DISCARD(&polygons->faces);
    HEAP_DISCARD(&polygons->colors);
    HEAP_DISCARD(&polygons->corners);
    HEAP_DISCARD(&polygons->corner_normals);
    HEAP_DISCARD(&polygons->corner_uvs);
    HEAP_DISCARD(&polygons->lines);
    HEAP_DISCARD(&polygons->points);
    HEAP_DISCARD(&polygons->cuts);
    HEAP_DISCARD(&polygons->pieces);
    HEAP_DISCARD(&polygons->crossings);
}
