/* Binds the names in expressions, and checks each call against what it calls. */
#include "compiler/resolve/builtins.h"
#include "compiler/resolve/resolver.h"
#include "compiler/syntax/words.h"

struct binder {
    struct resolver *r;
    bool recovering; /* past a syntax error, so the tree's shape may be made up */
};

/* ---- Names ---- */

/* A misspelt Let is one slip, so only a name's first use is reported. */
static void refuse_name(struct resolver *r, struct span name, const struct lookup *lookup,
                        bool called) {
    uint32_t number = symbols_intern(r, name);
    struct symbol *symbol = &r->symbols.items[number];
    bool is_told = symbol->reported[NAMES_OF_VALUES] || symbol->excused || lookup->file == NULL ||
                   lookup->file->module->tree.losses.values;
    symbol->reported[NAMES_OF_VALUES] = true;
    if ((is_told && r->c->diagnostics.broken) || word_refuse_encoding(r->c, name)) {
        return;
    }
    if (word_spells_infinity(name)) {
        word_refuse_number(r->c, name);
        return;
    }
    diagnose(r->c, DIAG_UNKNOWN_SYMBOL, name, "unknown %s '%s'", called ? "function" : "variable",
             QUOTE(name));
    if (lookup->file != NULL && diagnose_was_kept(r->c)) {
        explain_unknown_value(r, name, lookup, called);
    }
}

/* The scene's own names come before the built-in ones. None after an error. */
static uint32_t find_binding(struct resolver *r, struct span name, bool called) {
    struct lookup lookup = symbols_look_up(r, name, NAMES_OF_VALUES);
    uint32_t builtin = lookup.meaning == FMT_NONE ? builtin_find(name) : FMT_NONE;
    if (lookup.meaning == FMT_NONE && builtin == FMT_NONE) {
        refuse_name(r, name, &lookup, called);
    }
    return builtin == FMT_NONE ? lookup.meaning : BINDING_BUILTIN | builtin;
}

static void bind(struct resolver *r, const struct syntax *reference, uint32_t binding) {
    *resolver_binding(r, reference) = binding;
    if ((binding & BINDING_BUILTIN) == 0) {
        scope_note_use(r, binding, reference);
    }
}

static void bind_value(struct resolver *r, const struct syntax *reference) {
    uint32_t binding = find_binding(r, reference->span, false);
    if (binding != FMT_NONE && program_is_function(r->program, binding)) {
        diagnose(r->c, DIAG_BAD_CALL, reference->span, "%s needs parentheses, as in %s(t)",
                 QUOTE(reference->span), QUOTE(reference->span));
    } else if (binding != FMT_NONE) {
        bind(r, reference, binding);
    }
}

/* ---- Calls ---- */

struct arity {
    size_t fewest, most;
    bool takes_keys;
};

/* A number before one value in parentheses multiplies it. */
static struct arity arity_of(const struct resolver *r, uint32_t binding) {
    if (!program_is_function(r->program, binding)) {
        return (struct arity){1, 1, false};
    }
    if (binding & BINDING_BUILTIN) {
        const struct builtin *builtin = &builtins[binding ^ BINDING_BUILTIN];
        return (struct arity){builtin->fewest, builtin->most, builtin_takes_keys(builtin)};
    }
    size_t count = r->program->scopes.items[variable_at(r, binding)->arguments].parameter_count;
    return (struct arity){count, count, false};
}

static void refuse_count(const struct resolver *r, const struct syntax *call, uint32_t binding,
                         size_t count) {
    struct compilation *c = r->c;
    struct quotation name = quotation_of(syntax_first(call).span);
    struct arity arity = arity_of(r, binding);
    if (!program_is_function(r->program, binding)) {
        diagnose(c, DIAG_BAD_CALL, call->span, "'%s' is a number, not a function", name.text);
    } else if (arity.takes_keys) {
        diagnose(c, DIAG_BAD_CALL, call->span,
                 "%s takes a value and then keys in pairs, as in %s(t, 0, 1, 30, 2); found %zu "
                 "argument%s",
                 name.text, name.text, count, plural(count));
    } else if (arity.fewest == arity.most) {
        diagnose(c, DIAG_BAD_CALL, call->span, "%s takes %zu argument%s, found %zu", name.text,
                 arity.most, plural(arity.most), count);
    } else {
        diagnose(c, DIAG_BAD_CALL, call->span, "%s takes %zu %s %zu arguments, found %zu",
                 name.text, arity.fewest, arity.most == arity.fewest + 1 ? "or" : "to", arity.most,
                 count);
    }
    if ((binding & BINDING_BUILTIN) == 0) {
        diagnose_note(c, variable_at(r, binding)->name, "it is defined here");
    }
}

static void bind_call(const struct binder *b, const struct syntax *call, size_t count) {
    struct syntax name = syntax_first(call);
    uint32_t binding = find_binding(b->r, name.span, true);
    if (binding == FMT_NONE) {
        return;
    }
    struct arity arity = arity_of(b->r, binding);
    if (count >= arity.fewest && (arity.takes_keys ? count % 2 == 1 : count <= arity.most)) {
        bind(b->r, &name, binding);
    } else if (!b->recovering) {
        refuse_count(b->r, call, binding, count);
    }
}

/* ---- Whole expressions ---- */

/* Whether an exponent ends in a product that only looks like a call, as in 2^pi(3). */
static bool ends_in_product(const struct resolver *r, struct syntax exponent) {
    while (exponent.kind == SYNTAX_UNARY) {
        exponent = syntax_first(&exponent);
    }
    if (exponent.kind != SYNTAX_CALL) {
        return false;
    }
    struct syntax name = syntax_first(&exponent);
    uint32_t binding = *resolver_binding(r, &name);
    return binding != FMT_NONE && !program_is_function(r->program, binding);
}

static void check_power(const struct resolver *r, const struct syntax *power) {
    size_t carets = 0;
    for (struct syntax part = syntax_first(power); syntax_next(&part);) {
        if (++carets == 2) {
            diagnose(r->c, DIAG_CHAINED_POWER, span_join(power->span, part.span),
                     "a^b^c is read as (a^b)^c; add parentheses to say which you mean");
        }
        carets = ends_in_product(r, part) ? 0 : carets;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): LIMIT_EXPRESSION_NESTING bounds the depth */
static void bind_inside(struct binder *b, const struct syntax *node) {
    size_t count = 0;
    struct syntax child = node->kind == SYNTAX_CALL ? syntax_first(node) : syntax_children(node);
    for (; syntax_next(&child); count++) {
        if (child.kind == SYNTAX_REFERENCE) {
            bind_value(b->r, &child);
        } else if (syntax_has_children(&child)) {
            bind_inside(b, &child);
        } else {
            b->recovering |= child.kind == SYNTAX_ERROR;
        }
    }
    if (node->kind == SYNTAX_CALL) {
        bind_call(b, node, count);
    } else if (node->kind == SYNTAX_POWER && !b->recovering) {
        check_power(b->r, node);
    }
}

void resolve_value(struct resolver *r, const struct syntax *value) {
    if (value->kind == SYNTAX_REFERENCE) {
        bind_value(r, value);
    } else if (syntax_has_children(value)) {
        bind_inside(&(struct binder){r, false}, value);
    }
}

static bool refuse_light_type(struct resolver *r, struct span word) {
    if (symbols_look_up(r, word, NAMES_OF_VALUES).meaning != FMT_NONE) {
        return false;
    }
    struct suggestion suggestion = word_suggestion(word);
    word_light_type(word, &suggestion);
    diagnose(r->c, DIAG_BAD_LIGHT_TYPE, word,
             "'%s' is no type of light; write ambient, directional, point or spot", QUOTE(word));
    diagnose_suggestion(r->c, &suggestion);
    return true;
}

/* In a clause that has a mistake, a bare word may be anything. */
void resolve_values(struct resolver *r, const struct syntax *clause) {
    for (struct syntax value = syntax_children(clause); syntax_next(&value);) {
        bool is_word = value.kind == SYNTAX_REFERENCE || value.kind == SYNTAX_UNARY;
        if (value.kind == SYNTAX_NUMBER || (is_word && clause->kind == SYNTAX_ERROR) ||
            (is_word && clause->kind == SYNTAX_TYPE && refuse_light_type(r, value.span))) {
            continue;
        }
        resolve_value(r, &value);
    }
}
