#include "compiler/shapes/samples.h"

#include "compiler/graph/evaluate.h"
#include "format/tables.h"

/* Unevenly spread, so that they seldom all meet one phase of a cycle. */
static double frame_of(const struct graph *graph, int sample) {
    static const double shares[SAMPLE_COUNT] = {0, 0.13, 0.38, 0.71, 1};
    const struct fmt_settings *settings = &graph->settings;
    bool has_frames = graph->has_settings && (settings->flags & FMT_SETTINGS_FRAMES) != 0;
    double first = has_frames ? settings->first_frame : 0;
    double last = has_frames ? settings->last_frame : DEFAULT_FRAME_COUNT - 1;
    return round(first + shares[sample] * (last - first));
}

void samples_update(struct heap *heap, struct samples *samples, const struct graph *graph) {
    size_t first = samples->results[0].count;
    struct graph_frame frames[SAMPLE_COUNT];
    for (int sample = 0; sample < SAMPLE_COUNT; sample++) {
        HEAP_RESERVE(heap, &samples->results[sample],
                     graph->expressions.count - first + GRAPH_SPARE_RESULTS);
        samples->results[sample].count = graph->expressions.count;
        frames[sample] =
            (struct graph_frame){frame_of(graph, sample), samples->results[sample].items};
    }
    graph_evaluate_from(heap, graph, (uint32_t)first, frames, SAMPLE_COUNT);
}
