/* The syntax tree of a scene in either language: what was written, and nothing worked out from it.
 * Names and numbers stay in the source, and each node has its span there. Comments lie in the gaps
 * between tokens, where syntax_visit_comments finds them.
 *
 *     for (struct syntax child = syntax_children(&node); syntax_next(&child);)
 *
 * Nodes lie in one array in preorder, most of them in a single cell of four bytes, so a tree is
 * about the size of its text. A `struct syntax` is one node, unpacked. */
#ifndef COMPILER_SYNTAX_TREE_H
#define COMPILER_SYNTAX_TREE_H

#include "compiler/base/source.h"
#include "compiler/syntax/kinds.h"

/* A node with a field that does not fit in a byte is wide: its fields follow as three words. */
union syntax_cell {
    struct {
        uint8_t kind;
        uint8_t offset;      /* from the start of its previous sibling, or else of its parent */
        uint8_t size;        /* of its text */
        uint8_t inner_cells; /* of all its descendants, or SYNTAX_WIDE */
    };
    uint32_t word;
};

enum {
    SYNTAX_WIDE = UINT8_MAX,
    SYNTAX_WIDE_WORDS = 3
};

enum language {
    LANGUAGE_SCD,
    LANGUAGE_CS4451
};

/* What text that could not be read may have held, so that one mistake gives one error. */
struct syntax_losses {
    ARRAY(struct span) names; /* words that may have been defined there */
    uint32_t definitions;     /* whose names could not be read */
    bool values;              /* any value may have been defined there */
    bool root;                /* it may have been named there */
};

struct syntax_tree {
    const struct source *source;
    enum language language;
    ARRAY(union syntax_cell) cells;
    uint32_t reference_count;
    struct syntax_losses losses;
};

struct syntax {
    enum syntax_kind kind;
    struct span span;
    const union syntax_cell *inside; /* its first child */
    const union syntax_cell *next;   /* its next sibling */
    const union syntax_cell *end;    /* past its last sibling */
};

/* A cursor before a node's first child. A reference has no children to ask for. */
static inline struct syntax syntax_children(const struct syntax *parent) {
    return (struct syntax){
        .span = span_prefix(parent->span, 0), .next = parent->inside, .end = parent->next};
}

/* Unpacks the node at `cell`, whose offset counts from the start of `before`. */
static inline struct syntax syntax_unpack(const union syntax_cell *cell,
                                          const union syntax_cell *end, const struct span *before) {
    if (cell == end) {
        return (struct syntax){SYNTAX_NONE, span_prefix(*before, 0), end, end, end};
    }
    bool wide = cell->inner_cells == SYNTAX_WIDE;
    uint32_t start = before->start + (wide ? cell[1].word : cell->offset);
    const union syntax_cell *inside = cell + 1 + (wide ? SYNTAX_WIDE_WORDS : 0);
    return (struct syntax){
        cell->kind,
        (struct span){before->source, start, start + (wide ? cell[2].word : cell->size)}, inside,
        inside + (wide ? cell[3].word : cell->inner_cells), end};
}

/* Moves to the next sibling. After the last it is false, and the kind is SYNTAX_NONE. */
static inline bool syntax_next(struct syntax *node) {
    if (node->next == node->end) {
        node->kind = SYNTAX_NONE;
        return false;
    }
    *node = syntax_unpack(node->next, node->end, &node->span);
    return true;
}

static inline struct syntax syntax_first(const struct syntax *parent) {
    return syntax_unpack(parent->inside, parent->next, &parent->span);
}

static inline struct syntax syntax_root(const struct syntax_tree *tree) {
    struct span file = span_of_file(tree->source);
    return syntax_unpack(tree->cells.items, tree->cells.items + tree->cells.count, &file);
}

/* A tree's references are numbered from 0, so that a pass can keep a table of their meanings. */
static inline uint32_t syntax_reference_number(const struct syntax *reference) {
    return reference->inside->word;
}

static inline bool syntax_is_last(const struct syntax *node) {
    return node->next == node->end;
}

/* Whether a later sibling is of either kind. */
static inline bool syntax_is_followed_by(const struct syntax *node, enum syntax_kind one,
                                         enum syntax_kind other) {
    const union syntax_cell *cell = node->next;
    while (cell != node->end && cell->kind != one && cell->kind != other) {
        cell = syntax_unpack(cell, node->end, &node->span).next;
    }
    return cell != node->end;
}

static inline bool syntax_has_children(const struct syntax *node) {
    return node->kind != SYNTAX_REFERENCE && node->inside != node->next;
}

/* False only if no reference and no power lies within a node, which leaves nothing to resolve. It
 * is much quicker than a walk. */
static inline bool syntax_may_need_resolving(const struct syntax *node) {
    for (const union syntax_cell *cell = node->inside; cell != node->next; cell++) {
        if (cell->kind == SYNTAX_REFERENCE || cell->kind == SYNTAX_POWER ||
            cell->inner_cells == SYNTAX_WIDE) {
            return true;
        }
    }
    return false;
}

/* The text that follows an operand of a chain: an operator or, in an implied product, the next
 * operand. */
static inline const char *syntax_operator_after(const struct syntax *operand) {
    const struct source *source = operand->span.source;
    return source->text + source_skip_blanks(source, operand->span.end);
}

/* A node's last child of a kind. If it has none, the result's kind is SYNTAX_NONE. */
struct syntax syntax_find(const struct syntax *parent, enum syntax_kind kind);

size_t syntax_count_children(const struct syntax *parent);

/* The word after an SCD list's '('. */
struct span syntax_keyword(const struct syntax *list);

/* Gives each comment in order, from its '#' to the end of its line. */
void syntax_visit_comments(const struct syntax_tree *tree,
                           void (*visit)(void *context, struct span comment), void *context);

void syntax_discard(struct syntax_tree *tree);

/* Whether a material's clause is spelt with an m, as in (ms 1), and not with a k. */
static inline bool syntax_is_stanford_key(struct span clause) {
    char letter = clause.source->text[source_skip_blanks(clause.source, clause.start + 1)];
    return letter != 'k' && letter != 'K';
}

#endif
