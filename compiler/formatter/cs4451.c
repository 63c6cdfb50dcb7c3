/* CS4451 goes by lines, so each stays as it is, with its words evenly spaced. */
#include "compiler/formatter/layouts.h"

/* A point, a colour and a count each stand apart from what follows them. */
static bool starts_part(enum syntax_kind line, size_t number) {
    return (line == SYNTAX_EYE_AND_TARGET && number == 3) ||
           (line == SYNTAX_FACE && (number == 3 || number == 4));
}

static void print_keyword(struct printer *p, uint32_t limit) {
    const char *text = p->source->text;
    uint32_t end = p->at.read;
    while (end < limit && text[end] != '#' && source_blank_size(text + end) == 0) {
        end++;
    }
    printer_token(p, end);
}

/* NOLINTNEXTLINE(misc-no-recursion): elements, lists, lines and words are all the levels */
static void print_children(struct printer *p, const struct syntax *parent) {
    size_t number = 0;
    for (struct syntax node = syntax_children(parent); syntax_next(&node); number++) {
        if (p->at.read < node.span.start) {
            printer_gap(p,
                        p->at.line_is_empty || printer_is_at_line_end(p) ? GAP_LINE
                        : starts_part(parent->kind, number)              ? GAP_WIDE
                                                                         : GAP_SPACE,
                        0);
        }
        if (syntax_has_children(&node)) {
            print_keyword(p, syntax_first(&node).span.start);
            print_children(p, &node);
        } else {
            printer_token(p, node.span.end);
        }
    }
}

void lay_out_cs4451(struct printer *p, const struct syntax *file) {
    print_children(p, file);
}
