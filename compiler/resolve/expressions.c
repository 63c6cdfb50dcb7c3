/* Binds the names in expressions, and checks each call against what it calls. */
#include "compiler/resolve/builtins.h"
#include "compiler/resolve/resolver.h"
#include "compiler/syntax/words.h"

struct binder {
    struct resolver *r;
    bool recovering; /* past a syntax error, so the tree's shape may be made up */
};

static void refuse_name(struct resolver *r, struct span name, bool called) {
    struct compilation *c = r->c;
    if (word_refuse_encoding(c, name)) {
        return;
    }
    diagnose(c, DIAG_UNKNOWN_SYMBOL, name, "unknown %s '%s'", called ? "function" : "variable",
             QUOTE(name));
    struct suggestion suggestion = word_suggestion(name);
    builtin_offer(&suggestion, called);
    if (!diagnose_suggestion(c, &suggestion) && !called) {
        diagnose_hint(c, "an expression may use t, the frame number, and the constants dgr and pi");
    }
}

static void bind_value(struct resolver *r, const struct syntax *reference) {
    uint32_t builtin = builtin_find(reference->span);
    if (builtin == FMT_NONE) {
        refuse_name(r, reference->span, false);
    } else if (builtin_is_function(&builtins[builtin])) {
        diagnose(r->c, DIAG_BAD_CALL, reference->span, "%s needs parentheses, as in %s(t)",
                 builtins[builtin].name, builtins[builtin].name);
    } else {
        *resolver_binding(r, reference) = builtin;
    }
}

static void refuse_count(struct compilation *c, const struct syntax *call,
                         const struct builtin *builtin, size_t count) {
    if (!builtin_is_function(builtin)) {
        diagnose(c, DIAG_BAD_CALL, call->span, "'%s' is a number, not a function",
                 QUOTE(syntax_first(call).span));
    } else if (builtin->fewest == builtin->most) {
        diagnose(c, DIAG_BAD_CALL, call->span, "%s takes %d argument%s, found %zu", builtin->name,
                 builtin->most, plural(builtin->most), count);
    } else {
        diagnose(c, DIAG_BAD_CALL, call->span, "%s takes %d or %d arguments, found %zu",
                 builtin->name, builtin->fewest, builtin->most, count);
    }
}

/* A number before one value in parentheses multiplies it. */
static void bind_call(const struct binder *b, const struct syntax *call, size_t count) {
    struct syntax name = syntax_first(call);
    uint32_t found = builtin_find(name.span);
    if (found == FMT_NONE) {
        refuse_name(b->r, name.span, true);
        return;
    }
    const struct builtin *builtin = &builtins[found];
    if (builtin_is_function(builtin) ? count >= builtin->fewest && count <= builtin->most
                                     : count == 1) {
        *resolver_binding(b->r, &name) = found;
    } else if (!b->recovering) {
        refuse_count(b->r->c, call, builtin, count);
    }
}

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
    return binding != FMT_NONE && !builtin_is_function(&builtins[binding]);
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

void resolve_values(struct resolver *r, const struct syntax *clause) {
    for (struct syntax value = syntax_children(clause); syntax_next(&value);) {
        if (syntax_has_children(&value)) {
            bind_inside(&(struct binder){r, false}, &value);
        }
    }
}
