/* The values of expressions at a few frames, by which a shape that moves is cut and measured. */
#ifndef COMPILER_SHAPES_SAMPLES_H
#define COMPILER_SHAPES_SAMPLES_H

#include "compiler/graph/arithmetic.h"

enum {
    SAMPLE_COUNT = 5 /* sample 0 is the scene's first frame */
};

/* A zeroed one is ready. */
struct samples {
    ARRAY(double) results[SAMPLE_COUNT];
};

/* Evaluates the expressions that the graph has gained. Call it before asking for their values. */
void samples_update(struct heap *heap, struct samples *samples, const struct graph *graph);

static inline double sample_number(const struct samples *samples, int sample, union value value) {
    return value_is_expression(value) ? samples->results[sample].items[value_expression(value)]
                                      : value.number;
}

static inline vec3 sample_vector(const struct samples *samples, int sample, struct vector v) {
    return (vec3){sample_number(samples, sample, v.x), sample_number(samples, sample, v.y),
                  sample_number(samples, sample, v.z)};
}

#endif
