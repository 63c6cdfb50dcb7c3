/* Turns a CS4451 polygon or mesh into polygons, and checks its numbers. */
#include "compiler/assets/decode.h"
#include "compiler/base/number.h"
#include "compiler/mesh/faces.h"
#include "compiler/syntax/words.h"

#include <string.h>

struct reading {
    struct compilation *c;
    struct polygons *polygons;
    bool failed;
    ARRAY(struct span) suspects; /* indices that name no vertex if the mesh counts from 0 */
    bool uses_zero;
    struct tally short_faces;
    struct tally odd_colors;
};

static double read_number(struct reading *r, struct syntax *cursor) {
    double number = 0;
    syntax_next(cursor);
    r->failed |= !word_number(r->c, cursor->span, &number);
    return number;
}

/* A faulty line still counts, so that later indices keep their meaning. */
static void read_vertex(struct reading *r, const struct syntax *line) {
    double xyz[3] = {0};
    struct syntax number = syntax_children(line);
    bool sound = line->kind == SYNTAX_VERTEX;
    for (size_t i = 0; sound && i < 3; i++) {
        xyz[i] = read_number(r, &number);
        sound = polygons_can_hold(xyz[i]);
        if (!sound) {
            polygons_refuse(r->c, number.span);
        }
    }
    HEAP_PUSH(&r->c->heap, &r->polygons->positions, vec3_from_doubles(xyz));
    r->failed |= !sound;
}

static void read_face_color(struct reading *r, const struct syntax *line, struct syntax *number) {
    struct fmt_float3 color;
    bool odd = false;
    for (size_t i = 0; i < 3; i++) {
        double part = read_number(r, number);
        odd |= part < 0 || part > 1;
        color.v[i] = (float)clamp_to(part, 0, 1);
    }
    if (odd) {
        tally_add(&r->odd_colors, span_join(line->span, number->span));
    }
    HEAP_PUSH(&r->c->heap, &r->polygons->colors, color);
}

static void read_face(struct reading *r, const struct syntax *line) {
    size_t vertex_count = r->polygons->positions.count;
    struct syntax number = syntax_children(line);
    read_face_color(r, line, &number);
    for (size_t corners = (size_t)read_number(r, &number); corners > 0; corners--) {
        double index = read_number(r, &number);
        if (index >= 0 && index < (double)vertex_count && index == floor(index)) {
            r->uses_zero |= index == 0;
        } else {
            HEAP_PUSH(&r->c->heap, &r->suspects, number.span);
            index = (double)vertex_count;
        }
        HEAP_PUSH(&r->c->heap, &r->polygons->corners, (uint32_t)index);
    }
    r->failed |= !polygons_end_face(r->c, r->polygons, line->span, &r->short_faces);
}

static double suspect_index(const struct reading *r, size_t suspect) {
    return number_read(span_text(r->suspects.items[suspect]), NULL);
}

/* A mesh that never uses 0, and does use its number of vertices, counts from 1. */
static bool count_from_one(struct reading *r) {
    size_t count = r->polygons->positions.count;
    for (size_t i = 0; !r->uses_zero && count > 0 && i < r->suspects.count; i++) {
        if (suspect_index(r, i) == (double)count) {
            diagnose(r->c, DIAG_ONE_BASED_MESH, r->suspects.items[i],
                     "this mesh uses vertex %zu of %zu and never vertex 0, so it is read as "
                     "counting from 1",
                     count, count);
            for (size_t corner = 0; corner < r->polygons->corners.count; corner++) {
                r->polygons->corners.items[corner]--;
            }
            return true;
        }
    }
    return false;
}

static void check_indices(struct reading *r) {
    size_t count = r->polygons->positions.count;
    bool from_one = count_from_one(r);
    double reported = NAN;
    for (size_t i = 0; i < r->suspects.count; i++) {
        double index = suspect_index(r, i);
        if (index != reported && isfinite(index) && !(from_one && index == (double)count)) {
            diagnose(r->c, DIAG_BAD_INDEX, r->suspects.items[i],
                     "there is no vertex %s: the mesh has %zu, counted from %d",
                     QUOTE(r->suspects.items[i]), count, from_one);
            r->failed = true;
            reported = index;
        }
    }
}

static void read_faces(struct reading *r, const struct syntax *faces) {
    for (struct syntax line = syntax_first(faces); syntax_next(&line);) {
        if (line.kind == SYNTAX_FACE) {
            read_face(r, &line);
        } else {
            r->failed = true;
        }
    }
    check_indices(r);
}

static void make_one_face(struct reading *r, struct span header) {
    for (uint32_t i = 0; i < r->polygons->positions.count; i++) {
        HEAP_PUSH(&r->c->heap, &r->polygons->corners, i);
    }
    r->failed |= !polygons_end_face(r->c, r->polygons, header, &r->short_faces);
}

static struct span first_line(struct span span) {
    const char *text = span_text(span);
    uint32_t size = (uint32_t)strcspn(text, "#\n");
    while ((unsigned char)text[size - 1] <= ' ') {
        size--;
    }
    return span_prefix(span, size);
}

bool decode_written_shape(struct compilation *c, const struct syntax *element,
                          struct polygons *polygons) {
    struct syntax vertices = syntax_find(element, SYNTAX_VERTICES);
    struct syntax faces = syntax_find(element, SYNTAX_FACES);
    struct span header = first_line(element->span);
    *polygons = (struct polygons){.source = header.source};
    if (vertices.kind == SYNTAX_NONE ||
        (element->kind == SYNTAX_MESH && faces.kind == SYNTAX_NONE)) {
        return false;
    }
    struct reading r = {.c = c, .polygons = polygons};
    for (struct syntax line = syntax_first(&vertices); syntax_next(&line);) {
        read_vertex(&r, &line);
    }
    if (element->kind == SYNTAX_MESH) {
        read_faces(&r, &faces);
    } else {
        make_one_face(&r, header);
    }
    HEAP_DISCARD(&r.suspects);
    if (r.failed) {
        polygons_discard(polygons);
        return false;
    }
    diagnose_tally(c, DIAG_SHORT_FACE, &r.short_faces, POLYGONS_SHORT_FACE);
    diagnose_tally(c, DIAG_COLOR_RANGE, &r.odd_colors, WORD_COLOR_RANGE);
    if (polygons->faces.count == 0) {
        diagnose(c, DIAG_EMPTY_MESH, header, "this mesh has no faces, so it draws nothing");
    }
    prepare_faces(c, polygons, header);
    return true;
}
