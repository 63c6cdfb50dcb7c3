/* Four vectors side by side, so that one instruction works on the same coordinate of each. As in
 * lanes.h, the results do not depend on the instructions that a file is compiled for. */
#ifndef RUNTIME_MATH_QUADS_H
#define RUNTIME_MATH_QUADS_H

#include "runtime/math/lanes.h"

enum {
    QUAD = 4
};

/* What a comparison of quads gives: all of a lane's bits, or none. */
typedef int64_t quad_mask __attribute__((vector_size(sizeof(double_quad)), aligned(8)));

typedef struct {
    double_quad x, y, z;
} vec3_quad;

/* NOLINTBEGIN(portability-simd-intrinsics) */

/* A bit for each lane. */
ALWAYS_INLINE unsigned quad_lanes(quad_mask mask) {
#ifdef __AVX2__
    return (unsigned)_mm256_movemask_pd((double_quad)mask);
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

ALWAYS_INLINE double_quad quad_select(quad_mask mask, double_quad yes, double_quad no) {
#ifdef __AVX2__
    return _mm256_blendv_pd(no, yes, (double_quad)mask);
#else
    return (double_quad)(((quad_mask)yes & mask) | ((quad_mask)no & ~mask));
#endif
}

/* Given a NaN, this and the next return `b`. */
ALWAYS_INLINE double_quad quad_min(double_quad a, double_quad b) {
#ifdef __AVX2__
    return _mm256_min_pd(a, b);
#else
    return quad_select(a < b, a, b);
#endif
}

ALWAYS_INLINE double_quad quad_max(double_quad a, double_quad b) {
#ifdef __AVX2__
    return _mm256_max_pd(a, b);
#else
    return quad_select(a > b, a, b);
#endif
}

ALWAYS_INLINE double_quad quad_sqrt(double_quad a) {
#ifdef __AVX2__
    return _mm256_sqrt_pd(a);
#else
    return (double_quad){sqrt(a[0]), sqrt(a[1]), sqrt(a[2]), sqrt(a[3])};
#endif
}

/* NOLINTEND(portability-simd-intrinsics) */

ALWAYS_INLINE double_quad quad_all(double value) {
    return (double_quad){value, value, value, value};
}

/* A bit for each of the first `count` lanes. */
ALWAYS_INLINE unsigned quad_first_lanes(size_t count) {
    return count < QUAD ? (1U << count) - 1 : (1U << QUAD) - 1;
}

ALWAYS_INLINE vec3_quad vec3_quad_all(vec3 a) {
    return (vec3_quad){quad_all(a.x), quad_all(a.y), quad_all(a.z)};
}

ALWAYS_INLINE vec3 vec3_quad_get(const vec3_quad *a, size_t lane) {
    return (vec3){a->x[lane], a->y[lane], a->z[lane]};
}

ALWAYS_INLINE void vec3_quad_set(vec3_quad *a, size_t lane, vec3 value) {
    a->x[lane] = value.x;
    a->y[lane] = value.y;
    a->z[lane] = value.z;
}

ALWAYS_INLINE vec3_quad vec3_quad_add(vec3_quad a, vec3_quad b) {
    return (vec3_quad){a.x + b.x, a.y + b.y, a.z + b.z};
}

ALWAYS_INLINE vec3_quad vec3_quad_sub(vec3_quad a, vec3_quad b) {
    return (vec3_quad){a.x - b.x, a.y - b.y, a.z - b.z};
}

ALWAYS_INLINE vec3_quad vec3_quad_multiply(vec3_quad a, vec3_quad b) {
    return (vec3_quad){a.x * b.x, a.y * b.y, a.z * b.z};
}

ALWAYS_INLINE vec3_quad vec3_quad_scale(vec3_quad a, double_quad factor) {
    return (vec3_quad){a.x * factor, a.y * factor, a.z * factor};
}

/* a + factor·b */
ALWAYS_INLINE vec3_quad vec3_quad_add_scaled(vec3_quad a, double_quad factor, vec3_quad b) {
    return vec3_quad_add(a, vec3_quad_scale(b, factor));
}

ALWAYS_INLINE double_quad vec3_quad_dot(vec3_quad a, vec3_quad b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ALWAYS_INLINE vec3_quad vec3_quad_select(quad_mask mask, vec3_quad yes, vec3_quad no) {
    return (vec3_quad){quad_select(mask, yes.x, no.x), quad_select(mask, yes.y, no.y),
                       quad_select(mask, yes.z, no.z)};
}

/* The greatest magnitude of a coordinate. */
ALWAYS_INLINE double_quad vec3_quad_largest(vec3_quad a) {
    return quad_max(quad_max(double_quad_abs(a.x), double_quad_abs(a.y)), double_quad_abs(a.z));
}

/* ---- To and from records ---- */

/* A vector and a number, which lie in memory one after the other. Transposed, it is the same of
 * four records. */
typedef union {
    double_quad rows[QUAD];
    struct {
        vec3_quad xyz;
        double_quad w;
    };
} vec4_quad;

ALWAYS_INLINE vec4_quad quad_transpose(double_quad a, double_quad b, double_quad c, double_quad d) {
    double_quad even_ab = __builtin_shufflevector(a, b, 0, 4, 2, 6);
    double_quad odd_ab = __builtin_shufflevector(a, b, 1, 5, 3, 7);
    double_quad even_cd = __builtin_shufflevector(c, d, 0, 4, 2, 6);
    double_quad odd_cd = __builtin_shufflevector(c, d, 1, 5, 3, 7);
    return (vec4_quad){{__builtin_shufflevector(even_ab, even_cd, 0, 1, 4, 5),
                        __builtin_shufflevector(odd_ab, odd_cd, 0, 1, 4, 5),
                        __builtin_shufflevector(even_ab, even_cd, 2, 3, 6, 7),
                        __builtin_shufflevector(odd_ab, odd_cd, 2, 3, 6, 7)}};
}

/* Each pointer is to four doubles. */
ALWAYS_INLINE vec4_quad quad_gather(const void *a, const void *b, const void *c, const void *d) {
    return quad_transpose(*(const double_quad *)a, *(const double_quad *)b, *(const double_quad *)c,
                          *(const double_quad *)d);
}

/* Stores the wanted lanes, each as x, y, z and w, in successive records that are `stride` bytes
 * apart. Unless all four are wanted, it may overwrite the record after them too. */
ALWAYS_INLINE void quad_scatter(void *first, size_t stride, unsigned lanes, vec3_quad xyz,
                                double_quad w) {
    vec4_quad records = quad_transpose(xyz.x, xyz.y, xyz.z, w);
#pragma GCC unroll 4
    for (size_t lane = 0, count = 0; lane < QUAD; count += lanes >> lane++ & 1) {
        *(double_quad *)((char *)first + count * stride) = records.rows[lane];
    }
}

#endif
