/* Works on eight 32-bit numbers at once. */
#ifndef RUNTIME_MATH_OCTETS_H
#define RUNTIME_MATH_OCTETS_H

#include "runtime/math/lanes.h"

enum {
    OCTET = 8
};

/* NOLINTBEGIN(portability-simd-intrinsics) */

/* The highest bit of each. */
ALWAYS_INLINE unsigned octet_signs(const uint32_t from[OCTET]) {
#ifdef __AVX2__
    return (unsigned)_mm256_movemask_ps((floats)_mm256_loadu_si256((const __m256i_u *)from));
#else
    unsigned signs = 0;
    for (int i = 0; i < OCTET; i++) {
        signs |= from[i] >> 31 << i;
    }
    return signs;
#endif
}

/* A bit for each that is `value`. */
ALWAYS_INLINE unsigned octet_equal(const uint32_t from[OCTET], uint32_t value) {
#ifdef __AVX2__
    return (unsigned)_mm256_movemask_ps((floats)_mm256_cmpeq_epi32(
        _mm256_loadu_si256((const __m256i_u *)from), _mm256_set1_epi32((int)value)));
#else
    unsigned equal = 0;
    for (int i = 0; i < OCTET; i++) {
        equal |= (unsigned)(from[i] == value) << i;
    }
    return equal;
#endif
}

ALWAYS_INLINE void octet_fill(uint32_t to[OCTET], uint32_t value) {
    for (int i = 0; i < OCTET; i++) {
        to[i] = value;
    }
}

/* a·b + c, rounded once or twice. It is for tests that have a margin for either. */
ALWAYS_INLINE floats floats_multiply_add(floats a, floats b, floats c) {
#if defined __AVX2__ && defined __FMA__
    return _mm256_fmadd_ps(a, b, c);
#else
    return a * b + c;
#endif
}

/* to[i] = from[order[i]], for floats or integers. The two may overlap. */
ALWAYS_INLINE void octet_permute(void *to, const void *from, const uint8_t order[OCTET]) {
#ifdef __AVX2__
    __m256i lanes = _mm256_cvtepu8_epi32(_mm_loadu_si64(order));
    _mm256_storeu_ps(to, _mm256_permutevar8x32_ps(_mm256_loadu_ps(from), lanes));
#else
    uint32_t copy[OCTET];
    memcpy(copy, from, sizeof copy);
    for (size_t i = 0; i < OCTET; i++) {
        memcpy((uint32_t *)to + i, &copy[order[i]], sizeof *copy);
    }
#endif
}

/* A bit for each that is above the limit. */
ALWAYS_INLINE unsigned octet_above(const float from[OCTET], float limit) {
    unsigned above = 0;
    for (size_t first = 0; first < OCTET; first += FLOAT_LANES) {
        above |= floats_above(floats_load(from + first), floats_all(limit)) << first;
    }
    return above;
}

/* NOLINTEND(portability-simd-intrinsics) */

#endif
