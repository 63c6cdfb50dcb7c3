/* Row-major 4×4 matrices that act on column vectors. */
#ifndef RUNTIME_MATH_MATRIX_H
#define RUNTIME_MATH_MATRIX_H

#include "runtime/math/vector.h"

typedef struct {
    vec4 row[4];
} mat4;

static inline mat4 mat4_identity(void) {
    return (mat4){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
}

static inline mat4 mat4_translation(vec3 by) {
    return (mat4){{{1, 0, 0, by.x}, {0, 1, 0, by.y}, {0, 0, 1, by.z}, {0, 0, 0, 1}}};
}

static inline bool mat4_is_affine(const mat4 *m) {
    return m->row[3].x == 0 && m->row[3].y == 0 && m->row[3].z == 0 && m->row[3].w == 1;
}

/* row·m, where m is the affine matrix with these top three rows. */
static inline vec4 vec4_times_affine(vec4 row, const vec4 m[3]) {
    vec4 sum = vec4_scale(m[0], row.x);
    sum = vec4_add_scaled(sum, row.y, m[1]);
    sum = vec4_add_scaled(sum, row.z, m[2]);
    sum.w += row.w;
    return sum;
}

/* row·m: a plane of m's outer frame, expressed in its inner one. */
static inline vec4 vec4_times(vec4 row, const mat4 *m) {
    vec4 sum = vec4_scale(m->row[0], row.x);
    sum = vec4_add_scaled(sum, row.y, m->row[1]);
    sum = vec4_add_scaled(sum, row.z, m->row[2]);
    return vec4_add_scaled(sum, row.w, m->row[3]);
}

/* a·b, in which b acts first. */
static inline mat4 mat4_mul(const mat4 *a, const mat4 *b) {
    return (mat4){{vec4_times(a->row[0], b), vec4_times(a->row[1], b), vec4_times(a->row[2], b),
                   vec4_times(a->row[3], b)}};
}

/* m·(p, 1) */
static inline vec4 mat4_apply(const mat4 *m, vec3 p) {
    return (vec4){vec4_at(m->row[0], p), vec4_at(m->row[1], p), vec4_at(m->row[2], p),
                  vec4_at(m->row[3], p)};
}

/* m·(p, 1), divided by its w. */
static inline vec3 mat4_point(const mat4 *m, vec3 p) {
    vec4 image = mat4_apply(m, p);
    return (vec3){image.x / image.w, image.y / image.w, image.z / image.w};
}

/* m·(d, 0), by the top three rows. */
static inline vec3 mat4_direction(const mat4 *m, vec3 d) {
    return (vec3){vec3_dot(vec4_xyz(m->row[0]), d), vec3_dot(vec4_xyz(m->row[1]), d),
                  vec3_dot(vec4_xyz(m->row[2]), d)};
}

/* Where the top three rows put the origin. */
static inline vec3 mat4_origin(const mat4 *m) {
    return (vec3){m->row[0].w, m->row[1].w, m->row[2].w};
}

static inline bool mat4_is_finite(const mat4 *m) {
    /* Zero times anything is zero, except an infinity or a NaN. */
    vec4 zeros = vec4_times((vec4){0, 0, 0, 0}, m);
    return zeros.x + zeros.y + zeros.z + zeros.w == 0;
}

/* The affine matrix with these columns. */
mat4 mat4_from_axes(vec3 x, vec3 y, vec3 z, vec3 origin);

/* A right-handed turn about `axis`, of any length. A zero axis gives NaNs. */
mat4 mat4_rotation(double degrees, vec3 axis);

/* Inverts the top three rows as an affine matrix. False if they are singular or not finite. */
bool mat4_invert_affine(const mat4 *m, mat4 *inverse);

#endif
