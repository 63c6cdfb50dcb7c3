/* Binds the arguments of an instance to its child's parameters. */
#include "compiler/resolve/resolver.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

#include <string.h>

struct call {
    struct resolver *r;
    const struct definition *child;
    struct scope scope;
    struct span given[LIMIT_PARAMETERS]; /* for each parameter, or zero */
};

static struct span parameter_name(const struct call *call, uint32_t parameter) {
    return variable_at(call->r, call->scope.first_variable + parameter)->name;
}

static uint32_t find_parameter(const struct call *call, struct span name) {
    for (uint32_t i = 0; i < call->scope.parameter_count; i++) {
        struct span candidate = parameter_name(call, i);
        if (span_size(candidate) == span_size(name) &&
            memcmp(span_text(candidate), span_text(name), span_size(name)) == 0) {
            return i;
        }
    }
    return FMT_NONE;
}

static void refuse_unknown(const struct call *call, struct span name) {
    struct compilation *c = call->r->c;
    struct suggestion suggestion = word_suggestion(name);
    struct span best = {0};
    for (uint32_t i = 0; i < call->scope.parameter_count; i++) {
        best = suggestion_offer(&suggestion, QUOTE(parameter_name(call, i)))
                   ? parameter_name(call, i)
                   : best;
    }
    diagnose(c, DIAG_BAD_ARGUMENT, name, "'%s' has no parameter '%s'", QUOTE(call->child->name),
             QUOTE(name));
    if (best.source != NULL) {
        diagnose_note(c, best, "did you mean '%s'?", QUOTE(best));
        diagnose_fix(c, name, "%.*s", SPAN_ARGUMENTS(best));
    } else if (call->scope.parameter_count > 0) {
        diagnose_note(c, parameter_name(call, 0), "its parameters are here");
    } else {
        diagnose_note(c, call->child->name,
                      "it takes none; a group declares them with (params (%s 0))", QUOTE(name));
    }
}

static void bind_argument(struct call *call, const struct syntax *reference) {
    uint32_t parameter = find_parameter(call, reference->span);
    if (parameter == FMT_NONE) {
        if (!call->child->module->tree.losses.values) {
            refuse_unknown(call, reference->span);
        }
    } else if (call->given[parameter].source != NULL) {
        diagnose(call->r->c, DIAG_BAD_ARGUMENT, reference->span, "'%s' is given twice",
                 QUOTE(reference->span));
        diagnose_note(call->r->c, call->given[parameter], "the first is here");
    } else {
        call->given[parameter] = reference->span;
        *resolver_binding(call->r, reference) = call->scope.first_variable + parameter;
    }
}

static void resolve_clause(struct call *call, const struct syntax *clause) {
    for (struct syntax argument = syntax_children(clause); syntax_next(&argument);) {
        if (argument.kind != SYNTAX_ARGUMENT && argument.kind != SYNTAX_ERROR) {
            continue;
        }
        struct syntax part = syntax_first(&argument);
        if (call->child != NULL) {
            bind_argument(call, &part);
        }
        while (argument.kind == SYNTAX_ARGUMENT && syntax_next(&part)) {
            resolve_value(call->r, &part);
        }
    }
}

void resolve_arguments(struct resolver *r, struct syntax clause, uint32_t child) {
    struct call call = {.r = r, .child = child == FMT_NONE ? NULL : definition_at(r, child)};
    if (call.child != NULL && call.child->scope != FMT_NONE) {
        call.scope = r->program->scopes.items[call.child->scope];
    }
    if (call.scope.parameter_count > LIMIT_PARAMETERS) {
        call.child = NULL;
    }
    do {
        if (clause.kind == SYNTAX_ARGUMENTS) {
            resolve_clause(&call, &clause);
        }
    } while (syntax_next(&clause));
}
