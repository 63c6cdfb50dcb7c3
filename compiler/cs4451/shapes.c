/* The actions for polygons and meshes. A count is only compared with the lines that follow it, so
 * no count can make the compiler allocate. */
#include "compiler/cs4451/parser.h"
#include "compiler/syntax/words.h"

#include <math.h>
#include <string.h>

enum {
    CORNER_COUNT = 3, /* its place on a face's line, after the colour */
    FIRST_CORNER
};

void cs4451_polygon(struct cs4451_parser *p, const struct line *header) {
    cs4451_define(p, header);
    if (strcmp(header->keyword->word, "polygone") == 0) {
        diagnose(p->c, DIAG_POLYGONE, line_word(header, 0), "'polygone' is read as 'polygon'");
        diagnose_fix(p->c, line_word(header, 0), "polygon");
    }
    if (header->words.count == 2) {
        diagnose(p->c, DIAG_MISSING_COLOR, p->header, "this polygon has no colour, so it is white");
    } else {
        cs4451_color(p, header, 2);
    }
}

void cs4451_mesh(struct cs4451_parser *p, const struct line *header) {
    cs4451_define(p, header);
    cs4451_end_line(p, header, 2,
                    "a mesh's colours stand on its faces, and its counts on lines of their own");
}

/* ---- Counts ---- */

static bool read_count(struct compilation *c, struct span word, const char *what, double *count) {
    if (!word_number(c, word, count)) {
        return false;
    }
    if (*count < 0 || *count != floor(*count)) {
        diagnose(c, DIAG_BAD_NUMBER, word, "%s is a whole number, from 0; found '%s'", what,
                 QUOTE(word));
        return false;
    }
    return true;
}

void cs4451_count(struct cs4451_parser *p, enum syntax_kind list, const struct line *line) {
    struct span word = line_word(line, 0);
    syntax_open(p->builder, list, word.start);
    cs4451_reach(p, line);
    bool known = cs4451_numbers(p, line, 0) && read_count(p->c, word, "a count", &p->count);
    if (!known) {
        syntax_spoil(p->builder);
    }
    p->count_word = known ? word : (struct span){0};
    p->lines_counted = 0;
}

void cs4451_no_count(struct cs4451_parser *p, const char *what) {
    cs4451_missing(p, what);
    syntax_open(p->builder, SYNTAX_ERROR, p->reached);
    p->count_word = (struct span){0};
}

void cs4451_end_list(struct cs4451_parser *p, const char *one, const char *many) {
    if (span_size(p->count_word) > 0 && p->count != (double)p->lines_counted) {
        diagnose(p->c, DIAG_COUNT_MISMATCH, p->count_word, "the count says %s %s, but %zu follow%s",
                 QUOTE(p->count_word), p->count == 1 ? one : many, p->lines_counted,
                 p->lines_counted == 1 ? "s" : "");
        syntax_spoil(p->builder);
        p->lacks_line |= p->count > (double)p->lines_counted; /* the file may stop short */
    }
    cs4451_close(p);
}

/* ---- Vertices and faces ---- */

/* After a missing line, those that follow may not be what they seem. */
static void skip_line(struct cs4451_parser *p, const struct line *line) {
    syntax_add(p->builder, SYNTAX_ERROR, line_from(line, 0));
    cs4451_reach(p, line);
}

void cs4451_vertex(struct cs4451_parser *p, const struct line *line) {
    p->lines_counted++;
    if (p->lacks_line) {
        skip_line(p, line);
    } else {
        cs4451_clause(p, SYNTAX_VERTEX, "a vertex", line, 0, 0);
    }
}

static bool read_face(struct cs4451_parser *p, const struct line *line) {
    struct compilation *c = p->c;
    if (line->words.count < FIRST_CORNER) {
        diagnose(c, DIAG_TOO_FEW_NUMBERS, line_from(line, 0),
                 "a face takes a colour, a count and its corners; found %zu number%s",
                 line->words.count, plural(line->words.count));
        return false;
    }
    struct span word = line_word(line, CORNER_COUNT);
    double count = 0;
    size_t found = line->words.count - FIRST_CORNER;
    if (!cs4451_numbers(p, line, 0) || !read_count(c, word, "a face's count of corners", &count)) {
        return false;
    }
    if (count != (double)found) {
        diagnose(c, DIAG_COUNT_MISMATCH, word, "the count says %s corners, but %zu follow%s",
                 QUOTE(word), found, found == 1 ? "s" : "");
        diagnose_hint(c, "a face's line is r g b, the count, and that many vertex numbers");
    }
    return count == (double)found;
}

void cs4451_face(struct cs4451_parser *p, const struct line *line) {
    p->lines_counted++;
    if (p->lacks_line) {
        skip_line(p, line);
        return;
    }
    syntax_open(p->builder, SYNTAX_FACE, line_word(line, 0).start);
    if (!read_face(p, line)) {
        syntax_spoil(p->builder);
    }
    cs4451_reach(p, line);
    cs4451_close(p);
}
