/* The names of groups, shapes, lights, cameras and materials. */
#include "compiler/resolve/resolver.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

enum {
    SUGGESTION_EFFORT = 50000000 /* in all, so that many names and many slips stay quick */
};

static struct symbol *symbol_of(struct resolver *r, struct span word) {
    size_t size = span_size(word) <= LIMIT_NAME_BYTES ? span_size(word) : LIMIT_NAME_BYTES + 1;
    uint32_t name = names_intern(&r->c->heap, &r->names, span_text(word), size);
    if (name == r->symbols.count) {
        HEAP_PUSH(&r->c->heap, &r->symbols, (struct symbol){.meaning = {FMT_NONE, FMT_NONE}});
    }
    return &r->symbols.items[name];
}

/* A faulty name is still entered, and is reported once, so that one slip gives one error. */
static struct symbol *checked_symbol_of(struct resolver *r, struct span word) {
    struct symbol *symbol = symbol_of(r, word);
    if (!symbol->checked) {
        symbol->checked = true;
        symbol->refused = span_size(word) == 0 || !word_check_name(r->c, word);
    }
    return symbol;
}

static const struct definition *definition_at(const struct resolver *r, uint32_t definition) {
    return &r->program->definitions.items[definition];
}

void symbols_excuse_losses(struct resolver *r) {
    const struct syntax_losses *losses = &r->module->tree->losses;
    for (size_t i = 0; i < losses->names.count; i++) {
        symbol_of(r, losses->names.items[i])->excused = true;
    }
    r->lost_definitions += losses->definitions;
}

void symbols_define(struct resolver *r, uint32_t definition) {
    struct span name = definition_name(definition_at(r, definition));
    struct symbol *symbol = checked_symbol_of(r, name);
    bool is_material = definition_at(r, definition)->node.kind == SYNTAX_MATERIAL;
    uint32_t *meaning = &symbol->meaning[is_material ? NAMES_OF_MATERIALS : NAMES_OF_NODES];
    r->lost_definitions += symbol->refused;
    if (*meaning == FMT_NONE) {
        *meaning = definition;
    } else if (span_size(name) > 0) {
        diagnose(r->c, DIAG_DUPLICATE_NAME, name, "'%s' is already defined", QUOTE(name));
        diagnose_note(r->c, definition_name(definition_at(r, *meaning)),
                      "the first definition is here");
    }
}

static void suggest_name(struct resolver *r, struct span word, enum name_space names) {
    struct suggestion suggestion = word_suggestion(word);
    uint32_t best = FMT_NONE;
    for (uint32_t i = 0; i < r->symbols.count && r->effort + suggestion.effort < SUGGESTION_EFFORT;
         i++) {
        uint32_t meaning = r->symbols.items[i].meaning[names];
        suggestion.effort++;
        if (meaning != FMT_NONE && suggestion_offer(&suggestion, names_text(&r->names, i))) {
            best = meaning;
        }
    }
    r->effort += suggestion.effort;
    if (best != FMT_NONE) {
        diagnose_note(r->c, definition_name(definition_at(r, best)), "did you mean '%s'?",
                      suggestion.best);
    }
}

static void refuse_name(struct resolver *r, struct span use, const struct symbol *symbol,
                        enum name_space names, enum need need) {
    struct compilation *c = r->c;
    if (names == NAMES_OF_MATERIALS) {
        diagnose_leniently(c, DIAG_UNDEFINED_MATERIAL, use, "undefined material '%s'", QUOTE(use));
    } else if (need == NEED_ALWAYS) {
        diagnose(c, DIAG_UNDEFINED_NAME, use, "undefined name '%s'", QUOTE(use));
    } else {
        diagnose_leniently(c, DIAG_UNDEFINED_NAME, use, "undefined name '%s'", QUOTE(use));
    }
    uint32_t other = symbol->meaning[names == NAMES_OF_NODES ? NAMES_OF_MATERIALS : NAMES_OF_NODES];
    if (other != FMT_NONE) {
        const struct definition *namesake = definition_at(r, other);
        diagnose_note(c, definition_name(namesake), "this '%s' is a %s", QUOTE(use),
                      syntax_definition_noun(namesake->node.kind));
    } else if (diagnose_was_kept(c)) {
        suggest_name(r, use, names);
    }
}

/* A misspelt definition is one slip, so only a name's first use is reported. A warning for it does
 * not stand in for an error. */
uint32_t symbols_bind(struct resolver *r, const struct syntax *reference, enum name_space names,
                      enum need need) {
    struct symbol *symbol = checked_symbol_of(r, reference->span);
    uint32_t definition = symbol->meaning[names];
    bool is_error = need == NEED_ALWAYS || !r->c->options->lenient;
    if (definition != FMT_NONE) {
        r->program->definitions.items[definition].used = true;
    } else if (!symbol->excused && !symbol->refused &&
               (!symbol->reported[names] || (is_error && !r->c->diagnostics.broken))) {
        symbol->reported[names] = true;
        if (r->lost_definitions > 0) {
            r->lost_definitions--;
        } else {
            refuse_name(r, reference->span, symbol, names, need);
        }
    }
    return *resolver_binding(r, reference) = definition;
}
