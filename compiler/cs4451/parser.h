/* What the CS4451 grammar and its actions share. An element is a node of the syntax tree, and so is
 * each line in it. */
#ifndef COMPILER_CS4451_PARSER_H
#define COMPILER_CS4451_PARSER_H

#include "compiler/cs4451/cs4451.h"
#include "compiler/cs4451/lines.h"

enum {
    CS4451_SETTINGS = 3 /* of a window: kinds from SYNTAX_SIZE on */
};

struct cs4451_parser {
    struct compilation *c;
    struct syntax_builder *builder;
    struct lines lines;
    uint32_t reached;   /* the end of the last line that was taken into the tree */
    struct span window; /* the first one's header, or zero */

    /* Of the element being read. */
    const struct cs4451_keyword *keyword;
    struct span header;
    bool lacks_name;
    bool lacks_line; /* which has been said */
    bool has_color;
    struct span color; /* the last sound one, or zero */

    /* Of a list of vertices or faces. */
    struct span count_word; /* zero if the count is not known */
    double count;
    size_t lines_counted;

    struct span settings[CS4451_SETTINGS]; /* zero until given */
};

/* ---- elements.c ---- */

/* Opens an element's node at its header. */
void cs4451_begin(struct cs4451_parser *p, const struct line *header);

/* The same for a definition, with its name. */
void cs4451_define(struct cs4451_parser *p, const struct line *header);

/* Makes the open nodes reach to the end of a line. */
void cs4451_reach(struct cs4451_parser *p, const struct line *line);

/* Closes the innermost open node. */
void cs4451_close(struct cs4451_parser *p);

/* Adds a line's words from `first` on, as numbers. False, with an error, at one that is not. */
bool cs4451_numbers(struct cs4451_parser *p, const struct line *line, size_t first);

/* Adds a clause whose text starts at word `first`, and whose numbers at word `first_number`. False
 * after an error. */
bool cs4451_clause(struct cs4451_parser *p, enum syntax_kind kind, const char *subject,
                   const struct line *line, size_t first, size_t first_number);

/* Adds the colour that is the rest of a line. */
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

/* These open a list of vertices or of faces, and the third closes it. */
void cs4451_count(struct cs4451_parser *p, enum syntax_kind list, const struct line *line);
void cs4451_no_count(struct cs4451_parser *p, const char *what);
void cs4451_end_list(struct cs4451_parser *p, const char *one, const char *many);

void cs4451_vertex(struct cs4451_parser *p, const struct line *line);
void cs4451_face(struct cs4451_parser *p, const struct line *line);

/* ---- window.c ---- */

void cs4451_window(struct cs4451_parser *p, const struct line *header);
void cs4451_setting(struct cs4451_parser *p, const struct line *line);

/* `root` may be NULL. */
void cs4451_end_window(struct cs4451_parser *p, const struct line *root);

#endif
