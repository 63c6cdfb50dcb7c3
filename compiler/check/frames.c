/* Evaluates the scene at each frame to be checked, to find values that stop being finite. Only a
 * value that the frame uses counts: not one in a branch that is not chosen then. */
#include "compiler/check/check.h"
#include "compiler/graph/evaluate.h"
#include "format/limits.h"
#include "format/tables.h"

enum {
    DEFAULT_FRAMES = 100
};

enum node_use {
    NEVER_PLACED, /* the root, or a node that is there only to be checked */
    NOT_CHOSEN,
    CHOSEN
};

struct trial {
    struct heap *heap;
    const struct graph *graph;
    struct findings *findings;
    int64_t t;
    double *results; /* for each expression */
    uint8_t *uses;   /* for each node: enum node_use */
};

static void note_frame(const struct trial *trial, struct bad_frame **frames, size_t count,
                       size_t item, double value) {
    if (*frames == NULL) {
        *frames = heap_filled(trial->heap, count, sizeof **frames, 0);
    }
    if (!(*frames)[item].is_found) {
        (*frames)[item] = (struct bad_frame){true, trial->t, value};
    }
}

static double number_of(const struct trial *trial, union value value) {
    return value_is_expression(value) ? trial->results[value_expression(value)] : value.number;
}

static void check_tuple(const struct trial *trial, graph_tuple tuple, size_t count) {
    for (size_t i = 0; tuple != FMT_NONE && i < count; i++) {
        union value value = graph_values(trial->graph, tuple)[i];
        if (!isfinite(number_of(trial, value)) && value_is_expression(value)) {
            note_frame(trial, &trial->findings->not_finite, trial->graph->expressions.count,
                       value_expression(value), number_of(trial, value));
        }
    }
}

/* A constant axis of zero is an error already. */
static bool has_moving_axis(const struct graph *graph, const struct graph_step *step) {
    double constants[3];
    return step->kind == FMT_STEP_ROTATE &&
           !graph_constants(graph, graph_values(graph, step->arguments) + 1, 3, constants);
}

static void check_step(const struct trial *trial, uint32_t number) {
    const struct graph_step *step = &trial->graph->steps.items[number];
    const union value *axis = graph_values(trial->graph, step->arguments) + 1;
    check_tuple(trial, step->arguments, fmt_step_arguments[step->kind]);
    if (has_moving_axis(trial->graph, step) && number_of(trial, axis[0]) == 0 &&
        number_of(trial, axis[1]) == 0 && number_of(trial, axis[2]) == 0) {
        note_frame(trial, &trial->findings->zero_axes, trial->graph->steps.count, number, 0);
    }
}

static void check_instance(const struct trial *trial, uint32_t number) {
    const struct graph *graph = trial->graph;
    const struct graph_instance *instance = &graph->instances.items[number];
    check_tuple(trial, instance->lod, 1);
    if (instance->is_chosen_by_t && !(number_of(trial, *graph_values(graph, instance->lod)) >= 1)) {
        return;
    }
    trial->uses[instance->child] = CHOSEN;
    check_tuple(trial, instance->color, 3);
    check_tuple(trial, graph_opacity(graph, number), 1);
    for (uint32_t i = instance->first_step; i < graph_steps_end(graph, number); i++) {
        check_step(trial, i);
    }
}

static void check_node(const struct trial *trial, const struct graph_node *node) {
    const struct graph *graph = trial->graph;
    check_tuple(trial, node->parameters, fmt_node_parameters[node->kind]);
    check_tuple(trial, node->offset, 1);
    if (node->material != FMT_NONE) {
        check_tuple(trial, graph->materials.items[node->material].extension.reflectance, 1);
        check_tuple(trial, graph->materials.items[node->material].color, 3);
        check_tuple(trial, graph->materials.items[node->material].parameters,
                    FMT_MATERIAL_PARAMETERS);
    }
    for (uint32_t i = graph_first_instance(node); i != FMT_NONE;
         i = graph->instances.items[i].next) {
        check_instance(trial, i);
    }
}

static bool is_broken(const struct trial *trial, const struct graph_requirement *requirement) {
    double value = trial->results[requirement->expression];
    return (!isfinite(value) || (requirement->is_size && value < -GRAPH_SIZE_TOLERANCE)) &&
           number_of(trial, requirement->guard) != 0;
}

static void check_requirement(const struct trial *trial,
                              const struct graph_requirement *requirement) {
    double value = trial->results[requirement->expression];
    if (trial->uses[requirement->node] != NOT_CHOSEN && is_broken(trial, requirement)) {
        note_frame(trial,
                   isfinite(value) ? &trial->findings->negative : &trial->findings->not_finite,
                   trial->graph->expressions.count, requirement->expression, value);
    }
}

/* Parents come after their children, so going backwards meets each use before its node. */
static void check_uses(const struct trial *trial) {
    const struct graph *graph = trial->graph;
    for (size_t i = 0; i < graph->instances.count; i++) {
        trial->uses[graph->instances.items[i].child] = NOT_CHOSEN;
    }
    for (size_t i = graph->nodes.count; i-- > 0;) {
        if (trial->uses[i] != NOT_CHOSEN || i == graph->root) {
            check_node(trial, &graph->nodes.items[i]);
        }
    }
    for (size_t i = 0; i < graph->requirements.count; i++) {
        check_requirement(trial, &graph->requirements.items[i]);
    }
}

static void check_frame(const struct trial *trial, bool has_moving_axes) {
    bool is_suspect = has_moving_axes;
    graph_evaluate_from(trial->heap, trial->graph, 0,
                        &(struct graph_frame){(double)trial->t, trial->results}, 1);
    for (uint32_t i = 0; i < trial->graph->expressions.count; i++) {
        is_suspect |= !isfinite(trial->results[i]);
    }
    for (size_t i = 0; !is_suspect && i < trial->graph->requirements.count; i++) {
        is_suspect = is_broken(trial, &trial->graph->requirements.items[i]);
    }
    if (is_suspect) {
        check_uses(trial);
    }
}

struct frame_sample {
    int64_t first, last;
    int64_t count; /* spread evenly from the first to the last */
};

static struct frame_sample frames_to_check(const struct compile_options *options,
                                           const struct graph *graph) {
    const struct fmt_settings *settings = &graph->settings;
    if (options->frame_count > 0 || !options->checks_frames) {
        return (struct frame_sample){options->first_frame,
                                     options->first_frame + options->frame_count - 1,
                                     options->frame_count};
    }
    if (!graph->has_settings || (settings->flags & FMT_SETTINGS_FRAMES) == 0) {
        return (struct frame_sample){0, DEFAULT_FRAMES - 1, DEFAULT_FRAMES};
    }
    int64_t count = (int64_t)settings->last_frame - settings->first_frame + 1;
    return (struct frame_sample){settings->first_frame, settings->last_frame,
                                 count < LIMIT_CHECKED_FRAMES ? count : LIMIT_CHECKED_FRAMES};
}

void check_frames(struct compilation *c, const struct graph *graph, struct findings *findings) {
    struct frame_sample frames = frames_to_check(c->options, graph);
    if (frames.count == 0 || graph->expressions.count <= 1) { /* t itself is always there */
        return;
    }
    struct trial trial = {&c->heap, graph, findings,
                          .results = heap_resize(&c->heap, NULL,
                                                 graph->expressions.count + GRAPH_SPARE_RESULTS,
                                                 sizeof(double)),
                          .uses = heap_filled(&c->heap, graph->nodes.count, 1, NEVER_PLACED)};
    bool has_moving_axes = false;
    for (size_t i = 0; i < graph->steps.count; i++) {
        has_moving_axes |= has_moving_axis(graph, &graph->steps.items[i]);
    }
    double stride =
        frames.count == 1 ? 0 : (double)(frames.last - frames.first) / (double)(frames.count - 1);
    for (int64_t i = 0; i < frames.count; i++) {
        trial.t = frames.first + llround((double)i * stride);
        check_frame(&trial, has_moving_axes);
    }
    heap_free(trial.results);
    heap_free(trial.uses);
}
