/* The box round some points, with its sides along the axes. */
#ifndef COMPILER_MESH_EXTENT_H
#define COMPILER_MESH_EXTENT_H

#include "runtime/math/vector.h"

struct extent {
    vec3 low, high;
};

#define EXTENT_EMPTY \
    ((struct extent){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool extent_is_empty(struct extent extent) {
    return extent.low.x > extent.high.x;
}

static inline void extent_add(struct extent *extent, vec3 point) {
    extent->low = vec3_min(extent->low, point);
    extent->high = vec3_max(extent->high, point);
}

static inline struct extent extent_join(struct extent a, struct extent b) {
    return (struct extent){vec3_min(a.low, b.low), vec3_max(a.high, b.high)};
}

/* Zero for an empty one. */
static inline vec3 extent_middle(struct extent extent) {
    return extent_is_empty(extent) ? (vec3){0} : vec3_scale(vec3_add(extent.low, extent.high), 0.5);
}

static inline double extent_longest_side(struct extent extent) {
    vec3 sides = vec3_sub(extent.high, extent.low);
    return max_of(max_of(sides.x, sides.y), max_of(sides.z, 0));
}

/* The origin for a mesh of that extent. One that lies many times its own size away from zero would
 * waste its floats' bits on the distance. */
static inline vec3 extent_origin(struct extent extent) {
    const double far_off = 16;
    vec3 middle = extent_middle(extent);
    bool is_far = vec3_length(middle) > far_off * vec3_length(vec3_sub(extent.high, extent.low));
    return is_far ? middle : (vec3){0};
}

#endif
