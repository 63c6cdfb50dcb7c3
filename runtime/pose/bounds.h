/* What encloses a node, in its own frame. */
#ifndef RUNTIME_POSE_BOUNDS_H
#define RUNTIME_POSE_BOUNDS_H

#include "runtime/math/matrix.h"

#include <float.h>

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

/* A hull in single precision. */
struct compact_hull {
    float center[3];
    float half[3];
    float radius;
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
bool box_project(const struct box *box, const mat4 *m, struct box *image);

/* The same, and quicker for an affine matrix. */
static inline bool box_transform(const struct box *box, const mat4 *m, struct box *image) {
    if (!mat4_is_affine(m)) {
        return box_project(box, m, image);
    }
    vec3 half = box_half(box);
    *image = box_around(vec4_xyz(mat4_apply(m, box_center(box))),
                        (vec3){vec3_dot(vec3_abs(vec4_xyz(m->row[0])), half),
                               vec3_dot(vec3_abs(vec4_xyz(m->row[1])), half),
                               vec3_dot(vec3_abs(vec4_xyz(m->row[2])), half)});
    return vec3_is_finite(vec3_sub(image->max, image->min));
}

static inline struct hull hull_unbounded(void) {
    return (struct hull){.radius = INFINITY};
}

static inline bool hull_is_bounded(const struct hull *hull) {
    return hull->radius < INFINITY;
}

static inline struct hull hull_of_box(const struct box *box) {
    return (struct hull){box_center(box), box_half(box), vec3_length(box_half(box))};
}

/* It grows by more than rounding to floats can lose. One too large for them becomes unbounded. */
static inline struct compact_hull hull_compact(const struct hull *hull) {
    vec3 center = hull->center;
    double scale = hull->radius + fabs(center.x) + fabs(center.y) + fabs(center.z);
    if (!(scale < FLT_MAX / 2)) {
        return (struct compact_hull){.half = {INFINITY, INFINITY, INFINITY}, .radius = INFINITY};
    }
    double spare = 2 * FLT_EPSILON * scale + FLT_MIN;
    return (struct compact_hull){{(float)center.x, (float)center.y, (float)center.z},
                                 {(float)(hull->half.x + spare), (float)(hull->half.y + spare),
                                  (float)(hull->half.z + spare)},
                                 (float)(hull->radius + spare)};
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

/* Two bounds on |m·p| for p in the hull, both from the products of m's columns: one by the box's
 * corners, and one by the sphere, with Gershgorin's bound on the largest scale in m. */
static inline double hull_radius_after(const struct hull *hull, const mat4 *m) {
    vec3 a = hull_flatten(hull, vec4_xyz(m->row[0]));
    vec3 b = hull_flatten(hull, vec4_xyz(m->row[1]));
    vec3 c = hull_flatten(hull, vec4_xyz(m->row[2]));
    vec3 x = {a.x, b.x, c.x};
    vec3 y = {a.y, b.y, c.y};
    vec3 z = {a.z, b.z, c.z};
    double xx = vec3_dot(x, x);
    double yy = vec3_dot(y, y);
    double zz = vec3_dot(z, z);
    double xy = fabs(vec3_dot(x, y));
    double xz = fabs(vec3_dot(x, z));
    double yz = fabs(vec3_dot(y, z));
    vec3 h = hull->half;
    double by_box = xx * h.x * h.x + yy * h.y * h.y + zz * h.z * h.z +
                    2 * (xy * h.x * h.y + xz * h.x * h.z + yz * h.y * h.z);
    double most_scale_squared = max_of(xx + xy + xz, max_of(xy + yy + yz, xz + yz + zz));
    return sqrt(min_of(most_scale_squared * hull->radius * hull->radius, by_box));
}

/* A hull round the transformed hull. */
struct hull hull_project(const struct hull *hull, const mat4 *m);

/* The same, and tighter for an affine matrix. */
static inline struct hull hull_transform(const struct hull *hull, const mat4 *m) {
    if (!hull_is_bounded(hull) || !mat4_is_affine(m)) {
        return hull_project(hull, m);
    }
    struct hull image = {.center = vec4_xyz(mat4_apply(m, hull->center)),
                         .half = {hull_reach(hull, vec4_xyz(m->row[0])),
                                  hull_reach(hull, vec4_xyz(m->row[1])),
                                  hull_reach(hull, vec4_xyz(m->row[2]))},
                         .radius = hull_radius_after(hull, m)};
    return vec3_is_finite(vec3_add(image.center, image.half)) ? image : hull_unbounded();
}

#endif
