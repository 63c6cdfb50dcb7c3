/* A form is a definition with one set of arguments, at one time. Each is made once, which is what
 * keeps the graph a graph. A form that never looks at t serves at every time. */
#include "compiler/expand/expander.h"

/* Tells the form that an error has cost an argument from any that is sound. */
#define FAILED_ARGUMENT value_of_expression(UINT32_MAX)

/* Most definitions have a single form, which is found here without a search. */
struct definition_state {
    uint32_t plain_record; /* with no arguments and the scene's own time, or none */
    bool uses_time;
    bool is_begun;
};

void forms_init(struct expander *e) {
    e->definitions =
        heap_resize(&e->c->heap, NULL, e->program->definitions.count, sizeof *e->definitions);
    for (size_t i = 0; i < e->program->definitions.count; i++) {
        e->definitions[i] = (struct definition_state){.plain_record = FMT_NONE};
    }
}

static struct scope scope_of(const struct expander *e, uint32_t definition) {
    uint32_t scope = definition_of(e, definition)->scope;
    return scope == FMT_NONE ? (struct scope){0} : e->program->scopes.items[scope];
}

/* ---- Entering ---- */

/* Evaluates them where the instance stands, into `given`, which has a cell for each parameter. */
static void evaluate_arguments(struct expander *e, const struct syntax *clause, struct scope scope,
                               size_t given) {
    for (struct syntax argument = syntax_children(clause); syntax_next(&argument);) {
        struct syntax part = syntax_first(&argument);
        uint32_t parameter =
            part.kind == SYNTAX_REFERENCE ? module_binding(e->module, &part) : FMT_NONE;
        if (parameter == FMT_NONE) {
            continue;
        }
        while (syntax_next(&part) && part.kind == SYNTAX_SKIPPED) {
        }
        struct cell cell = argument.kind == SYNTAX_ERROR
                               ? (struct cell){.is_known = true, .failed = true}
                               : evaluate_shared(e, &part, origin_of(e, part.span));
        e->saved_cells.items[given + parameter - scope.first_variable] = cell;
    }
}

/* Gives the time within the child. */
static union value read_clauses(struct expander *e, struct syntax clause, struct scope scope,
                                size_t given, struct use *use) {
    union value time = e->time;
    while (syntax_next(&clause)) {
        struct syntax value = clause.kind == SYNTAX_TIME ? syntax_first(&clause) : clause;
        union value shifted;
        if (clause.kind == SYNTAX_ARGUMENTS) {
            evaluate_arguments(e, &clause, scope, given);
        } else if (clause.kind == SYNTAX_TIME && evaluate_finite(e, &value, &shifted)) {
            time = shifted;
            use->has_own_time = true;
        }
    }
    return time;
}

/* A default is evaluated within the group, after the parameters before it. */
static void bind_parameters(struct expander *e, struct scope scope, size_t given) {
    for (uint32_t i = 0; i < scope.parameter_count; i++) {
        const struct variable *parameter = &e->program->variables.items[scope.first_variable + i];
        struct cell cell = e->saved_cells.items[given + i];
        if (!cell.is_known) {
            cell = evaluate_shared(e, &parameter->value, origin_of(e, parameter->name));
        }
        cell_set(e, scope.first_variable + i, cell);
        HEAP_PUSH(&e->c->heap, &e->arguments, cell.failed ? FAILED_ARGUMENT : cell.value);
    }
}

struct use form_enter(struct expander *e, uint32_t definition, const struct syntax *clause) {
    struct scope scope = scope_of(e, definition);
    struct use use = {definition, .outer_time = e->time, .outer_module = e->module};
    size_t given = e->saved_cells.count;
    for (uint32_t i = 0; i < scope.parameter_count; i++) {
        HEAP_PUSH(&e->c->heap, &e->saved_cells, (struct cell){0});
    }
    union value time = clause == NULL ? e->time : read_clauses(e, *clause, scope, given, &use);
    bool outer_uses_time = e->uses_time;
    e->time = use.time = time;
    use.first_argument = e->arguments.count;
    e->module = definition_of(e, definition)->module;
    scope_push(e, definition_of(e, definition)->scope);
    bind_parameters(e, scope, given);
    use.outer_uses_time = use.has_own_time ? outer_uses_time : e->uses_time;
    e->uses_time = false;
    return use;
}

void form_leave(struct expander *e, const struct use *use) {
    scope_pop(e, definition_of(e, use->definition)->scope);
    e->saved_cells.count -= scope_of(e, use->definition).parameter_count;
    e->uses_time = use->outer_uses_time || (e->uses_time && !use->has_own_time);
    e->arguments.count = use->first_argument;
    e->time = use->outer_time;
    e->module = use->outer_module;
}

/* ---- Remembering ---- */

static bool has_one_meaning(const struct expander *e, uint32_t definition) {
    return definition_of(e, definition)->outer == FMT_NONE &&
           scope_of(e, definition).parameter_count == 0;
}

static struct memo_key key_of(const struct expander *e, const struct use *use) {
    uint32_t outer = definition_of(e, use->definition)->outer;
    return (struct memo_key){use->definition, outer == FMT_NONE ? 0 : e->activations[outer],
                             use->time, e->arguments.items + use->first_argument,
                             scope_of(e, use->definition).parameter_count};
}

static bool has_plain_record(const struct expander *e, const struct definition_state *state) {
    return state->plain_record != FMT_NONE && (!state->uses_time || e->time.bits == e->code.t.bits);
}

uint32_t form_find_plain(struct expander *e, uint32_t definition, const struct syntax *child) {
    const struct definition_state *state = &e->definitions[definition];
    if (!has_plain_record(e, state) ||
        syntax_is_followed_by(child, SYNTAX_ARGUMENTS, SYNTAX_TIME)) {
        return FMT_NONE;
    }
    e->uses_time |= state->uses_time;
    return state->plain_record;
}

uint32_t form_find(struct expander *e, const struct use *use) {
    const struct definition_state *state = &e->definitions[use->definition];
    if (has_plain_record(e, state)) {
        e->uses_time = state->uses_time;
        return state->plain_record;
    }
    const struct memo_result *found = state->is_begun ? memo_find(&e->forms, key_of(e, use)) : NULL;
    e->uses_time = found != NULL && found->uses_time;
    return found == NULL ? FMT_NONE : found->record;
}

bool form_begin(struct expander *e, const struct use *use) {
    bool is_first = !e->definitions[use->definition].is_begun;
    e->definitions[use->definition].is_begun = true;
    return is_first;
}

void form_remember(struct expander *e, const struct use *use, uint32_t record) {
    struct definition_state *state = &e->definitions[use->definition];
    if (has_one_meaning(e, use->definition) && (!e->uses_time || e->time.bits == e->code.t.bits)) {
        state->plain_record = record;
        state->uses_time = e->uses_time;
    } else {
        memo_add(&e->c->heap, &e->forms, key_of(e, use),
                 (struct memo_result){.record = record, .uses_time = e->uses_time});
    }
}
