#include "compiler/mesh/polygons.h"

#include "compiler/compilation.h"
#include "format/limits.h"

#include <string.h>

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
    if (count > LIMIT_FACE_CORNERS) {
        diagnose(c, DIAG_LIMIT, span, "this face has %zu corners; the limit is %d", count,
                 LIMIT_FACE_CORNERS);
    } else if (count < 3) {
        tally_add(short_faces, span);
        polygons_drop_corners(polygons);
    }
    HEAP_PUSH(&c->heap, &polygons->faces,
              (struct polygon_face){(uint32_t)polygons->corners.count, span.start});
    return count <= LIMIT_FACE_CORNERS;
}

struct span polygons_face_span(const struct polygons *polygons, size_t face) {
    struct span line = {polygons->source, polygons->faces.items[face].at, 0};
    return span_prefix(line, (uint32_t)strcspn(span_text(line), "\r\n#"));
}

double polygons_size(const struct polygons *polygons) {
    vec3 low = {INFINITY, INFINITY, INFINITY};
    vec3 high = vec3_scale(low, -1);
    for (size_t i = 0; i < polygons->positions.count; i++) {
        low = vec3_min(low, polygons->positions.items[i]);
        high = vec3_max(high, polygons->positions.items[i]);
    }
    vec3 sides = vec3_sub(high, low);
    return max_of(max_of(sides.x, sides.y), max_of(sides.z, 0));
}

static bool stay_in_plane(const struct polygons *polygons, const index_list *vertices,
                          double size) {
    for (size_t i = 0; i < vertices->count; i++) {
        if (!is_negligible(polygons->positions.items[vertices->items[i]].z, size)) {
            return false;
        }
    }
    return true;
}

bool polygons_are_flat(const struct polygons *polygons, double size) {
    return stay_in_plane(polygons, &polygons->corners, size) &&
           stay_in_plane(polygons, &polygons->lines, size) &&
           stay_in_plane(polygons, &polygons->points, size);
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
