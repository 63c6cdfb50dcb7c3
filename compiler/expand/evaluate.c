/* Evaluates whole values, and reports those that are not finite. */
#include "compiler/expand/expander.h"
#include "format/limits.h"

#include <inttypes.h>

static const char *describe(double number) {
    return isnan(number) ? "undefined" : "infinite";
}

static bool fits_stack(struct expander *e, union value value, struct span span) {
    uint32_t size = value_is_expression(value)
                        ? graph_formula_of(e->graph, value_expression(value))->stack_size
                        : 0;
    if (size > LIMIT_STACK && !e->has_unknowns) {
        diagnose(e->c, DIAG_LIMIT, span, "this expression holds %u values at once; the limit is %d",
                 size, LIMIT_STACK);
    }
    return size <= LIMIT_STACK;
}

static bool check_finite(struct expander *e, double number, struct span span) {
    if (isfinite(number)) {
        return true;
    }
    uint32_t cause = e->not_finite_value;
    const struct variable *variable =
        cause == FMT_NONE ? NULL : &e->program->variables.items[cause];
    struct span given = variable == NULL                 ? (struct span){0}
                        : variable->kind == VARIABLE_LET ? variable->value.span
                                                         : e->cells[cause].given;
    if (given.source != NULL) { /* one slip, however often it is used */
        diagnose(e->c, DIAG_NOT_FINITE, given, "the value of '%s' is not finite",
                 QUOTE(variable->name));
        diagnose_note(e->c, span, "so %s is %s", QUOTE(span), describe(number));
    } else {
        diagnose(e->c, DIAG_NOT_FINITE, span, "%s is %s", QUOTE(span), describe(number));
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
    struct code_state outer = code_begin(&e->code, !e->c->options->unoptimized);
    e->failed = false;
    e->not_finite_value = FMT_NONE;
    compile_value(e, node);
    bool needs_line = !code_has_folded(&e->code);
    *value = code_finish(&e->code, outer,
                         needs_line ? origin_of(e, node->span) : (struct code_origin){0});
    if (e->failed || !fits_stack(e, *value, node->span) || !check_value(e, *value, node->span)) {
        *value = value_of_number(0);
        return false;
    }
    e->not_finite_value = FMT_NONE; /* it did no harm */
    if (e->repeating) {
        forecast_make(e, node, *value);
    }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): LIMIT_VALUE_NESTING bounds the depth */
struct cell evaluate_shared(struct expander *e, const struct syntax *node,
                            struct code_origin origin) {
    bool outer_failed = e->failed;
    bool outer_uses_time = e->uses_time;
    uint32_t outer_cause = e->not_finite_value;
    struct code_state outer = code_begin(&e->code, true);
    e->failed = e->uses_time = false;
    e->not_finite_value = FMT_NONE;
    compile_value(e, node);
    union value value = code_finish_shared(&e->code, outer, origin);
    bool failed = e->failed || !fits_stack(e, value, node->span);
    struct cell cell = {failed ? value_of_number(0) : value,
                        e->time,
                        node->span,
                        e->not_finite_value,
                        .is_known = true,
                        e->uses_time,
                        failed};
    e->not_finite_value = outer_cause;
    e->failed = outer_failed;
    e->uses_time |= outer_uses_time;
    return cell;
}

bool evaluate_finite(struct expander *e, const struct syntax *node, union value *value) {
    struct cell cell = evaluate_shared(e, node, origin_of(e, node->span));
    e->not_finite_value = cell.cause;
    *value = cell.value;
    return !cell.failed &&
           (value_is_expression(*value) || check_finite(e, value->number, node->span));
}
