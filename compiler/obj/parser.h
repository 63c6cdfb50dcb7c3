/* What the OBJ grammar and its actions share. */
#ifndef COMPILER_OBJ_PARSER_H
#define COMPILER_OBJ_PARSER_H

#include "compiler/compilation.h"
#include "compiler/obj/looks.h"
#include "compiler/syntax/scan.h"

/* An index past the vertices read so far, which later ones may yet make good. */
struct obj_forward_index {
    uint32_t vertex;
    struct span word;
};

struct obj_parser {
    struct compilation *c;
    struct polygons *polygons;
    struct obj_looks *looks; /* or NULL */
    struct scan scan;
    void *scanner;
    bool failed;
    bool miscounted; /* a statement that could not be read may have been a vertex */
    ARRAY(struct obj_forward_index) forward_indices;
    index_list missing_normals; /* those whose numbers are not finite, in order */
    index_list missing_uvs;
    struct tally not_finite;
    struct tally calls;
    struct tally free_forms;
    struct tally short_faces;
    struct tally short_lines;

    /* Of the statement being read. Its corners are the last in `polygons`. */
    double numbers[6];
    size_t number_count; /* may be more than were kept */
    uint32_t last_word_end;
    struct span first_not_finite; /* of its numbers, or empty */
    bool line_failed;
};

void obj_begin_words(struct obj_parser *p);
void obj_number(struct obj_parser *p, struct span word);
void obj_not_finite(struct obj_parser *p, struct span word);
void obj_corner(struct obj_parser *p, struct span word);

/* A whole statement's span, once its words have been read. */
struct span obj_statement(const struct obj_parser *p, struct span keyword);

/* Reads `v`, `vn`, `vt` and `f` statements for as long as each has a line to itself, with nothing
 * amiss in its words. Nearly all of a large file is such, and scanning it would take longer than
 * reading it. Gives the start of the first other line. */
const char *obj_read_plain(struct obj_parser *p, const char *line);

void obj_vertex(struct obj_parser *p, struct span statement);
void obj_normal(struct obj_parser *p, struct span statement);
void obj_uv(struct obj_parser *p, struct span statement);
void obj_face(struct obj_parser *p, struct span statement);
void obj_line(struct obj_parser *p, struct span statement);
void obj_points(struct obj_parser *p);

void obj_library(struct obj_parser *p, struct span keyword);
void obj_use_material(struct obj_parser *p, struct span keyword);
void obj_smoothing(struct obj_parser *p, struct span keyword);

/* Of the latest vertex. */
void obj_color(struct obj_parser *p, const double color[3]);

void obj_refuse_keyword(struct obj_parser *p, struct span word);
void obj_refuse_word(struct obj_parser *p, bool wanted_number);

#endif
