/* What the parts of the SCD front end share. */
#ifndef COMPILER_SCD_PARSER_H
#define COMPILER_SCD_PARSER_H

#include "compiler/expression/parser.h"
#include "compiler/scd/keywords.h"
#include "compiler/syntax/scan.h"

struct scd_token {
    struct span span;
    int kind;
};

struct scd_bracket {
    const struct scd_keyword *keyword; /* NULL for the file itself */
    struct span span;                  /* of '(' and the keyword */
    unsigned place;                    /* what may stand next in it, or 0 if no bracket may */
    size_t addition;                   /* its number among the additions, if it is noted as one */
    bool is_noted;
    uint32_t words; /* seen in it so far */
    bool broken;    /* a mistake in it has been reported */
};

struct scd_parser {
    struct compilation *c;
    struct syntax_builder *builder;
    struct scan scan;
    void *scanner;
    struct expression_parser expressions;

    /* brackets.c */
    struct scd_token next;          /* scanned, and not yet taken */
    struct span taken;              /* the token before that */
    struct scd_token given;         /* the last token that the grammar got, */
    size_t within;                  /* and which of the open brackets it stood in */
    ARRAY(struct scd_bracket) open; /* the file itself comes first */
    int closing;                    /* missing ')' that are yet to be supplied */
    uint32_t passage_end;           /* before which `unclosed` holds */
    int64_t unclosed;
    ARRAY(struct span) skipped; /* brackets that the tree has yet to be given */
    struct span distant_brace;  /* a '}' that the scanner paired with a '{' far before it */

    /* statements.c */
    struct span last_render;
    struct span first_scene;
    struct span value_name; /* that the bracket being read defines, or zero */
    size_t value_count;     /* of the bracket being read */
    bool values_faulty;
    bool may_have_parameters; /* the file has declared one so far, or has an Import */
};

/* ---- The grammar's actions: statements.c ---- */

/* These start and end the node for a bracket. */
void scd_open(struct scd_parser *p, const struct scd_keyword *keyword, struct span opening);
void scd_close(struct scd_parser *p, struct span closer);

/* Makes the bracket being read an error node. */
void scd_spoil(struct scd_parser *p);

/* Ends a bracket in which the grammar has reported a mistake. */
void scd_close_faulty(struct scd_parser *p, struct span closer);

/* Adds the brackets that have been skipped before an offset. */
void scd_add_skipped(struct scd_parser *p, uint32_t before);

void scd_token(struct scd_parser *p, enum syntax_kind kind, struct span token);

/* Stands in for a definition's name that could not be read. */
void scd_lost_name(struct scd_parser *p, struct span opening);

/* The name of a Let, a parameter or an import. It stays defined if the rest has a mistake. */
void scd_declare(struct scd_parser *p, struct span name);

/* Starts a bracket whose first word is a name. */
void scd_open_named(struct scd_parser *p, const struct scd_keyword *keyword, struct span opening);

void scd_file_name(struct scd_parser *p, struct span string);

/* Ends a definition, an instance or a Scene, and warns of clauses that later ones override. */
void scd_close_clauses(struct scd_parser *p, struct span closer);

void scd_scene(struct scd_parser *p, struct span opening);
void scd_render(struct scd_parser *p, struct span name, struct span closer);
void scd_lost_render(struct scd_parser *p, struct span closer);

/* ---- More actions: values.c ---- */

void scd_number(struct scd_parser *p, struct span word);
void scd_expression(struct scd_parser *p, struct span braces);

/* A word where a value belongs. */
void scd_word(struct scd_parser *p, struct span word);

void scd_hex_color(struct scd_parser *p, struct span string, struct span closer);

/* A Text's string, with the expressions in it. */
void scd_words(struct scd_parser *p, struct span string);

/* Ends a clause of values, and checks how many it has. */
void scd_close_values(struct scd_parser *p, const struct scd_keyword *keyword, struct span clause);

/* The same check for the values of a statement, where one too many is an error. */
void scd_end_values(struct scd_parser *p, const struct scd_keyword *keyword, struct span head);

/* ---- plain.c ---- */

/* Between a group's items, with no token ahead in the grammar's hands: reads any run of plain
 * instances that comes next. */
void scd_read_plain_instances(struct scd_parser *p);

/* ---- braces.c ---- */

/* True if the next bracket is as (color #f80), which it then reports and skips. */
bool scd_skip_unquoted_color(struct scd_parser *p);

/* Each int is a token for the grammar, or SCD_AGAIN. */
int scd_read_expression(struct scd_parser *p);
int scd_skip_unclosed_expression(struct scd_parser *p);
bool scd_is_at_distant_brace(const struct scd_parser *p);
int scd_skip_distant_brace(struct scd_parser *p);

/* ---- What to say of a token that cannot stand where it does: refusals.c ---- */

/* Where several would do, the last is named. */
enum scd_wanted {
    WANTED_BRACKET,
    WANTED_NAME,
    WANTED_FILE,
    WANTED_WORDS,
    WANTED_NUMBER
};

/* Reports the token that the grammar was last given. */
void scd_refuse_token(struct scd_parser *p, enum scd_wanted wanted);

/* Reports a word that stands where a value should, and is none. */
void scd_refuse_value(struct compilation *c, struct span word);

/* Reports the opening bracket just taken, whose keyword does not belong in `place`. */
void scd_refuse_keyword(struct scd_parser *p, struct span opening, unsigned place);

/* The word after an opening bracket, which may be empty. */
static inline struct span scd_head(struct span opening) {
    struct span head = {opening.source, opening.start + 1, opening.end};
    head.start = span_size(opening) <= 2 ? head.start : source_skip_blanks(head.source, head.start);
    return head;
}

#endif
