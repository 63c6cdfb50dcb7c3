/* The expression grammar's actions, which gather its nodes from the bottom up. */
#include "compiler/expression/parser.h"

uint32_t term_leaf(struct expression_parser *p, enum syntax_kind kind, struct span span) {
    HEAP_PUSH(&p->c->heap, &p->terms,
              (struct term){kind, span.start, span.end, TERM_NONE, TERM_NONE, TERM_NONE});
    return (uint32_t)p->terms.count - 1;
}

uint32_t term_append(struct expression_parser *p, uint32_t parent, uint32_t child) {
    struct term *terms = p->terms.items;
    struct term *whole = &terms[parent];
    *(whole->last_child == TERM_NONE ? &whole->first_child
                                     : &terms[whole->last_child].next_sibling) = child;
    whole->last_child = child;
    whole->end = terms[child].end > whole->end ? terms[child].end : whole->end;
    return parent;
}

uint32_t term_around(struct expression_parser *p, enum syntax_kind kind, struct span span,
                     uint32_t child) {
    return term_append(p, term_leaf(p, kind, span), child);
}

uint32_t term_extend(struct expression_parser *p, uint32_t term, struct span last) {
    p->terms.items[term].end = last.end;
    return term;
}

uint32_t term_chain(struct expression_parser *p, enum syntax_kind kind, uint32_t left,
                    uint32_t right) {
    const struct term *first = &p->terms.items[left];
    uint32_t chain =
        first->kind == kind
            ? left
            : term_around(p, kind, (struct span){NULL, first->start, first->end}, left);
    return term_append(p, chain, right);
}

uint32_t term_compare(struct expression_parser *p, uint32_t left, struct span sign,
                      uint32_t right) {
    if (p->terms.items[left].kind == SYNTAX_COMPARISON && !p->failed) {
        diagnose(p->c, DIAG_SYNTAX, sign,
                 "comparisons do not chain; for a < b < c, write a < b && b < c");
        p->failed = true;
    }
    return term_chain(p, SYNTAX_COMPARISON, left, right);
}

/* NOLINTNEXTLINE(misc-no-recursion): LIMIT_EXPRESSION_NESTING bounds the depth */
void term_add_to_tree(const struct term *terms, uint32_t term, uint32_t shift,
                      struct syntax_builder *builder) {
    const struct term *node = &terms[term];
    struct span span = {builder->tree->source, node->start + shift, node->end + shift};
    if (node->first_child == TERM_NONE) {
        syntax_add(builder, node->kind, span);
        return;
    }
    syntax_open(builder, node->kind, span.start);
    for (uint32_t child = node->first_child; child != TERM_NONE;
         child = terms[child].next_sibling) {
        term_add_to_tree(terms, child, shift, builder);
    }
    syntax_close(builder, span.end);
}
