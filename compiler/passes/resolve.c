#include "compiler/passes/passes.h"
#include "compiler/syntax/words.h"

#include <string.h>

enum {
    SUGGESTION_EFFORT = 50000000, /* in all, so that many names and many slips stay quick */
    CANDIDATES_SHOWN = 20
};

struct resolver {
    struct compilation *c;
    struct ast *ast;
    uint8_t *reported; /* for each symbol, a bit for each namespace */
    size_t effort;
};

static enum ast_namespace namespace_of(const struct ast_definition *definition) {
    return definition->kind == AST_MATERIAL ? NAMES_OF_MATERIALS : NAMES_OF_NODES;
}

static struct span name_span(const struct ast *ast, uint32_t definition) {
    return ast_reference_span(ast, ast->definitions.items[definition].name);
}

static void define_names(struct compilation *c) {
    struct ast *ast = &c->ast;
    for (uint32_t i = 0; i < ast->definitions.count; i++) {
        const struct ast_definition *definition = &ast->definitions.items[i];
        uint32_t *meaning =
            &ast->symbols.items[definition->name.symbol].meaning[namespace_of(definition)];
        struct span span = name_span(ast, i);
        if (*meaning == AST_NONE) {
            *meaning = i;
        } else if (span_size(span) > 0) {
            diagnose(c, DIAG_DUPLICATE_NAME, span, "'%s' is already defined", QUOTE(c, span));
            diagnose_note(c, name_span(ast, *meaning), "the first definition is here");
        }
    }
}

/* ---- Uses ---- */

static void suggest_name(struct resolver *r, struct span word, enum ast_namespace names) {
    const struct ast *ast = r->ast;
    struct suggestion suggestion = word_suggestion(r->c, word);
    uint32_t best = AST_NONE;
    for (uint32_t i = 0;
         i < ast->definitions.count && r->effort + suggestion.effort < SUGGESTION_EFFORT; i++) {
        suggestion.effort++;
        if (namespace_of(&ast->definitions.items[i]) == names &&
            suggestion_offer(&suggestion, ast_definition_name(ast, i))) {
            best = i;
        }
    }
    r->effort += suggestion.effort;
    if (best != AST_NONE) {
        diagnose_note(r->c, name_span(ast, best), "did you mean '%s'?", suggestion.best);
    }
}

static void refuse_name(struct resolver *r, struct ast_reference use, enum ast_namespace names,
                        bool can_do_without) {
    struct compilation *c = r->c;
    struct span span = ast_reference_span(r->ast, use);
    if (names == NAMES_OF_MATERIALS) {
        diagnose_leniently(c, DIAG_UNDEFINED_MATERIAL, span, "undefined material '%s'",
                           QUOTE(c, span));
    } else if (can_do_without) {
        diagnose_leniently(c, DIAG_UNDEFINED_NAME, span, "undefined name '%s'", QUOTE(c, span));
    } else {
        diagnose(c, DIAG_UNDEFINED_NAME, span, "undefined name '%s'", QUOTE(c, span));
    }
    uint32_t other = r->ast->symbols.items[use.symbol].meaning[!names];
    if (other != AST_NONE) {
        diagnose_note(c, name_span(r->ast, other), "this '%s' is a %s", QUOTE(c, span),
                      ast_kind_name(r->ast->definitions.items[other].kind));
    } else if (!c->diagnostics.muted) {
        suggest_name(r, span, names);
    }
}

/* A misspelt definition is one slip, so only a name's first use is reported. */
static uint32_t resolve(struct resolver *r, struct ast_reference use, enum ast_namespace names,
                        bool can_do_without) {
    const struct ast_symbol *symbol = &r->ast->symbols.items[use.symbol];
    uint8_t bit = (uint8_t)(1 << names);
    if (symbol->meaning[names] != AST_NONE) {
        r->ast->definitions.items[symbol->meaning[names]].used = true;
    } else if (!symbol->excused && !symbol->refused && (r->reported[use.symbol] & bit) == 0) {
        r->reported[use.symbol] |= bit;
        if (r->ast->lost_names > 0) {
            r->ast->lost_names--;
        } else {
            refuse_name(r, use, names, can_do_without);
        }
    }
    return symbol->meaning[names];
}

static void resolve_uses(struct resolver *r) {
    struct ast *ast = r->ast;
    for (size_t i = 0; i < ast->instances.count; i++) {
        resolve(r, ast->instances.items[i].child, NAMES_OF_NODES, ast->language == LANGUAGE_SCD);
    }
    for (size_t i = 0; i < ast->definitions.count; i++) {
        struct ast_definition *definition = &ast->definitions.items[i];
        const struct ast_clause *clause = ast_find(ast, definition->clauses, KEY_MATERIAL);
        if (clause != NULL) {
            struct ast_reference use = {ast_values(ast, clause)->index, clause->at};
            definition->material = resolve(r, use, NAMES_OF_MATERIALS, true);
        }
    }
}

/* ---- The root ---- */

static void refuse_candidates(struct compilation *c, size_t count) {
    const struct ast *ast = &c->ast;
    diagnose(c, DIAG_AMBIGUOUS_ROOT, ast->window_span,
             "the window names no root, and %zu elements could be it; name one on the line after "
             "'perspective'",
             count);
    for (uint32_t i = 0, shown = 0; i < ast->definitions.count && shown < CANDIDATES_SHOWN; i++) {
        if (!ast->definitions.items[i].used) {
            diagnose_note(c, name_span(ast, i), "nothing uses '%s'", ast_definition_name(ast, i));
            shown++;
        }
    }
}

/* With no candidate, there is a cycle, which the next pass reports. */
static void guess_root(struct compilation *c) {
    struct ast *ast = &c->ast;
    size_t count = 0;
    for (uint32_t i = 0; i < ast->definitions.count; i++) {
        if (!ast->definitions.items[i].used) {
            ast->root = i;
            count++;
        }
    }
    if (count == 1) {
        ast->definitions.items[ast->root].used = true;
        diagnose(c, DIAG_IMPLICIT_ROOT, ast->window_span,
                 "the window names no root, so it shows '%s', which nothing else uses",
                 ast_definition_name(ast, ast->root));
    } else if (count > 1) {
        refuse_candidates(c, count);
    } else if (ast->definitions.count == 0) {
        diagnose(c, DIAG_NO_ROOT, ast->window_span, "the window has nothing to show");
    }
}

static struct span end_of_text(const struct source *source) {
    uint32_t end = source->size;
    while (end > 0 && (unsigned char)source->text[end - 1] <= ' ') {
        end--;
    }
    return (struct span){end, end};
}

static void choose_root(struct resolver *r) {
    struct compilation *c = r->c;
    struct ast *ast = r->ast;
    bool is_scd = ast->language == LANGUAGE_SCD;
    struct span span = ast->window_span;
    ast->root = AST_NONE;
    for (size_t i = 0; i < ast->roots.count; i++) {
        bool counts = i + 1 == ast->roots.count;
        r->reported[ast->roots.items[i].symbol] &= c->options->lenient && counts ? 0 : 0xFF;
        ast->root = resolve(r, ast->roots.items[i], NAMES_OF_NODES, !counts);
        span = ast_reference_span(ast, ast->roots.items[i]);
    }
    if (ast->roots.count == 0 && !ast->has_window && !ast->incomplete) {
        diagnose(c, DIAG_NO_ROOT, end_of_text(&c->scene), "the scene has no %s",
                 is_scd ? "(Render name), so there is nothing to show" : "window");
    } else if (ast->roots.count == 0 && !c->diagnostics.broken) {
        guess_root(c);
    }
    uint8_t kind = ast->root == AST_NONE ? FMT_GROUP : ast->definitions.items[ast->root].kind;
    if (kind == FMT_LIGHT || kind == FMT_CAMERA) {
        diagnose(c, DIAG_BAD_ROOT, span, "'%s' is a %s; the root must be a group or a shape",
                 ast_definition_name(ast, ast->root), ast_kind_name(kind));
    }
}

/* ---- Siblings ---- */

struct sibling_key {
    const struct ast *ast;
    const struct ast_instance *siblings;
    const char *name;
};

static bool has_name(const void *key, uint32_t sibling) {
    const struct sibling_key *wanted = key;
    return strcmp(wanted->ast->names.items + wanted->siblings[sibling].name, wanted->name) == 0;
}

static struct span id_span(const struct ast *ast, const struct ast_instance *instance) {
    return (struct span){instance->at,
                         instance->at + (uint32_t)strlen(ast->names.items + instance->name)};
}

static void rename_repeat(struct compilation *c, struct ast_instance *repeat,
                          const struct ast_instance *first, uint32_t ordinal) {
    struct ast *ast = &c->ast;
    if (ast->language == LANGUAGE_SCD) {
        struct span span = id_span(ast, repeat);
        diagnose_leniently(c, DIAG_DUPLICATE_INSTANCE, span,
                           "this group already has an instance '%s'", QUOTE(c, span));
        diagnose_note(c, id_span(ast, first), "the first is here");
    }
    char *name = heap_format(&c->heap, "%s~%u", ast->names.items + repeat->name, ordinal);
    repeat->name = ast_add_name(&c->heap, ast, name, strlen(name));
    heap_free(name);
}

/* An instance that is dropped has no name to repeat. */
static void name_siblings(struct compilation *c, struct ast_range range) {
    struct ast *ast = &c->ast;
    struct ast_instance *siblings = ast->instances.items + range.first;
    uint32_t *repeats = heap_filled(&c->heap, range.count, sizeof *repeats, 0);
    struct index index = {0};
    index_reserve(&c->heap, &index, range.count);
    for (uint32_t i = 0; i < range.count; i++) {
        if (c->options->lenient && ast_child(ast, &siblings[i]) == AST_NONE) {
            continue;
        }
        struct sibling_key key = {ast, siblings, ast->names.items + siblings[i].name};
        uint32_t first = index_intern(&c->heap, &index, index_hash(key.name, strlen(key.name), 0),
                                      has_name, &key, i);
        if (first != i) {
            rename_repeat(c, &siblings[i], &siblings[first], ++repeats[first] + 1);
        }
    }
    index_discard(&index);
    heap_free(repeats);
}

void resolve_names(struct compilation *c) {
    struct ast *ast = &c->ast;
    index_discard(&ast->symbol_index);
    struct resolver r = {c, ast, .reported = heap_filled(&c->heap, ast->symbols.count, 1, 0)};
    define_names(c);
    resolve_uses(&r);
    choose_root(&r);
    heap_free(r.reported);
    for (size_t i = 0; i < ast->definitions.count; i++) {
        if (ast->definitions.items[i].instances.count > 1) {
            name_siblings(c, ast->definitions.items[i].instances);
        }
    }
}

void check_use(struct compilation *c) {
    const struct ast *ast = &c->ast;
    /* After an error, the use may be in what could not be read. */
    for (uint32_t i = 0; i < ast->definitions.count && !c->diagnostics.broken; i++) {
        if (!ast->definitions.items[i].used) {
            diagnose(c, DIAG_UNUSED_DEFINITION, name_span(ast, i), "%s '%s' is never used",
                     ast_kind_name(ast->definitions.items[i].kind), ast_definition_name(ast, i));
        }
    }
}
