/* An SCD list that fits on its line stays there. Any other keeps its head on the first line, and
 * indents the rest: an item to a line, and as many clauses to a line as fit. */
#include "compiler/formatter/layouts.h"

#include <string.h>

/* NOLINTBEGIN(misc-no-recursion): LIMIT_LIST_NESTING bounds the depth */

/* What a child is to the list that holds it. */
enum role {
    ROLE_WORD,   /* a name, a string or a value */
    ROLE_HEAD,   /* a list that says what its owner is, and so stays on the first line if it can */
    ROLE_CLAUSE, /* one of those that share lines */
    ROLE_ITEM    /* it has its lines to itself */
};

/* Where a list stands. */
struct margins {
    uint32_t indent; /* from which those of its later lines count */
    uint32_t tail;   /* the brackets that close straight after it */
};

static void lay_out(struct printer *p, const struct syntax *node, struct margins margins);

/* ---- A list's children, in the order of the text ---- */

/* The tree has a skipped bracket after any words that follow it, so two cursors are merged. */
struct children {
    struct syntax read, skipped;
};

static void seek(struct syntax *cursor, bool is_skipped) {
    while (syntax_next(cursor) && (cursor->kind == SYNTAX_SKIPPED) != is_skipped) {
    }
}

static struct children children_of(const struct syntax *list) {
    struct children all = {syntax_children(list), syntax_children(list)};
    seek(&all.read, false);
    seek(&all.skipped, true);
    return all;
}

static bool has_more(const struct children *rest) {
    return rest->read.kind != SYNTAX_NONE || rest->skipped.kind != SYNTAX_NONE;
}

static struct syntax take_child(struct children *rest) {
    bool is_skipped =
        rest->read.kind == SYNTAX_NONE ||
        (rest->skipped.kind != SYNTAX_NONE && rest->skipped.span.start < rest->read.span.start);
    struct syntax *cursor = is_skipped ? &rest->skipped : &rest->read;
    struct syntax child = *cursor;
    seek(cursor, is_skipped);
    return child;
}

/* ---- Kinds of list ---- */

static bool is_list(enum syntax_kind kind) {
    return kind >= SYNTAX_GROUP && kind != SYNTAX_WORDS;
}

static bool holds_items(enum syntax_kind kind) {
    return kind == SYNTAX_GROUP || kind == SYNTAX_FOR || kind == SYNTAX_IF || kind == SYNTAX_ELSE;
}

/* Whether it holds words alone, as (T 1 2) does, or pairs, as (with (a 1) (b 2)) does. What does
 * not fit on its first line then lines up under the first of them. */
static bool hangs(enum syntax_kind kind) {
    return kind >= SYNTAX_USE_MATERIAL || kind == SYNTAX_SIGNATURE ||
           (kind >= SYNTAX_PARAMETERS && kind <= SYNTAX_ARGUMENT);
}

static enum role role_of(enum syntax_kind list, enum syntax_kind child, enum role previous) {
    switch (child) {
    case SYNTAX_INSTANCE:
    case SYNTAX_LET:
    case SYNTAX_FOR:
    case SYNTAX_IF:
    case SYNTAX_ELSE:
        return ROLE_ITEM;
    case SYNTAX_SKIPPED:
        return holds_items(list) ? ROLE_ITEM : ROLE_CLAUSE;
    case SYNTAX_PARAMETERS:
    case SYNTAX_ARGUMENTS:
        return previous <= ROLE_HEAD ? ROLE_HEAD : ROLE_CLAUSE;
    default:
        return syntax_is_definition(child)                            ? ROLE_HEAD
               : !is_list(child) || hangs(list) || list == SYNTAX_LET ? ROLE_WORD
                                                                      : ROLE_CLAUSE;
    }
}

/* How many values make a row of a matrix, or a point of a lookat; otherwise 0. */
static size_t row_size(const struct syntax *list) {
    if (list->kind != SYNTAX_XFORM && list->kind != SYNTAX_LOOKAT) {
        return 0;
    }
    size_t count = syntax_count_children(list);
    return count == 16 ? 4 : count == 6 || count == 9 ? 3 : 0;
}

static bool starts_row(size_t number, size_t row) {
    return row > 0 && number > 0 && number % row == 0;
}

/* Prints '(' and any keyword, and gives the gap before the first child. */
static enum gap print_opening(struct printer *p, const struct syntax *list, uint32_t indent) {
    printer_character(p);
    if (list->kind == SYNTAX_SIGNATURE || list->kind == SYNTAX_PARAMETER ||
        list->kind == SYNTAX_ARGUMENT) {
        return GAP_NONE;
    }
    printer_gap(p, GAP_NONE, indent);
    printer_token(p, syntax_keyword(list).end);
    return GAP_SPACE;
}

/* ---- On one line ---- */

/* Several items that were written each on a line of its own stay so, however short they are. */
static void print_flat(struct printer *p, const struct syntax *list) {
    enum gap gap = print_opening(p, list, 0);
    size_t row = row_size(list);
    size_t number = 0;
    size_t items = 0;
    bool is_stacked = true;
    for (struct children rest = children_of(list); !p->has_failed && has_more(&rest);) {
        struct syntax child = take_child(&rest);
        if (role_of(list->kind, child.kind, ROLE_WORD) == ROLE_ITEM) {
            items++;
            is_stacked &= printer_is_at_line_end(p);
        }
        printer_gap(p, starts_row(number++, row) ? GAP_WIDE : gap, 0);
        lay_out(p, &child, (struct margins){0});
        gap = GAP_SPACE;
    }
    printer_close(p, 0, 0);
    p->has_failed |= items > 1 && is_stacked;
}

static bool fits_after(struct printer *p, enum gap gap, const struct syntax *node, uint32_t tail) {
    struct place start = printer_try(p);
    printer_gap(p, gap, 0);
    lay_out(p, node, (struct margins){0});
    return printer_keep(p, start, tail);
}

/* ---- On several ---- */

struct broken_list {
    const struct syntax *node;
    uint32_t indent;    /* of its children */
    size_t row;         /* see row_size */
    bool has_comments;  /* which speak of the lines as they were written, so those are kept */
    size_t number;      /* of the next child */
    enum role previous; /* child's role */
    bool previous_broke;
};

static bool has_comments(const struct syntax *list) {
    const char *text = list->span.source->text;
    uint32_t gap = list->span.start;
    for (struct children rest = children_of(list); has_more(&rest);) {
        struct syntax child = take_child(&rest);
        if (memchr(text + gap, '#', child.span.start - gap) != NULL) {
            return true;
        }
        gap = child.span.end;
    }
    return memchr(text + gap, '#', list->span.end - gap) != NULL;
}

static bool starts_line(const struct printer *p, const struct broken_list *list, enum role role) {
    if (role == ROLE_ITEM || list->previous == ROLE_ITEM || list->previous_broke) {
        return true;
    }
    if (list->has_comments) {
        return list->number > 0 && printer_is_at_line_end(p);
    }
    return (role == ROLE_CLAUSE && list->previous != ROLE_CLAUSE && list->number > 0) ||
           starts_row(list->number, list->row);
}

static void print_child(struct printer *p, struct broken_list *list, const struct syntax *child,
                        enum gap gap, uint32_t tail) {
    enum role role = role_of(list->node->kind, child->kind, list->previous);
    /* The rest of a For's or an If's head must not look like its first item. */
    bool is_in_head = role == ROLE_WORD && holds_items(list->node->kind);
    struct margins margins = {list->indent + (is_in_head ? PRINTER_INDENT : 0), tail};
    bool is_fresh = starts_line(p, list, role);
    list->previous_broke = false;
    if (is_fresh || !fits_after(p, gap, child, tail)) {
        printer_gap(p, is_fresh || list->number > 0 ? GAP_LINE : gap, margins.indent);
        size_t line = p->at.line;
        lay_out(p, child, margins);
        list->previous_broke = p->at.line > line;
    }
    list->previous = role;
    list->number++;
}

static void print_broken(struct printer *p, const struct syntax *node, struct margins margins) {
    uint32_t column = p->at.column;
    enum gap gap = print_opening(p, node, margins.indent + PRINTER_INDENT);
    struct broken_list list = {.node = node,
                               .indent = hangs(node->kind) ? p->at.column + (gap == GAP_SPACE)
                                                           : margins.indent + PRINTER_INDENT,
                               .row = row_size(node),
                               .has_comments = has_comments(node)};
    for (struct children rest = children_of(node); has_more(&rest); gap = GAP_SPACE) {
        struct syntax child = take_child(&rest);
        print_child(p, &list, &child, gap, has_more(&rest) ? 0 : margins.tail + 1);
    }
    printer_close(p, list.indent, hangs(node->kind) ? column : margins.indent);
}

static void lay_out(struct printer *p, const struct syntax *node, struct margins margins) {
    if (p->has_failed) {
        return;
    }
    if (syntax_is_value(node->kind)) {
        lay_out_value(p, node, margins.tail);
    } else if (!is_list(node->kind)) {
        printer_verbatim(p, node->span.end);
    } else if (p->is_trying) {
        print_flat(p, node);
    } else if (!fits_after(p, GAP_NONE, node, margins.tail)) {
        print_broken(p, node, margins);
    }
}

/* NOLINTEND(misc-no-recursion) */

void lay_out_scd(struct printer *p, const struct syntax *file) {
    for (struct syntax statement = syntax_children(file); syntax_next(&statement);) {
        printer_gap(p, GAP_LINE, 0);
        lay_out(p, &statement, (struct margins){0});
    }
}
