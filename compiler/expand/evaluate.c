/* Evaluates whole values, and reports those that are not finite. */
#include "compiler/expand/expander.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

#include <inttypes.h>

static const char *describe(double number) {
    return isnan(number) ? "undefined" : "infinite";
}

static bool fits_stack(struct expander *e, union value value, struct span span) {
    uint32_t size = value_is_expression(value)
                        ? graph_formula_of(e->graph, value_expression(value))->stack_size
                        : 0;
    if (size > LIMIT_STACK) {
        diagnose(e->c, DIAG_LIMIT, span, "this expression holds %u values at once; the limit is %d",
                 size, LIMIT_STACK);
    }
    return size <= LIMIT_STACK;
}

static bool check_finite(struct expander *e, double number, struct span span) {
    if (isfinite(number)) {
        return true;
    }
    diagnose(e->c, DIAG_NOT_FINITE, span, "%s is %s", QUOTE(span), describe(number));
    if (e->not_finite_value != FMT_NONE) {
        struct span name = e->program->variables.items[e->not_finite_value].name;
        diagnose_note(e->c, name, "it uses '%s', which is not finite", QUOTE(name));
    }
    return false;
}

bool check_value(struct expander *e, union value value, struct span span) {
    if (!value_is_expression(value) ||
        !graph_formula_of(e->graph, value_expression(value))->uses_t) {
        return check_finite(e, graph_constant(e->graph, value), span);
    }
    const struct bad_frame *frames = e->findings->not_finite;
    if (frames != NULL && frames[value_expression(value)].is_found) {
        const struct bad_frame *frame = &frames[value_expression(value)];
        diagnose(e->c, DIAG_NOT_FINITE_AT, span, "%s is %s at t = %" PRId64, QUOTE(span),
                 describe(frame->value), frame->t);
    }
    return true;
}

bool evaluate_value(struct expander *e, const struct syntax *node, union value *value) {
    e->budget.steps++;
    if (node->kind == SYNTAX_NUMBER) {
        return word_number(e->c, node->span, &value->number);
    }
    struct code_state outer = code_begin(&e->code, !e->c->options->unoptimized);
    e->failed = false;
    e->not_finite_value = FMT_NONE;
    compile_expression(e, node);
    *value = code_finish(&e->code, outer, origin_of(e, node->span));
    if (e->failed || !fits_stack(e, *value, node->span) || !check_value(e, *value, node->span)) {
        *value = value_of_number(0);
        return false;
    }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): LIMIT_VALUE_NESTING bounds the depth */
struct cell evaluate_shared(struct expander *e, const struct syntax *node,
                            struct code_origin origin) {
    bool outer_failed = e->failed;
    bool outer_uses_time = e->uses_time;
    struct code_state outer = code_begin(&e->code, true);
    e->failed = e->uses_time = false;
    compile_expression(e, node);
    union value value = code_finish_shared(&e->code, outer, origin);
    bool failed = e->failed || !fits_stack(e, value, node->span);
    struct cell cell = {failed ? value_of_number(0) : value, e->time, true, e->uses_time, failed};
    e->failed = outer_failed;
    e->uses_time |= outer_uses_time;
    return cell;
}

bool evaluate_finite(struct expander *e, const struct syntax *node, union value *value) {
    e->not_finite_value = FMT_NONE;
    struct cell cell = evaluate_shared(e, node, origin_of(e, node->span));
    *value = cell.value;
    return !cell.failed &&
           (value_is_expression(*value) || check_finite(e, value->number, node->span));
}
