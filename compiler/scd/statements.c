/* The SCD grammar's actions, which build the AST. */
#include "compiler/scd/parser.h"
#include "compiler/syntax/words.h"

#include <string.h>

static void collect_clauses_in(struct scd_parser *p, struct ast_range *clauses) {
    p->clauses = clauses;
    p->keys_seen = 0;
}

void scd_define(struct scd_parser *p, const struct scd_keyword *keyword, struct span name) {
    p->definition = word_define(p->c, (uint8_t)keyword->meaning, name);
    collect_clauses_in(p, &p->definition->clauses);
}

void scd_define_nameless(struct scd_parser *p, const struct scd_keyword *keyword, struct span at) {
    scd_define(p, keyword, (struct span){at.start, at.start});
}

void scd_render(struct scd_parser *p, struct span name) {
    struct compilation *c = p->c;
    struct ast *ast = &c->ast;
    if (ast->roots.count > 0) {
        diagnose(c, DIAG_REPEATED, name, "a second Render; the last one counts");
        diagnose_note(c, ast_reference_span(ast, ast->roots.items[ast->roots.count - 1]),
                      "the earlier one is here");
    }
    HEAP_PUSH(&c->heap, &ast->roots, word_reference(c, name));
}

void scd_instance(struct scd_parser *p, struct span id, struct span child) {
    struct compilation *c = p->c;
    word_check_name(c, id);
    uint32_t name = ast_add_name(&c->heap, &c->ast, c->scene.text + id.start, span_size(id));
    collect_clauses_in(p, &word_place(c, name, id.start, word_reference(c, child))->clauses);
}

void scd_nameless_instance(struct scd_parser *p) {
    p->orphans.count = 0;
    collect_clauses_in(p, &p->orphans);
}

/* ---- Values ---- */

void scd_begin_values(struct scd_parser *p) {
    p->value_count = 0;
    p->values_faulty = false;
}

static void add_value(struct scd_parser *p, union ast_value value) {
    if (p->value_count < COUNT_OF(p->values)) {
        p->values[p->value_count] = value;
    }
    p->value_count++;
}

void scd_number(struct scd_parser *p, struct span word) {
    double number = 0;
    p->values_faulty |= !word_number(p->c, word, &number);
    add_value(p, ast_number(number));
}

void scd_expression(struct scd_parser *p, struct span braces) {
    union ast_value value = {0};
    p->values_faulty |= !expression_read(&p->expressions, braces, &value);
    add_value(p, value);
}

/* ---- Clauses ---- */

void scd_lose_clause(struct scd_parser *p) {
    p->definition->faulty = true;
}

static void add_clause(struct scd_parser *p, int key, struct span span,
                       const union ast_value *values, size_t count) {
    struct compilation *c = p->c;
    uint64_t bit = UINT64_C(1) << key;
    if (key > KEY_XFORM && key != KEY_WEIGHT && (p->keys_seen & bit) != 0) {
        diagnose(c, DIAG_REPEATED, span, "'%s' overrides an earlier setting", QUOTE(c, span));
        diagnose_note(c, ast_clause_span(ast_find(&c->ast, *p->clauses, key)),
                      "the earlier one is here");
    }
    p->keys_seen |= bit;
    ast_add_clause(&c->heap, &c->ast, p->clauses, key, span, values, count);
}

static void add_single(struct scd_parser *p, int key, struct span span, union ast_value value) {
    add_clause(p, key, span, &value, 1);
}

void scd_numbers(struct scd_parser *p, const struct scd_keyword *keyword, struct span clause) {
    struct ast *ast = &p->c->ast;
    if (keyword->meaning >= KEY_SURFACE) {
        *(keyword->word[0] == 'k' ? &ast->has_berkeley_keys : &ast->has_stanford_keys) = true;
    }
    if (!p->values_faulty && word_count_numbers(p->c, clause, keyword->word, keyword->shortest,
                                                keyword->longest, &p->value_count)) {
        add_clause(p, keyword->meaning, clause, p->values, p->value_count);
    } else {
        scd_lose_clause(p);
    }
}

void scd_numbered_type(struct scd_parser *p, const struct scd_keyword *keyword,
                       struct span clause) {
    scd_numbers(p, keyword, clause);
    p->definition->numbered = !p->definition->faulty;
}

void scd_named_type(struct scd_parser *p, struct span word, struct span clause) {
    static const char *const names[FMT_LIGHT_TYPES] = {"directional", "point", "spot", "ambient"};
    struct suggestion suggestion = word_suggestion(p->c, word);
    for (int type = 0; type < FMT_LIGHT_TYPES; type++) {
        if (source_spells(&p->c->scene, word, names[type])) {
            add_single(p, KEY_TYPE, clause, ast_number(type));
            p->definition->numbered = false;
            return;
        }
        suggestion_offer(&suggestion, names[type]);
    }
    diagnose(p->c, DIAG_BAD_LIGHT_TYPE, word,
             "'%s' is no type of light; write ambient, directional, point or spot",
             QUOTE(p->c, word));
    word_suggest(p->c, &suggestion);
}

void scd_material(struct scd_parser *p, struct span name) {
    add_single(p, KEY_MATERIAL, name, ast_index(word_reference(p->c, name).symbol));
}

static void add_file(struct scd_parser *p, int key, struct span string) {
    struct compilation *c = p->c;
    const char *text = c->scene.text + string.start + 1;
    size_t size = span_size(string) - 2;
    if (size == 0 || memchr(text, '\0', size) != NULL) {
        diagnose(c, DIAG_SYNTAX, string, "a file name cannot %s",
                 size == 0 ? "be empty" : "hold a NUL");
    } else {
        add_single(p, key, string, ast_index(ast_intern(&c->heap, &c->ast, text, size)));
    }
}

void scd_file(struct scd_parser *p, struct span string) {
    add_file(p, KEY_FILE, string);
}

void scd_morph(struct scd_parser *p, const struct scd_keyword *keyword, struct span string,
               struct span clause) {
    add_file(p, KEY_MORPH, string);
    scd_numbers(p, keyword, clause);
}
