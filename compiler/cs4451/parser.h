/* What the CS4451 grammar and its actions share. */
#ifndef COMPILER_CS4451_PARSER_H
#define COMPILER_CS4451_PARSER_H

#include "compiler/cs4451/lines.h"

struct cs4451_parser {
    struct compilation *c;
    struct lines lines;

    /* Of the element being read. */
    const struct cs4451_keyword *keyword;
    struct span header;
    struct ast_definition *definition;
    bool lacks_line; /* which has been said */
    bool has_color;

    /* Of a polygon or a mesh. */
    struct polygons polygons;
    bool shape_failed;
    bool line_failed;       /* which leaves the other lines worth checking */
    struct span count_word; /* empty if the count is not known */
    double count;
    size_t lines_counted;
    ARRAY(struct span) suspects; /* indices that name no vertex if the mesh counts from 0 */
    bool uses_zero;
    struct tally short_faces;
    struct tally odd_colors;

    /* Of a window. */
    struct span settings[SETTING_KINDS]; /* empty until given */
};

/* ---- elements.c ---- */

/* Starts an element at its header. */
void cs4451_begin(struct cs4451_parser *p, const struct line *header);

/* Starts an element that has a definition, with its name. */
void cs4451_define(struct cs4451_parser *p, const struct line *header, uint8_t kind);

/* Reads the rest of a line, from word `first`, as `count` numbers. False after an error. */
bool cs4451_numbers(struct cs4451_parser *p, const struct line *line, size_t first, size_t count,
                    const char *subject, double *numbers);

/* Reads one word as a number. False after an error. */
bool cs4451_number(struct cs4451_parser *p, const struct line *line, size_t word, double *number);

/* Gives the element the colour that is the rest of a line. */
void cs4451_color(struct cs4451_parser *p, const struct line *line, size_t first);

/* Reports any words from `first` on. */
void cs4451_end_line(struct cs4451_parser *p, const struct line *line, size_t first,
                     const char *rule);

void cs4451_missing(struct cs4451_parser *p, const char *what);
void cs4451_solid(struct cs4451_parser *p, const struct line *header);
void cs4451_light(struct cs4451_parser *p, const struct line *header);
void cs4451_light_color(struct cs4451_parser *p, const struct line *line);
void cs4451_end_light(struct cs4451_parser *p);
void cs4451_group(struct cs4451_parser *p, const struct line *header);
void cs4451_transformation(struct cs4451_parser *p, const struct line *line);
void cs4451_children(struct cs4451_parser *p, const struct line *line);
void cs4451_refuse_element(struct cs4451_parser *p, const struct line *header);
void cs4451_refuse_line(struct cs4451_parser *p);

/* ---- shapes.c ---- */

void cs4451_polygon(struct cs4451_parser *p, const struct line *header);
void cs4451_mesh(struct cs4451_parser *p, const struct line *header);
void cs4451_count(struct cs4451_parser *p, const struct line *line);
void cs4451_no_count(struct cs4451_parser *p, const char *what);
void cs4451_check_count(struct cs4451_parser *p, const char *one, const char *many);
void cs4451_vertex(struct cs4451_parser *p, const struct line *line);
void cs4451_face(struct cs4451_parser *p, const struct line *line);
void cs4451_end_polygon(struct cs4451_parser *p);
void cs4451_end_mesh(struct cs4451_parser *p);

/* ---- window.c ---- */

void cs4451_window(struct cs4451_parser *p, const struct line *header);
void cs4451_setting(struct cs4451_parser *p, const struct line *line);

/* `root` may be NULL. */
void cs4451_end_window(struct cs4451_parser *p, const struct line *root);

#endif
