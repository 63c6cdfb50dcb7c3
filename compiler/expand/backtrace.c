/* Explains how the expansion came to a piece of text: the calls, the rounds and the instances that
 * led there, from the innermost out. */
#include "compiler/expand/expander.h"

#include <inttypes.h>

enum {
    STEPS_AT_EACH_END = 3, /* that are shown of a long trace */
    VALUES_SHOWN = 8
};

struct trace {
    struct expander *e;
    size_t length; /* 0 while the steps are only being counted */
    size_t step;
};

/* Counts a step. True if it is to be shown. */
static bool next_step(struct trace *trace) {
    size_t step = trace->step++;
    bool is_long = trace->length > 2 * STEPS_AT_EACH_END + 1;
    if (is_long && step == STEPS_AT_EACH_END) {
        diagnose_hint(trace->e->c, "%zu more steps are not shown",
                      trace->length - 2 * (size_t)STEPS_AT_EACH_END);
    }
    return trace->length > 0 &&
           (!is_long || step < STEPS_AT_EACH_END || step >= trace->length - STEPS_AT_EACH_END);
}

static const char *append_value(struct heap *heap, const char *list, const char *name,
                                union value value) {
    const char *joint = *list == '\0' ? " with " : ", ";
    return value_is_expression(value)
               ? heap_format(heap, "%s%s%s depending on t", list, joint, name)
               : heap_format(heap, "%s%s%s = %.15g", list, joint, name, value.number);
}

/* " with a = 1, b depending on t", or nothing. */
static const char *list_values(const struct expander *e, uint32_t scope,
                               const union value *values) {
    const struct scope *variables =
        scope == FMT_NONE ? &(struct scope){0} : &e->program->scopes.items[scope];
    const char *list = "";
    for (uint32_t i = 0; i < variables->parameter_count && i < VALUES_SHOWN; i++) {
        struct span name = e->program->variables.items[variables->first_variable + i].name;
        list = append_value(&e->c->heap, list, QUOTE(name), values[i]);
    }
    return variables->parameter_count > VALUES_SHOWN ? heap_format(&e->c->heap, "%s, ...", list)
                                                     : list;
}

static void trace_calls(struct trace *trace) {
    struct expander *e = trace->e;
    for (size_t i = e->calls.count; i-- > 0;) {
        const struct call_frame *call = &e->calls.items[i];
        const struct variable *function = &e->program->variables.items[call->function];
        if (next_step(trace)) {
            diagnose_note(
                e->c, call->span, "in '%s', called here%s", QUOTE(function->name),
                list_values(e, function->arguments, e->arguments.items + call->first_argument));
        }
    }
}

/* True if what lies further out has a bearing on the form, as it has not on a named definition that
 * takes no arguments at the scene's own time. `placer` is NULL for the root. */
static bool trace_use(struct trace *trace, const struct use *use, const struct frame *placer) {
    struct expander *e = trace->e;
    const struct definition *definition = definition_of(e, use->definition);
    bool has_arguments = definition->scope != FMT_NONE &&
                         e->program->scopes.items[definition->scope].parameter_count > 0;
    bool matters = has_arguments || use->time.bits != e->code.t.bits;
    if ((has_arguments || (matters && (use->has_own_time || !definition->is_inline))) &&
        next_step(trace)) {
        const char *values =
            list_values(e, definition->scope, e->arguments.items + use->first_argument);
        if (use->has_own_time && !value_is_expression(use->time)) {
            values = append_value(&e->c->heap, values, "t", use->time);
        }
        diagnose_note(e->c, placer == NULL ? definition->name : placer->item.span, "in '%s'%s%s%s",
                      QUOTE(definition->name), placer == NULL ? "" : ", placed here", values,
                      use->has_own_time && value_is_expression(use->time) ? ", at a time of its own"
                                                                          : "");
    }
    return matters || definition->is_inline;
}

static void trace_round(struct trace *trace, const struct frame *frame) {
    if (frame->list.kind == SYNTAX_FOR && next_step(trace)) {
        diagnose_note(trace->e->c, frame->loop.head, "in the round with %s = %" PRId64,
                      QUOTE(syntax_first(&frame->list).span), frame->loop.counter);
    }
}

/* As trace_use, after what is under way within a shape. */
static bool trace_leaf(struct trace *trace) {
    struct expander *e = trace->e;
    if (e->patch_coordinates != NULL && next_step(trace)) {
        const char *u = append_value(&e->c->heap, "", "u", e->patch_coordinates[0]);
        diagnose_hint(e->c, "at the vertex%s",
                      append_value(&e->c->heap, u, "v", e->patch_coordinates[1]));
    }
    for (size_t i = e->frames.count; i-- > e->leaf_frames;) {
        trace_round(trace, &e->frames.items[i]);
    }
    return trace_use(trace, e->leaf,
                     e->leaf_frames == 0 ? NULL : &e->frames.items[e->leaf_frames - 1]);
}

static void trace_all(struct trace *trace) {
    struct expander *e = trace->e;
    trace_calls(trace);
    bool goes_on = e->leaf == NULL || trace_leaf(trace);
    for (size_t i = e->leaf == NULL ? e->frames.count : e->leaf_frames; goes_on && i-- > 0;) {
        const struct frame *frame = &e->frames.items[i];
        if (frame->list.kind == SYNTAX_GROUP) {
            goes_on = trace_use(trace, &frame->group.use, i == 0 ? NULL : frame - 1);
        }
        trace_round(trace, frame);
    }
}

void add_backtrace(void *expander) {
    struct trace count = {expander, 0, 0};
    trace_all(&count);
    trace_all(&(struct trace){expander, count.step, 0});
}
