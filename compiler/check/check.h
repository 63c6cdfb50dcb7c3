/* Checks that need the whole graph. */
#ifndef COMPILER_CHECK_CHECK_H
#define COMPILER_CHECK_CHECK_H

#include "compiler/compilation.h"
#include "compiler/graph/graph.h"

#define FINDING_NEVER INT64_MIN

/* Faults in parts of the graph. The graph keeps no spans, which would double its size, so these are
 * reported by expanding the scene once more. Each array is NULL while it would hold nothing. */
struct findings {
    int64_t *not_finite_at; /* for each expression: the first such frame, or FINDING_NEVER */
    int64_t *zero_axis_at;  /* likewise for each step */
    bool *overflows;        /* for each instance */
    bool squashed_flat;     /* a flat scene has a scale of 0 along one of its axes */
};

static inline bool findings_are_empty(const struct findings *findings) {
    return findings->not_finite_at == NULL && findings->zero_axis_at == NULL &&
           findings->overflows == NULL && !findings->squashed_flat;
}

/* Reports what is wrong with the scene as a whole, and gives the findings about its parts. */
struct findings check_graph(struct compilation *c, const struct graph *graph);

/* Its parts, which each add to the findings. */
void check_frames(struct compilation *c, const struct graph *graph, struct findings *findings);
void check_overflow(struct heap *heap, const struct graph *graph, struct findings *findings);

#endif
