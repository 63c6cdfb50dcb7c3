/* The scanner's tokens, with one of lookahead, and what can be told from those that lie ahead. */
#ifndef COMPILER_SCD_TOKENS_H
#define COMPILER_SCD_TOKENS_H

#include "compiler/scd/grammar.h"
#include "compiler/scd/parser.h"

DECLARE_SCANNER(scd);

enum {
    SCD_AGAIN = -1,   /* no token: the one that was read has been dealt with */
    MID_LINE = 0x1000 /* the indentation of a token that does not start its line */
};

/* How many brackets are open. */
static inline int depth(const struct scd_parser *p) {
    return (int)p->open.count - 1;
}

static inline struct scd_bracket *innermost(const struct scd_parser *p) {
    return &p->open.items[p->open.count - 1];
}

/* Moves on by one token, which becomes `taken`. */
static inline void take(struct scd_parser *p) {
    span_copy(&p->taken, &p->next.span);
    p->next.kind = scd_scanner_lex(p->scanner);
    span_copy(&p->next.span, &p->scan.token);
}

/* The same for a token that the grammar is to get. */
static inline void give(struct scd_parser *p) {
    p->given.kind = p->next.kind;
    span_copy(&p->given.span, &p->next.span);
    take(p);
}

/* Replaces the next token with its first part, and gives SCD_AGAIN. The rest is scanned again. */
int scd_shorten_next(struct scd_parser *p, struct span part, int kind);

uint32_t scd_indentation(struct span token);

/* The keyword that an opening bracket has in a place, or NULL. */
const struct scd_keyword *scd_keyword_in(const struct scd_token *token, unsigned place);

/* How many more '(' than ')' the passage has. */
int64_t scd_count_unclosed(struct scd_parser *p);

/* Takes tokens up to the ')' that closes what has been opened. False if the passage ends first. */
bool scd_skip_to_closer(struct scd_parser *p);

void scd_report_unclosed(struct scd_parser *p, char missing, struct span opening);

#endif
