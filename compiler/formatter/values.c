/* An expression that is too long for its line breaks before an operator or after a comma, the
 * loosest first, and carries on under its own start. */
#include "compiler/formatter/layouts.h"

/* NOLINTBEGIN(misc-no-recursion): LIMIT_EXPRESSION_NESTING bounds the depth */

/* In `2t` and `tau t`, or `f(x)` and `k (x + 1)`, only the writer knows which reads better. */
static enum gap gap_as_written(const struct printer *p) {
    return source_skip_blanks(p->source, p->at.read) == p->at.read ? GAP_NONE : GAP_SPACE;
}

/* ---- Chains ---- */

struct link {
    const struct syntax *operand;
    enum gap gap;           /* on each side of the operator */
    uint32_t operator_size; /* 0 in an implied product */
    uint32_t tail;
};

/* Products and powers are tight, but `a % b*c` would hide that it is read from the left. */
static enum gap gap_in_chain(const struct syntax *chain) {
    if (chain->kind != SYNTAX_PRODUCT) {
        return chain->kind == SYNTAX_POWER ? GAP_NONE : GAP_SPACE;
    }
    for (struct syntax operand = syntax_first(chain); !syntax_is_last(&operand);
         syntax_next(&operand)) {
        if (*syntax_operator_after(&operand) == '%') {
            return GAP_SPACE;
        }
    }
    return GAP_NONE;
}

static struct link link_to(const struct printer *p, const struct syntax *operand, enum gap gap) {
    uint32_t start = source_skip_blanks(p->source, p->at.read);
    if (start == operand->span.start) {
        return (struct link){.operand = operand, .gap = gap_as_written(p)};
    }
    char second = p->source->text[start + 1];
    bool is_double = second == '=' || second == '&' || second == '|';
    return (struct link){.operand = operand, .gap = gap, .operator_size = 1 + is_double};
}

static void print_link(struct printer *p, const struct link *link, bool starts_line,
                       uint32_t indent) {
    printer_gap(p, starts_line ? GAP_LINE : link->gap, indent);
    if (link->operator_size > 0) {
        printer_token(p, p->at.read + link->operator_size);
        printer_gap(p, starts_line ? GAP_SPACE : link->gap, indent);
    }
    lay_out_value(p, link->operand, link->tail);
}

static bool link_fits(struct printer *p, const struct link *link) {
    struct place start = printer_try(p);
    print_link(p, link, false, 0);
    return printer_keep(p, start, link->tail);
}

static void print_chain(struct printer *p, const struct syntax *chain, uint32_t tail) {
    uint32_t indent = p->at.column;
    enum gap gap = gap_in_chain(chain);
    struct syntax operand = syntax_first(chain);
    bool has_coefficient = operand.kind == SYNTAX_NUMBER && chain->kind == SYNTAX_PRODUCT;
    lay_out_value(p, &operand, 0);
    for (; !p->has_failed && syntax_next(&operand); has_coefficient = false) {
        struct link link = link_to(p, &operand, gap);
        link.tail = syntax_is_last(&operand) ? tail : 0;
        if (p->is_trying || has_coefficient) {
            print_link(p, &link, false, indent);
        } else if (!link_fits(p, &link)) {
            print_link(p, &link, true, indent);
        }
    }
}

/* ---- Brackets ---- */

static bool argument_fits(struct printer *p, const struct syntax *argument, uint32_t tail) {
    struct place start = printer_try(p);
    printer_gap(p, GAP_SPACE, 0);
    lay_out_value(p, argument, tail);
    return printer_keep(p, start, tail);
}

/* The brackets round the nodes that follow a cursor, with commas between them. */
static void print_enclosed(struct printer *p, struct syntax inside, uint32_t tail) {
    uint32_t outer = p->at.column;
    uint32_t indent = outer + 1;
    printer_character(p);
    for (bool is_first = true; !p->has_failed && syntax_next(&inside); is_first = false) {
        uint32_t own_tail = syntax_is_last(&inside) ? tail + 1 : 1;
        if (!is_first) {
            printer_close(p, indent, indent);
        }
        if (is_first || p->is_trying || !argument_fits(p, &inside, own_tail)) {
            printer_gap(p, is_first ? GAP_NONE : p->is_trying ? GAP_SPACE : GAP_LINE, indent);
            lay_out_value(p, &inside, own_tail);
        }
    }
    printer_close(p, indent, outer);
}

static void print_parts(struct printer *p, const struct syntax *value, uint32_t tail) {
    struct syntax first = syntax_first(value);
    uint32_t indent = p->at.column;
    switch (value->kind) {
    case SYNTAX_BRACES:
    case SYNTAX_PARENTHESES:
        print_enclosed(p, syntax_children(value), tail);
        break;
    case SYNTAX_CALL:
        printer_token(p, first.span.end);
        printer_gap(p, gap_as_written(p), indent);
        print_enclosed(p, first, tail);
        break;
    case SYNTAX_UNARY:
        printer_character(p);
        printer_gap(p, GAP_NONE, indent);
        lay_out_value(p, &first, tail);
        break;
    default:
        print_chain(p, value, tail);
    }
}

/* Each part takes what room it needs, so a whole that fits is on one line with no trial. */
void lay_out_value(struct printer *p, const struct syntax *value, uint32_t tail) {
    if (!syntax_has_children(value)) {
        printer_token(p, value->span.end);
    } else if (!p->has_failed) {
        print_parts(p, value, tail);
    }
}

/* NOLINTEND(misc-no-recursion) */
