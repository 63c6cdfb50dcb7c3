/* Evaluates the scene at each frame to be checked, to find values that stop being finite. */
#include "compiler/check/check.h"

struct trial {
    struct heap *heap;
    const struct graph *graph;
    struct findings *findings;
    int64_t t;
    double *results; /* for each expression */
};

static void note_frame(const struct trial *trial, int64_t **frames, size_t count, size_t item) {
    if (*frames == NULL) {
        *frames = heap_resize(trial->heap, NULL, count, sizeof **frames);
        for (size_t i = 0; i < count; i++) {
            (*frames)[i] = FINDING_NEVER;
        }
    }
    if ((*frames)[item] == FINDING_NEVER) {
        (*frames)[item] = trial->t;
    }
}

static void check_expressions(const struct trial *trial) {
    const struct graph *graph = trial->graph;
    for (size_t i = 0; i < graph->expressions.count; i++) {
        trial->results[i] = graph_evaluate(graph, &graph->expressions.items[i], (double)trial->t);
        if (!isfinite(trial->results[i])) {
            note_frame(trial, &trial->findings->not_finite_at, graph->expressions.count, i);
        }
    }
}

static bool is_zero(const struct trial *trial, union value value) {
    return (value_is_expression(value) ? trial->results[value_expression(value)] : value.number) ==
           0;
}

/* A constant axis of zero is an error already. */
static void check_axes(const struct trial *trial) {
    const struct graph *graph = trial->graph;
    for (size_t i = 0; i < graph->steps.count; i++) {
        const union value *axis = graph_values(graph, graph->steps.items[i].arguments) + 1;
        double constants[3];
        if (graph->steps.items[i].kind == FMT_STEP_ROTATE && is_zero(trial, axis[0]) &&
            is_zero(trial, axis[1]) && is_zero(trial, axis[2]) &&
            !graph_constants(graph, axis, 3, constants)) {
            note_frame(trial, &trial->findings->zero_axis_at, graph->steps.count, i);
        }
    }
}

void check_frames(struct compilation *c, const struct graph *graph, struct findings *findings) {
    if (c->options->frame_count == 0 || graph->expressions.count == 0) {
        return;
    }
    struct trial trial = {
        &c->heap, graph, findings,
        .results = heap_resize(&c->heap, NULL, graph->expressions.count, sizeof(double))};
    for (int64_t frame = 0; frame < c->options->frame_count; frame++) {
        trial.t = c->options->first_frame + frame;
        check_expressions(&trial);
        check_axes(&trial);
    }
    heap_free(trial.results);
}
