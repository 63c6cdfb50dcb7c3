/* Checks that need the whole graph. */
#ifndef COMPILER_CHECK_CHECK_H
#define COMPILER_CHECK_CHECK_H

#include "compiler/compilation.h"
#include "compiler/graph/graph.h"

/* The first frame at which something is wrong. */
struct bad_frame {
    bool is_found;
    int64_t t;
    double value;
};

/* Faults in parts of the graph. The graph keeps no spans, which would double its size, so these are
 * reported by expanding the scene once more. Each array is NULL while it would hold nothing. */
struct findings {
    struct bad_frame *not_finite; /* for each expression */
    struct bad_frame *negative;   /* for each expression that is a size */
    struct bad_frame *zero_axes;  /* for each step */
    bool *overflows;              /* for each instance */
    bool squashed_flat;           /* a flat scene has a scale of 0 along one of its axes */
};

static inline bool findings_are_empty(const struct findings *findings) {
    return findings->not_finite == NULL && findings->negative == NULL &&
           findings->zero_axes == NULL && findings->overflows == NULL && !findings->squashed_flat;
}

/* Reports what is wrong with the scene as a whole, and gives the findings about its parts. */
struct findings check_graph(struct compilation *c, const struct graph *graph);

/* Its parts, which each add to the findings. */
void check_frames(struct compilation *c, const struct graph *graph, struct findings *findings);
void check_overflow(struct heap *heap, const struct graph *graph, struct findings *findings);

#endif
