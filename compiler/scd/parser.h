/* What the parts of the SCD front end share. */
#ifndef COMPILER_SCD_PARSER_H
#define COMPILER_SCD_PARSER_H

#include "compiler/expression/expression.h"
#include "compiler/scd/keywords.h"
#include "compiler/syntax/scan.h"

struct scd_token {
    struct span span;
    int kind;
};

struct scd_bracket {
    const struct scd_keyword *keyword; /* NULL for the file itself */
    struct span span;                  /* of '(' and the keyword */
    uint32_t words;                    /* seen in it so far */
    bool broken;                       /* a mistake in it has been reported */
};

struct scd_parser {
    struct compilation *c;
    struct scan scan;
    void *scanner;
    struct expression_parser expressions;

    /* brackets.c */
    struct scd_token next;      /* scanned, and not yet taken */
    uint32_t taken_end;         /* of the token before that */
    struct scd_token given;     /* the last token that the grammar got, */
    struct scd_bracket *within; /* and the bracket that it stood in */
    struct scd_bracket open[4]; /* the file, a statement, an instance and a clause */
    int depth;
    int closing;          /* missing ')' that are yet to be supplied */
    uint32_t passage_end; /* before which `unclosed` holds */
    int64_t unclosed;

    /* statements.c */
    struct ast_definition *definition;
    struct ast_range *clauses; /* of the definition or the instance being read */
    struct ast_range orphans;  /* the clauses of an instance that has an error */
    uint64_t keys_seen;
    union ast_value values[FMT_MAX_TUPLE];
    size_t value_count; /* may be more than were kept */
    bool values_faulty;
};

/* ---- The grammar's actions: statements.c ---- */

void scd_define(struct scd_parser *p, const struct scd_keyword *keyword, struct span name);
void scd_define_nameless(struct scd_parser *p, const struct scd_keyword *keyword, struct span at);
void scd_render(struct scd_parser *p, struct span name);
void scd_instance(struct scd_parser *p, struct span id, struct span child);
void scd_nameless_instance(struct scd_parser *p);

void scd_begin_values(struct scd_parser *p);
void scd_number(struct scd_parser *p, struct span word);
void scd_expression(struct scd_parser *p, struct span braces);

void scd_numbers(struct scd_parser *p, const struct scd_keyword *keyword, struct span clause);
void scd_numbered_type(struct scd_parser *p, const struct scd_keyword *keyword, struct span clause);
void scd_named_type(struct scd_parser *p, struct span word, struct span clause);
void scd_material(struct scd_parser *p, struct span name);
void scd_file(struct scd_parser *p, struct span string);
void scd_morph(struct scd_parser *p, const struct scd_keyword *keyword, struct span string,
               struct span clause);
void scd_lose_clause(struct scd_parser *p);

/* ---- What to say of a token that cannot stand where it does: refusals.c ---- */

/* Where several would do, the last is named. */
enum scd_wanted {
    WANTED_BRACKET,
    WANTED_NAME,
    WANTED_FILE,
    WANTED_NUMBER
};

/* Reports the token that the grammar was last given. */
void scd_refuse_token(struct scd_parser *p, enum scd_wanted wanted);

/* Reports the opening bracket just taken, whose keyword does not belong in `place`. */
void scd_refuse_keyword(struct scd_parser *p, struct span opening, unsigned place);

/* The word after an opening bracket, which may be empty. */
static inline struct span scd_head(const struct source *source, struct span opening) {
    uint32_t start = opening.start + 1;
    return (struct span){span_size(opening) <= 2 ? start : source_skip_blanks(source, start),
                         opening.end};
}

static inline unsigned scd_place_in(const struct scd_bracket *bracket) {
    return bracket->keyword == NULL ? SCD_FILE : bracket->keyword->holds;
}

#endif
