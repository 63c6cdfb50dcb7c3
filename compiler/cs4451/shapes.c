/* The actions for polygons and meshes. A count is only compared with the lines that follow it, so
 * no count can make the compiler allocate. */
#include "compiler/base/number.h"
#include "compiler/cs4451/parser.h"
#include "compiler/passes/faces.h"
#include "compiler/syntax/words.h"

#include <string.h>

enum {
    FIRST_CORNER = 4 /* on a face's line, after the colour and the count */
};

static void begin_shape(struct cs4451_parser *p, const struct line *header) {
    cs4451_define(p, header, FMT_MESH);
    p->polygons = (struct polygons){0};
    p->shape_failed = p->line_failed = p->uses_zero = false;
    p->suspects.count = 0;
    p->short_faces = p->odd_colors = (struct tally){0};
}

void cs4451_polygon(struct cs4451_parser *p, const struct line *header) {
    begin_shape(p, header);
    if (strcmp(header->keyword->word, "polygone") == 0) {
        diagnose(p->c, DIAG_POLYGONE, line_word(header, 0), "'polygone' is read as 'polygon'");
    }
    if (header->words.count == 2) {
        diagnose(p->c, DIAG_MISSING_COLOR, p->header, "this polygon has no colour, so it is white");
    } else {
        cs4451_color(p, header, 2);
    }
}

void cs4451_mesh(struct cs4451_parser *p, const struct line *header) {
    begin_shape(p, header);
    cs4451_end_line(p, header, 2,
                    "a mesh's colours stand on its faces, and its counts on lines of their own");
}

/* ---- Counts ---- */

static bool read_whole(struct cs4451_parser *p, const struct line *line, size_t word,
                       const char *what, double *number) {
    if (!cs4451_number(p, line, word, number)) {
        return false;
    }
    if (*number < 0 || *number != floor(*number)) {
        diagnose(p->c, DIAG_BAD_NUMBER, line_word(line, word),
                 "%s is a whole number, from 0; found '%s'", what,
                 QUOTE(p->c, line_word(line, word)));
        return false;
    }
    return true;
}

void cs4451_count(struct cs4451_parser *p, const struct line *line) {
    bool known = read_whole(p, line, 0, "a count", &p->count);
    p->count_word = known ? line_word(line, 0) : (struct span){0};
    p->shape_failed |= !known;
    p->lines_counted = 0;
}

void cs4451_no_count(struct cs4451_parser *p, const char *what) {
    cs4451_missing(p, what);
    p->count_word = (struct span){0};
    p->shape_failed = true;
}

void cs4451_check_count(struct cs4451_parser *p, const char *one, const char *many) {
    if (span_size(p->count_word) > 0 && p->count != (double)p->lines_counted) {
        diagnose(p->c, DIAG_COUNT_MISMATCH, p->count_word, "the count says %s %s, but %zu follow%s",
                 QUOTE(p->c, p->count_word), p->count == 1 ? one : many, p->lines_counted,
                 p->lines_counted == 1 ? "s" : "");
        p->shape_failed = true;
        p->lacks_line |= p->count > (double)p->lines_counted; /* the file may stop short */
    }
}

/* ---- Vertices and faces ---- */

void cs4451_vertex(struct cs4451_parser *p, const struct line *line) {
    double xyz[3] = {0};
    bool sound = !p->lacks_line && cs4451_numbers(p, line, 0, 3, "a vertex", xyz);
    for (size_t i = 0; sound && i < 3; i++) {
        if (!polygons_can_hold(xyz[i])) {
            polygons_refuse(p->c, line_word(line, i));
            sound = false;
        }
    }
    HEAP_PUSH(&p->c->heap, &p->polygons.positions, vec3_from_doubles(xyz));
    p->line_failed |= !sound;
    p->lines_counted++;
}

static bool read_face_color(struct cs4451_parser *p, const struct line *line) {
    struct fmt_float3 color;
    bool odd = false;
    for (size_t i = 0; i < 3; i++) {
        double part = 0;
        if (!cs4451_number(p, line, i, &part)) {
            return false;
        }
        odd |= part < 0 || part > 1;
        color.v[i] = (float)clamp_to(part, 0, 1);
    }
    if (odd) {
        tally_add(&p->odd_colors, (struct span){line_word(line, 0).start, line_word(line, 2).end});
    }
    HEAP_PUSH(&p->c->heap, &p->polygons.colors, color);
    return true;
}

static bool read_corners(struct cs4451_parser *p, const struct line *line) {
    size_t vertex_count = p->polygons.positions.count;
    for (size_t i = FIRST_CORNER; i < line->words.count; i++) {
        double index = 0;
        if (!cs4451_number(p, line, i, &index)) {
            return false;
        }
        if (index >= 0 && index < (double)vertex_count && index == floor(index)) {
            p->uses_zero |= index == 0;
        } else {
            HEAP_PUSH(&p->c->heap, &p->suspects, line_word(line, i));
            index = (double)vertex_count;
        }
        HEAP_PUSH(&p->c->heap, &p->polygons.corners, (uint32_t)index);
    }
    return polygons_end_face(p->c, &p->polygons, line_from(line, 0), &p->short_faces);
}

static bool read_face(struct cs4451_parser *p, const struct line *line) {
    struct compilation *c = p->c;
    if (line->words.count < FIRST_CORNER) {
        diagnose(c, DIAG_TOO_FEW_NUMBERS, line_from(line, 0),
                 "a face takes a colour, a count and its corners; found %zu number%s",
                 line->words.count, plural(line->words.count));
        return false;
    }
    double count = 0;
    size_t found = line->words.count - FIRST_CORNER;
    if (!read_face_color(p, line) || !read_whole(p, line, 3, "a face's count of corners", &count)) {
        return false;
    }
    if (count != (double)found) {
        diagnose(c, DIAG_COUNT_MISMATCH, line_word(line, 3),
                 "the count says %s corners, but %zu follow%s", QUOTE(c, line_word(line, 3)), found,
                 found == 1 ? "s" : "");
        diagnose_hint(c, "a face's line is r g b, the count, and that many vertex numbers");
        return false;
    }
    return read_corners(p, line);
}

void cs4451_face(struct cs4451_parser *p, const struct line *line) {
    p->line_failed |= p->lacks_line || !read_face(p, line);
    p->lines_counted++;
}

/* ---- Whole shapes ---- */

static void end_shape(struct cs4451_parser *p) {
    struct compilation *c = p->c;
    if (p->shape_failed || p->line_failed) {
        polygons_discard(&p->polygons);
        return;
    }
    diagnose_tally(c, DIAG_SHORT_FACE, &p->short_faces, POLYGONS_SHORT_FACE);
    diagnose_tally(c, DIAG_COLOR_RANGE, &p->odd_colors, WORD_COLOR_RANGE);
    if (p->polygons.faces.count == 0) {
        diagnose(c, DIAG_EMPTY_MESH, p->header, "this mesh has no faces, so it draws nothing");
    }
    prepare_faces(c, &p->polygons, p->header);
    p->definition->asset = (uint32_t)c->ast.polygons.count;
    HEAP_PUSH(&c->heap, &c->ast.polygons, p->polygons);
}

void cs4451_end_polygon(struct cs4451_parser *p) {
    for (uint32_t i = 0; i < p->polygons.positions.count; i++) {
        HEAP_PUSH(&p->c->heap, &p->polygons.corners, i);
    }
    p->shape_failed |= !polygons_end_face(p->c, &p->polygons, p->header, &p->short_faces);
    end_shape(p);
}

static double suspect_index(const struct cs4451_parser *p, size_t suspect) {
    return number_read(p->c->scene.text + p->suspects.items[suspect].start, NULL);
}

/* A mesh that never uses 0, and does use its number of vertices, counts from 1. */
static bool count_from_one(struct cs4451_parser *p) {
    size_t count = p->polygons.positions.count;
    for (size_t i = 0; !p->uses_zero && count > 0 && i < p->suspects.count; i++) {
        if (suspect_index(p, i) == (double)count) {
            diagnose(p->c, DIAG_ONE_BASED_MESH, p->suspects.items[i],
                     "this mesh uses vertex %zu of %zu and never vertex 0, so it is read as "
                     "counting from 1",
                     count, count);
            for (size_t corner = 0; corner < p->polygons.corners.count; corner++) {
                p->polygons.corners.items[corner]--;
            }
            return true;
        }
    }
    return false;
}

static void check_indices(struct cs4451_parser *p) {
    size_t count = p->polygons.positions.count;
    bool from_one = count_from_one(p);
    double reported = NAN;
    for (size_t i = 0; i < p->suspects.count; i++) {
        double index = suspect_index(p, i);
        if (index != reported && !(from_one && index == (double)count)) {
            diagnose(p->c, DIAG_BAD_INDEX, p->suspects.items[i],
                     "there is no vertex %s: the mesh has %zu, counted from %d",
                     QUOTE(p->c, p->suspects.items[i]), count, from_one);
            p->shape_failed = true;
            reported = index;
        }
    }
}

void cs4451_end_mesh(struct cs4451_parser *p) {
    if (!p->shape_failed) {
        check_indices(p);
    }
    end_shape(p);
}
