/* Parses one {expression} at a time into a syntax tree. */
#ifndef COMPILER_EXPRESSION_PARSER_H
#define COMPILER_EXPRESSION_PARSER_H

#include "compiler/compilation.h"
#include "compiler/syntax/builder.h"
#include "compiler/syntax/scan.h"

#define TERM_NONE UINT32_MAX

struct expression_token {
    struct span span;
    int kind;
};

/* The grammar finds an operand before the node that holds it, and the syntax tree is built from the
 * top down. So an expression's nodes wait as terms until it is whole. */
struct term {
    enum syntax_kind kind;
    uint32_t start, end;
    uint32_t first_child, last_child, next_sibling; /* each may be none */
};

enum {
    CACHED_PARSES = 64,
    CACHED_TEXT_BYTES = 64,
    CACHED_TERMS = 24
};

/* An expression's text, with 0 for each digit. The scanner takes all digits alike, so texts of one
 * pattern have the same terms in the same places, as most in a generated scene do. */
struct pattern {
    uint32_t size; /* 0 if it is too long to keep */
    char text[CACHED_TEXT_BYTES];
};

/* Terms that make one sound expression, whose braces open at `start`. */
struct cached_parse {
    struct pattern pattern;
    uint32_t start, root;
    struct term terms[CACHED_TERMS];
};

struct expression_parser {
    struct compilation *c;
    struct scan scan;
    void *scanner;
    struct cached_parse *cache; /* NULL until it is needed */

    /* Of the expression being read. */
    struct span braces;
    uint32_t end;
    ARRAY(struct term) terms;
    uint32_t root;
    struct expression_token token;
    struct expression_token previous;
    ARRAY(uint32_t) open; /* where each '(' is that has not been closed */
    uint32_t length;
    uint32_t nesting;
    bool failed;
    bool abandoned; /* nothing more is said about it */
};

/* The parser must stay where it is until expression_end. */
void expression_begin(struct expression_parser *p, struct compilation *c);
void expression_end(struct expression_parser *p);

/* Adds a node for the braces. `end` is past the character that closes the expression: the brace,
 * or a colon before it. After a mistake that is an error node, and this is false. */
bool expression_read(struct expression_parser *p, struct span braces, uint32_t end,
                     struct syntax_builder *builder);

/* ---- The grammar's actions ---- */

/* False, with an error, past the limit. */
bool expression_nest(struct expression_parser *p);

void expression_refuse_token(struct expression_parser *p);

/* ---- terms.c: each gives the term that it made or changed ---- */

uint32_t term_leaf(struct expression_parser *p, enum syntax_kind kind, struct span span);
uint32_t term_around(struct expression_parser *p, enum syntax_kind kind, struct span span,
                     uint32_t child);
uint32_t term_append(struct expression_parser *p, uint32_t parent, uint32_t child);

/* Makes a term reach to the end of `last`. */
uint32_t term_extend(struct expression_parser *p, uint32_t term, struct span last);

/* Continues the chain that `left` is, or starts one. */
uint32_t term_chain(struct expression_parser *p, enum syntax_kind kind, uint32_t left,
                    uint32_t right);

uint32_t term_compare(struct expression_parser *p, uint32_t left, struct span sign, uint32_t right);

/* `shift` is added to each place, and may wrap. */
void term_add_to_tree(const struct term *terms, uint32_t term, uint32_t shift,
                      struct syntax_builder *builder);

/* ---- cache.c ---- */

/* The one slot that may hold the parse of a text. `*is_known` tells whether it does; if not, the
 * pattern is left for cache_store. */
struct cached_parse *cache_find(struct expression_parser *p, struct span text,
                                struct pattern *pattern, bool *is_known);

/* Keeps the sound expression that has just been parsed, if it fits. */
void cache_store(const struct expression_parser *p, struct cached_parse *slot,
                 const struct pattern *pattern);

#endif
