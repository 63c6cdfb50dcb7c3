/* The values of variables.
 *
 * A scope's text sees only activations that are still under way, and of each scope the latest. So
 * each variable has one cell, and starting an activation saves the cells of the one before. A Let
 * is evaluated when it is first needed, and again only if it uses t and the time has changed. */
#include "compiler/expand/expander.h"

void scope_restart(struct expander *e, uint32_t scope) {
    const struct scope *variables = &e->program->scopes.items[scope];
    for (uint32_t i = 0; i < variables->variable_count; i++) {
        e->cells[variables->first_variable + i].is_known = false;
    }
    e->activations[scope] = ++e->last_activation;
    e->budget.steps += variables->variable_count;
}

void scope_push(struct expander *e, uint32_t scope) {
    if (scope == FMT_NONE) {
        return;
    }
    const struct scope *variables = &e->program->scopes.items[scope];
    struct cell *saved =
        HEAP_EXTEND(&e->c->heap, &e->saved_cells, (size_t)variables->variable_count + 1);
    for (uint32_t i = 0; i < variables->variable_count; i++) {
        saved[i] = e->cells[variables->first_variable + i];
    }
    saved[variables->variable_count].value.bits = e->activations[scope];
    scope_restart(e, scope);
}

void scope_pop(struct expander *e, uint32_t scope) {
    if (scope == FMT_NONE) {
        return;
    }
    const struct scope *variables = &e->program->scopes.items[scope];
    e->saved_cells.count -= (size_t)variables->variable_count + 1;
    const struct cell *saved = e->saved_cells.items + e->saved_cells.count;
    for (uint32_t i = 0; i < variables->variable_count; i++) {
        e->cells[variables->first_variable + i] = saved[i];
    }
    e->activations[scope] = (uint32_t)saved[variables->variable_count].value.bits;
}

void cell_set(struct expander *e, uint32_t variable, struct cell value) {
    e->cells[variable] = (struct cell){.value = value.value,
                                       .given = value.given,
                                       .cause = value.given.source == NULL ? FMT_NONE : value.cause,
                                       .is_known = true,
                                       .failed = value.failed};
}

void cell_set_number(struct expander *e, uint32_t variable, double number) {
    e->cells[variable] = (struct cell){.value.number = number, .cause = FMT_NONE, .is_known = true};
}

/* NOLINTBEGIN(misc-no-recursion): LIMIT_VALUE_NESTING bounds the depth */

/* Evaluates a Let's value or a function's body, in the file that holds it. */
static struct cell evaluate_variable(struct expander *e, const struct variable *variable,
                                     struct span use) {
    if (!enter_nesting(e, use)) {
        return (struct cell){.failed = true};
    }
    const struct module *outer = e->module;
    e->module = variable->module;
    struct cell cell = evaluate_shared(e, &variable->value, origin_of(e, variable->name));
    e->module = outer;
    e->nesting--;
    return cell;
}

union value variable_value(struct expander *e, uint32_t variable, struct span use) {
    struct cell *cell = &e->cells[variable];
    if (!cell->is_known || (cell->uses_time && cell->time.bits != e->time.bits)) {
        *cell = evaluate_variable(e, &e->program->variables.items[variable], use);
    }
    e->uses_time |= cell->uses_time;
    e->failed |= cell->failed;
    if (!value_is_expression(cell->value) && !isfinite(cell->value.number) &&
        e->not_finite_value == FMT_NONE) {
        e->not_finite_value = cell->cause == FMT_NONE ? variable : cell->cause;
    }
    return cell->value;
}

static struct memo_result evaluate_body(struct expander *e, uint32_t function, struct span call,
                                        size_t first) {
    const struct variable *variable = &e->program->variables.items[function];
    const struct scope *scope = &e->program->scopes.items[variable->arguments];
    scope_push(e, variable->arguments);
    for (uint32_t i = 0; i < scope->parameter_count; i++) {
        cell_set(e, scope->first_variable + i,
                 (struct cell){.value = e->arguments.items[first + i]});
    }
    HEAP_PUSH(&e->c->heap, &e->calls, (struct call_frame){call, function, first});
    struct cell cell = evaluate_variable(e, variable, call);
    e->calls.count--;
    scope_pop(e, variable->arguments);
    return (struct memo_result){
        .value = cell.value, .uses_time = cell.uses_time, .failed = cell.failed};
}

/* Functions that each call the last one twice would take exponential time, so their results are
 * remembered. One that calls no other is as quick to evaluate as to look up. */
static struct memo_result find_or_evaluate(struct expander *e, uint32_t function, struct span call,
                                           size_t first) {
    const struct variable *variable = &e->program->variables.items[function];
    struct memo_key key = {function, e->activations[variable->scope], e->time,
                           e->arguments.items + first, e->arguments.count - first};
    const struct memo_result *found =
        variable->calls_functions ? memo_find(&e->call_results, key) : NULL;
    if (found != NULL) {
        return *found;
    }
    if (!budget_spend(e, 0, e->calls.count > 0 ? e->calls.items[0].span : call)) {
        return (struct memo_result){.failed = true};
    }
    struct memo_result result = evaluate_body(e, function, call, first);
    if (variable->calls_functions) {
        key.arguments = e->arguments.items + first;
        memo_add(&e->c->heap, &e->call_results, key, result);
    }
    return result;
}

union value call_function(struct expander *e, uint32_t function, const struct syntax *call) {
    size_t first = e->arguments.count;
    struct code_origin origin = origin_of(e, call->span);
    for (struct syntax argument = syntax_first(call); syntax_next(&argument);) {
        struct cell cell = evaluate_shared(e, &argument, origin);
        e->failed |= cell.failed;
        HEAP_PUSH(&e->c->heap, &e->arguments, cell.value);
    }
    struct memo_result result = e->failed ? (struct memo_result){.failed = true}
                                          : find_or_evaluate(e, function, call->span, first);
    e->arguments.count = first;
    e->uses_time |= result.uses_time;
    e->failed |= result.failed;
    return result.value;
}

/* NOLINTEND(misc-no-recursion) */
