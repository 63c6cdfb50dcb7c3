/* What encloses a node, in its own frame. */
#ifndef RUNTIME_POSE_BOUNDS_H
#define RUNTIME_POSE_BOUNDS_H

#include "runtime/math/matrix.h"

/* Empty when min > max. */
struct box {
    vec3 min, max;
};

/* The overlap of a box and a sphere with one centre. A box alone swells under nested rotation, and
 * a sphere alone does not shrink with a flat thing that is scaled only in its own plane. */
struct hull {
    vec3 center;
    vec3 half;     /* half the box's size */
    double radius; /* infinite when nothing is known, and then the rest means nothing */
};

static inline struct box box_empty(void) {
    return (struct box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool box_is_empty(const struct box *box) {
    return !(box->min.x <= box->max.x);
}

static inline struct box box_around(vec3 center, vec3 half) {
    return (struct box){vec3_sub(center, half), vec3_add(center, half)};
}

static inline vec3 box_center(const struct box *box) {
    return vec3_scale(vec3_add(box->min, box->max), 0.5);
}

static inline vec3 box_half(const struct box *box) {
    return vec3_scale(vec3_sub(box->max, box->min), 0.5);
}

/* Bits 0, 1 and 2 of `corner` choose the greater x, y and z. */
static inline vec3 box_corner(const struct box *box, unsigned corner) {
    return (vec3){corner & 1 ? box->max.x : box->min.x, corner & 2 ? box->max.y : box->min.y,
                  corner & 4 ? box->max.z : box->min.z};
}

static inline void box_add_point(struct box *box, vec3 point) {
    box->min = vec3_min(point, box->min);
    box->max = vec3_max(point, box->max);
}

static inline void box_add_box(struct box *box, const struct box *other) {
    box->min = vec3_min(other->min, box->min);
    box->max = vec3_max(other->max, box->max);
}

/* The box round a box's transformed corners. False if w ≤ 0 at one, or it is not finite. */
bool box_transform(const struct box *box, const mat4 *m, struct box *image);

static inline struct hull hull_unbounded(void) {
    return (struct hull){.radius = INFINITY};
}

static inline bool hull_is_bounded(const struct hull *hull) {
    return hull->radius < INFINITY;
}

static inline struct hull hull_of_box(const struct box *box) {
    return (struct hull){box_center(box), box_half(box), vec3_length(box_half(box))};
}

/* `direction` without its parts along the axes on which the hull has no thickness. */
static inline vec3 hull_flatten(const struct hull *hull, vec3 direction) {
    return (vec3){hull->half.x > 0 ? direction.x : 0, hull->half.y > 0 ? direction.y : 0,
                  hull->half.z > 0 ? direction.z : 0};
}

/* The most that direction·p can differ from direction·center, for p in a bounded hull. */
static inline double hull_reach(const struct hull *hull, vec3 direction) {
    return min_of(vec3_dot(vec3_abs(direction), hull->half),
                  hull->radius * vec3_length(hull_flatten(hull, direction)));
}

/* A hull round the transformed hull. */
struct hull hull_transform(const struct hull *hull, const mat4 *m);

#endif
