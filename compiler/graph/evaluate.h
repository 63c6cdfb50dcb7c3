/* Evaluates many of the graph's expressions, those of one formula side by side. */
#ifndef COMPILER_GRAPH_EVALUATE_H
#define COMPILER_GRAPH_EVALUATE_H

#include "compiler/graph/graph.h"

enum {
    GRAPH_SPARE_RESULTS = 64 /* as many as the VM runs at once */
};

struct graph_frame {
    double t;
    double *results; /* for each expression, and then the spare ones */
};

/* As graph_evaluate, for each expression from `first` on, and at each frame. */
void graph_evaluate_from(struct heap *heap, const struct graph *graph, uint32_t first,
                         const struct graph_frame *frames, size_t frame_count);

#endif
