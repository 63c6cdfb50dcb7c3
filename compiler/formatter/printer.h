/* Copies a source's tokens and comments, in order, with new white space between them. It moves only
 * forward and passes over nothing but blanks, so no layout can lose text or reorder it.
 *
 * A layout finds what fits by trial: it prints a part on one line, and the printer takes that back
 * if it overflows. A trial ends within one line's width, so the work is linear.
 *
 *     struct place start = printer_try(p);
 *     print_the_part(p);
 *     if (!printer_keep(p, start, tail)) ... */
#ifndef COMPILER_FORMATTER_PRINTER_H
#define COMPILER_FORMATTER_PRINTER_H

#include "compiler/base/source.h"

enum {
    PRINTER_WIDTH = 100,
    PRINTER_INDENT = 4,
    PRINTER_DEEPEST_INDENT = 64 /* so that however deep a line lies, it has room */
};

/* What stands between two tokens, unless a comment or a blank line breaks the line there. */
enum gap {
    GAP_NONE, /* it keeps no blank line before the token */
    GAP_SPACE,
    GAP_WIDE, /* two spaces, which set apart the rows of a matrix and the like */
    GAP_LINE
};

/* How far the printer has come. */
struct place {
    uint32_t read; /* of the source */
    size_t written;
    size_t line;
    uint32_t column;
    bool line_is_empty; /* its indentation, which is `column`, is yet to be written */
    bool must_break;
};

struct printer {
    struct heap *heap;
    const struct source *source;
    const char *line_end;
    ARRAY(char) text;
    struct place at;
    bool is_trying;
    bool has_failed;  /* the trial; the layout should return soon */
    bool is_too_long; /* past LIMIT_SOURCE_BYTES, where writing stopped */
};

void printer_begin(struct printer *p, struct heap *heap, const struct source *source,
                   const char *line_end, bool has_byte_order_mark);

/* Prints the last comments, and ends the last line. */
void printer_finish(struct printer *p);

/* Moves to the next token. Any new line, a comment's too, starts at `indent`. */
void printer_gap(struct printer *p, enum gap gap, uint32_t indent);

/* Copies the source up to `end`. */
void printer_token(struct printer *p, uint32_t end);

/* The same for text that may hold quotes or run over several lines. */
void printer_verbatim(struct printer *p, uint32_t end);

/* Copies the one character that comes next. */
static inline void printer_character(struct printer *p) {
    printer_token(p, p->at.read + 1);
}

/* Moves to a closing bracket and copies it. After a comment, it stands at `outer`. */
void printer_close(struct printer *p, uint32_t inner, uint32_t outer);

/* Whether the source has a line's end before its next token. */
bool printer_is_at_line_end(const struct printer *p);

/* Starts a trial. They do not nest. */
struct place printer_try(struct printer *p);

/* Ends a trial. False, with the printer back at `start`, unless all of it lies on one line and
 * leaves `tail` columns free. */
bool printer_keep(struct printer *p, struct place start, uint32_t tail);

#endif
