/* Symmetric 3×3 matrices: the second moments of a distribution of directions. */
#ifndef PLAYER_RENDER_PREFILTER_TENSOR_H
#define PLAYER_RENDER_PREFILTER_TENSOR_H

#include "runtime/math/vector.h"

typedef struct {
    vec3 diagonal;
    vec3 off; /* yz, zx and xy */
} tensor;

/* d·dᵀ */
static inline tensor tensor_of(vec3 d) {
    return (tensor){{d.x * d.x, d.y * d.y, d.z * d.z}, {d.y * d.z, d.z * d.x, d.x * d.y}};
}

static inline tensor tensor_scale(const tensor *s, double factor) {
    return (tensor){vec3_scale(s->diagonal, factor), vec3_scale(s->off, factor)};
}

/* a + factor·b */
static inline tensor tensor_add_scaled(const tensor *a, double factor, const tensor *b) {
    return (tensor){vec3_add_scaled(a->diagonal, factor, b->diagonal),
                    vec3_add_scaled(a->off, factor, b->off)};
}

static inline double tensor_trace(const tensor *s) {
    return s->diagonal.x + s->diagonal.y + s->diagonal.z;
}

/* s·d */
static inline vec3 tensor_apply(const tensor *s, vec3 d) {
    return (vec3){s->diagonal.x * d.x + s->off.z * d.y + s->off.y * d.z,
                  s->off.z * d.x + s->diagonal.y * d.y + s->off.x * d.z,
                  s->off.y * d.x + s->off.x * d.y + s->diagonal.z * d.z};
}

/* dᵀ·s·d, which only rounding could make negative. */
static inline double tensor_along(const tensor *s, vec3 d) {
    return max_of(vec3_dot(d, tensor_apply(s, d)), 0);
}

/* m·s·mᵀ, given m's rows. */
static inline tensor tensor_transform(const tensor *s, const vec3 m[3]) {
    vec3 x = tensor_apply(s, m[0]);
    vec3 y = tensor_apply(s, m[1]);
    vec3 z = tensor_apply(s, m[2]);
    return (tensor){{vec3_dot(m[0], x), vec3_dot(m[1], y), vec3_dot(m[2], z)},
                    {vec3_dot(m[1], z), vec3_dot(m[2], x), vec3_dot(m[0], y)}};
}

#endif
