/* Numbers that the processor works on side by side. Every operation rounds as its scalar form does,
 * so the results are the same bits whichever instructions a file is compiled for. */
#ifndef RUNTIME_MATH_LANES_H
#define RUNTIME_MATH_LANES_H

#include "runtime/math/vector.h"

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

/* Each is aligned only as its elements are, so it may lie in any array. */
typedef float float_quad __attribute__((vector_size(16), aligned(4)));
typedef double double_quad __attribute__((vector_size(32), aligned(8)));

/* `floats` fills one register. A comparison gives a bit for each lane, and is false for a NaN.
 * Given a NaN, a minimum or maximum is `b`. */
#ifdef __AVX2__
typedef float floats __attribute__((vector_size(32), aligned(4)));
#else
typedef float_quad floats;
#endif

enum {
    FLOAT_LANES = sizeof(floats) / sizeof(float)
};

/* NOLINTBEGIN(portability-simd-intrinsics) */

ALWAYS_INLINE float_quad float_quad_min(float_quad a, float_quad b) {
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#elif defined __wasm_simd128__
    return __builtin_wasm_pmin_f32x4(b, a);
#else
    for (int i = 0; i < 4; i++) {
        b[i] = a[i] < b[i] ? a[i] : b[i];
    }
    return b;
#endif
}

ALWAYS_INLINE float_quad float_quad_max(float_quad a, float_quad b) {
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#elif defined __wasm_simd128__
    return __builtin_wasm_pmax_f32x4(b, a);
#else
    return -float_quad_min(-a, -b);
#endif
}

ALWAYS_INLINE floats floats_min(floats a, floats b) {
#ifdef __AVX2__
    return _mm256_min_ps(a, b);
#else
    return float_quad_min(a, b);
#endif
}

ALWAYS_INLINE floats floats_max(floats a, floats b) {
#ifdef __AVX2__
    return _mm256_max_ps(a, b);
#else
    return float_quad_max(a, b);
#endif
}

ALWAYS_INLINE unsigned floats_above(floats a, floats b) {
#ifdef __AVX2__
    return (unsigned)_mm256_movemask_ps((floats)(a > b));
#elif defined __SSE2__
    return (unsigned)_mm_movemask_ps((floats)(a > b));
#else
    return (unsigned)((a[0] > b[0]) | (a[1] > b[1]) << 1 | (a[2] > b[2]) << 2 | (a[3] > b[3]) << 3);
#endif
}

ALWAYS_INLINE unsigned double_quad_above(double_quad a, double_quad b) {
#ifdef __AVX2__
    return (unsigned)_mm256_movemask_pd((double_quad)(a > b));
#else
    return (unsigned)((a[0] > b[0]) | (a[1] > b[1]) << 1 | (a[2] > b[2]) << 2 | (a[3] > b[3]) << 3);
#endif
}

/* NOLINTEND(portability-simd-intrinsics) */

ALWAYS_INLINE floats floats_all(float value) {
    return value - (floats){0};
}

ALWAYS_INLINE floats floats_load(const float *from) {
    return *(const floats *)from;
}

ALWAYS_INLINE void floats_store(float *to, floats a) {
    *(floats *)to = a;
}

ALWAYS_INLINE floats floats_abs(floats a) {
    typedef int32_t bits __attribute__((vector_size(sizeof a)));
    return (floats)((bits)a & INT32_MAX);
}

typedef int64_t double_quad_bits __attribute__((vector_size(sizeof(double_quad))));

ALWAYS_INLINE double_quad double_quad_abs(double_quad a) {
    return (double_quad)((double_quad_bits)a & INT64_MAX);
}

/* `size` is not negative. */
ALWAYS_INLINE double_quad double_quad_with_sign(double_quad size, double_quad sign) {
    return (double_quad)((double_quad_bits)size | ((double_quad_bits)sign & INT64_MIN));
}

ALWAYS_INLINE double double_quad_dot(double_quad a, double_quad b) {
    double_quad products = a * b;
    typedef double pair __attribute__((vector_size(2 * sizeof(double))));
    pair halves = __builtin_shufflevector(products, products, 0, 1) +
                  __builtin_shufflevector(products, products, 2, 3);
    return halves[0] + halves[1];
}

/* Of the first three lanes. The fourth is 0. */
ALWAYS_INLINE double_quad double_quad_cross(double_quad a, double_quad b) {
    double_quad turned = a * __builtin_shufflevector(b, b, 1, 2, 0, 3) -
                         __builtin_shufflevector(a, a, 1, 2, 0, 3) * b;
    return __builtin_shufflevector(turned, turned, 1, 2, 0, 3);
}

#endif
