/* A line's shaft and head, once its points are settled. */
#ifndef COMPILER_SHAPES_STROKE_H
#define COMPILER_SHAPES_STROKE_H

#include "compiler/shapes/figure.h"

struct stroke {
    struct vector *points; /* one or more; no two neighbours are equal */
    union value *is_drawn; /* for each: its joint, and the segment that leads to it */
    size_t count;
    union value is_shown; /* any of it */
    union value radius;
    bool has_head; /* whose base is at the last point */
    struct vector tip;
    union value head_radius;
};

/* One mesh for a stroke in the plane whose values are all numbers. */
uint32_t stroke_geometry(struct shape_builder *b, struct stroke *stroke);

#endif
