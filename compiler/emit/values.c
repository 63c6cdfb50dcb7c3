/* Tuples of numbers, and the steps of an instance. */
#include "compiler/emit/emitter.h"
#include "runtime/math/transform.h"

#include <string.h>

enum {
    FEWEST_MERGED = 2
};

/* Scenes repeat their constants at short range, so remembering a few finds nearly all that a whole
 * index would, in no memory to speak of. */
static uint32_t emit_constants(struct emitter *e, const void *numbers, size_t count) {
    size_t size = count * sizeof(double);
    uint32_t hash = index_hash(numbers, size, 0);
    struct index_slot *recent = &e->recent[hash % RECENT_CONSTANTS];
    if (recent->hash != hash || recent->item + count > e->constants.count ||
        memcmp(e->constants.items + recent->item, numbers, size) != 0) {
        *recent = (struct index_slot){hash, (uint32_t)e->constants.count};
        memcpy(HEAP_EXTEND(e->heap, &e->constants, count), numbers, size);
    }
    return recent->item;
}

static bool is_constant(const union value *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (value_is_expression(values[i])) {
            return false;
        }
    }
    return true;
}

fmt_tuple emit_tuple(struct emitter *e, graph_tuple tuple, size_t count) {
    if (tuple == FMT_NONE) {
        return FMT_NONE;
    }
    const union value *values = graph_values(e->graph, tuple);
    if (is_constant(values, count)) {
        return emit_constants(e, values, count);
    }
    fmt_tuple animated = FMT_ANIMATED | (uint32_t)e->references.count;
    for (size_t i = 0; i < count; i++) {
        HEAP_PUSH(e->heap, &e->references,
                  value_is_expression(values[i]) ? FMT_ANIMATED | value_expression(values[i])
                                                 : emit_constants(e, &values[i], 1));
    }
    return animated;
}

/* Makes one step of the constant ones that a run starts with, and gives how many those were. The
 * player multiplies from the first step on, so this changes no bit of its result. */
static size_t merge_leading_steps(struct emitter *e, const struct graph_step *steps, size_t count) {
    mat4 product = mat4_identity();
    size_t merged = 0;
    for (; merged < count; merged++) {
        const union value *values = graph_values(e->graph, steps[merged].arguments);
        size_t argument_count = fmt_step_arguments[steps[merged].kind];
        if (!is_constant(values, argument_count)) {
            break;
        }
        double arguments[FMT_MAX_TUPLE];
        memcpy(arguments, values, argument_count * sizeof *arguments);
        transform_step(&product, steps[merged].kind, arguments);
    }
    if (merged < FEWEST_MERGED || !mat4_is_finite(&product)) {
        return 0;
    }
    enum fmt_step_kind kind = mat4_is_affine(&product) ? FMT_STEP_AFFINE : FMT_STEP_MATRIX;
    HEAP_PUSH(e->heap, &e->steps,
              (struct fmt_step){kind, emit_constants(e, &product, fmt_step_arguments[kind])});
    return merged;
}

void emit_steps(struct emitter *e, uint32_t instance) {
    const struct graph *graph = e->graph;
    size_t next = graph->instances.items[instance].first_step;
    size_t end = graph_steps_end(graph, instance);
    if (!e->c->options->unoptimized && end - next >= FEWEST_MERGED) {
        next += merge_leading_steps(e, graph->steps.items + next, end - next);
    }
    for (; next < end; next++) {
        const struct graph_step *step = &graph->steps.items[next];
        fmt_tuple arguments = emit_tuple(e, step->arguments, fmt_step_arguments[step->kind]);
        HEAP_PUSH(e->heap, &e->steps, (struct fmt_step){step->kind, arguments});
    }
}
