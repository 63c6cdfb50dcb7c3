/* The SCD grammar's actions, which build the syntax tree. */
#include "compiler/scd/parser.h"
#include "compiler/syntax/words.h"

#include <string.h>

void scd_open(struct scd_parser *p, const struct scd_keyword *keyword, struct span opening) {
    syntax_open(p->builder, keyword->kind, opening.start);
    p->value_count = 0;
    p->values_faulty = false;
}

void scd_close(struct scd_parser *p, struct span closer) {
    syntax_close(p->builder, closer.end);
}

void scd_close_faulty(struct scd_parser *p, struct span closer) {
    syntax_spoil(p->builder);
    scd_close(p, closer);
}

void scd_token(struct scd_parser *p, enum syntax_kind kind, struct span token) {
    syntax_add(p->builder, kind, token);
}

void scd_lost_name(struct scd_parser *p, struct span opening) {
    scd_token(p, SYNTAX_NAME, span_prefix(opening, 0));
}

void scd_file_name(struct scd_parser *p, struct span string) {
    bool is_empty = span_size(string) == 2;
    bool is_sound = !is_empty && memchr(span_text(string), '\0', span_size(string)) == NULL;
    if (!is_sound) {
        diagnose(p->c, DIAG_SYNTAX, string, "a file name cannot %s",
                 is_empty ? "be empty" : "hold a NUL");
    }
    scd_token(p, is_sound ? SYNTAX_STRING : SYNTAX_ERROR, string);
}

/* ---- Values ---- */

void scd_number(struct scd_parser *p, struct span word) {
    scd_token(p, SYNTAX_NUMBER, word);
    p->value_count++;
}

void scd_expression(struct scd_parser *p, struct span braces) {
    p->values_faulty |= !expression_read(&p->expressions, braces, p->builder);
    p->value_count++;
}

void scd_close_values(struct scd_parser *p, const struct scd_keyword *keyword, struct span clause) {
    if (p->values_faulty ||
        !word_count_numbers(p->c, clause, keyword->word, keyword->kind, p->value_count)) {
        syntax_spoil(p->builder);
    }
    scd_close(p, clause);
}

void scd_plain_clause(struct scd_parser *p, const struct scd_keyword *keyword, struct span clause) {
    const char *text = clause.source->text;
    scd_open(p, keyword, clause);
    for (uint32_t end = scd_plain_opening(clause).end; text[end] == ' ';) {
        uint32_t start = end + 1;
        for (end = start; text[end] > ')';) { /* every character of a number is */
            end++;
        }
        scd_number(p, (struct span){clause.source, start, end});
    }
    scd_close_values(p, keyword, clause);
}

/* ---- Repeats ---- */

/* A clause that names something is known by that name. */
static struct span gist_of(const struct syntax *clause) {
    bool has_name = clause->kind >= SYNTAX_USE_MATERIAL && clause->kind <= SYNTAX_MORPH;
    return has_name ? syntax_first(clause).span : clause->span;
}

static void warn_of_overrides(struct compilation *c, const struct syntax *owner) {
    struct span earlier[SYNTAX_KINDS];
    bool seen[SYNTAX_KINDS] = {false};
    for (struct syntax clause = syntax_children(owner); syntax_next(&clause);) {
        if (clause.kind < SYNTAX_USE_MATERIAL || syntax_is_transform(clause.kind)) {
            continue;
        }
        struct span span = gist_of(&clause);
        if (seen[clause.kind]) {
            diagnose(c, DIAG_REPEATED, span, "'%s' overrides an earlier setting", QUOTE(span));
            diagnose_note(c, earlier[clause.kind], "the earlier one is here");
        }
        seen[clause.kind] = true;
        earlier[clause.kind] = span;
    }
}

void scd_close_clauses(struct scd_parser *p, struct span closer) {
    struct syntax owner = syntax_innermost(p->builder, closer.end);
    warn_of_overrides(p->c, &owner);
    scd_close(p, closer);
}

void scd_render(struct scd_parser *p, struct span name, struct span closer) {
    if (p->last_render.source != NULL) {
        diagnose(p->c, DIAG_REPEATED, name, "a second Render; the last one counts");
        diagnose_note(p->c, p->last_render, "the earlier one is here");
    }
    p->last_render = name;
    scd_token(p, SYNTAX_REFERENCE, name);
    scd_close(p, closer);
}

void scd_lost_render(struct scd_parser *p, struct span closer) {
    p->builder->tree->losses.root = true;
    scd_close_faulty(p, closer);
}
