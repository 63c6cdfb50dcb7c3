/* Ziv's strategy. Four sines at a time are worked out to within 0.02 of a unit in the last place.
 * glibc's are within 0.55. So where ours lies within 0.43 of a double, no other double is near
 * enough to be glibc's result. For the rest, about one in seven, libm is asked.
 *
 * Since each result is libm's, it does not matter which processors take this path. */
#include "runtime/math/sine.h"

#include <math.h>
#include <stdint.h>

#if defined __x86_64__ && defined __GLIBC__
#define HAS_ESTIMATES
#include <immintrin.h>
#include <sys/platform/x86.h>

#define WITH_FMA __attribute__((target("avx2,fma")))

enum {
    LANES = 4,
    QUARTER_TURN = 16, /* steps */
    HALF_TURN = 2 * QUARTER_TURN
};

/* Each of these is a double and its error: a step, which is pi/32; and the sine of each number of
 * steps. */
static const double STEP[2] = {0x1.921fb54442d18p-4, 0x1.1a62633145c07p-58};
static const __m128d SINES[QUARTER_TURN + 1] = {{0, 0},
                                                {0x1.917a6bc29b42cp-4, -0x1.e2718d26ed688p-60},
                                                {0x1.8f8b83c69a60bp-3, -0x1.26d19b9ff8d82p-57},
                                                {0x1.294062ed59f06p-2, -0x1.5d28da2c4612dp-56},
                                                {0x1.87de2a6aea963p-2, -0x1.72cedd3d5a610p-57},
                                                {0x1.e2b5d3806f63bp-2, 0x1.e0d891d3c6841p-58},
                                                {0x1.1c73b39ae68c8p-1, 0x1.b25dd267f6600p-55},
                                                {0x1.44cf325091dd6p-1, 0x1.8076a2cfdc6b3p-57},
                                                {0x1.6a09e667f3bcdp-1, -0x1.bdd3413b26456p-55},
                                                {0x1.8bc806b151741p-1, -0x1.2c5e12ed1336dp-55},
                                                {0x1.a9b66290ea1a3p-1, 0x1.9f630e8b6dac8p-60},
                                                {0x1.c38b2f180bdb1p-1, -0x1.6e0b1757c8d07p-56},
                                                {0x1.d906bcf328d46p-1, 0x1.457e610231ac2p-56},
                                                {0x1.e9f4156c62ddap-1, 0x1.760b1e2e3f81ep-55},
                                                {0x1.f6297cff75cb0p-1, 0x1.562172a361fd3p-56},
                                                {0x1.fd88da3d12526p-1, -0x1.87df6378811c7p-55},
                                                {1, 0}};

static const double ROUNDER =
    0x1.8p52; /* added to a number, it leaves that whole, in the low bits */
static const double CAUTION = 0.5 / 0.427;
static const double LARGEST_ANGLE = 0x1p20; /* past these, STEP is not exact enough */
static const double SMALLEST_SINE = 0x1p-20;

/* A number as the sum of two, of which the second is far smaller. */
struct sum {
    __m256d high, low;
};

/* NOLINTBEGIN(portability-simd-intrinsics) */

WITH_FMA static inline __m256d all(double value) {
    return _mm256_set1_pd(value);
}

WITH_FMA static inline __m256d magnitude(__m256d a) {
    return _mm256_andnot_pd(all(-0.0), a);
}

/* Exact, if `a` is a multiple of the last place of `b`. */
WITH_FMA static inline struct sum add_exactly(__m256d a, __m256d b) {
    __m256d high = a + b;
    return (struct sum){high, (a - high) + b};
}

WITH_FMA static inline struct sum look_up(__m256d steps) {
    __m128i at = _mm256_cvttpd_epi32(steps);
    __m256d even = _mm256_set_m128d(SINES[_mm_extract_epi32(at, 2)], SINES[_mm_cvtsi128_si32(at)]);
    __m256d odd =
        _mm256_set_m128d(SINES[_mm_extract_epi32(at, 3)], SINES[_mm_extract_epi32(at, 1)]);
    return (struct sum){_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
}

WITH_FMA static inline __m256d cubic(__m256d x, double c0, double c1, double c2, double c3) {
    __m256d result = _mm256_fmadd_pd(all(c3), x, all(c2));
    return _mm256_fmadd_pd(_mm256_fmadd_pd(result, x, all(c1)), x, all(c0));
}

/* sin(a + r) = sin a + r cos a + sin a (cos r - 1) + cos a (sin r - r), for an `a` of up to a
 * quarter turn and an `r` of up to half a step. Only the first two terms need to be exact. */
WITH_FMA static inline struct sum sine_near(__m256d steps, struct sum r) {
    struct sum sine = look_up(steps);
    struct sum cosine = look_up(all(QUARTER_TURN) - steps);
    __m256d rise = cosine.high * r.high;
    struct sum tangent = add_exactly(sine.high, rise);
    __m256d errors =
        _mm256_fmsub_pd(cosine.high, r.high, rise) +
        _mm256_fmadd_pd(cosine.low, r.high, _mm256_fmadd_pd(cosine.high, r.low, sine.low));
    __m256d square = r.high * r.high;
    __m256d bend =
        _mm256_fmadd_pd(sine.high, cubic(square, -1. / 2, 1. / 24, -1. / 720, 1. / 40320),
                        rise * cubic(square, -1. / 6, 1. / 120, -1. / 5040, 1. / 362880));
    return add_exactly(tangent.high, _mm256_fmadd_pd(square, bend, tangent.low + errors));
}

/* The sine of an angle that is `shift` steps further on. */
WITH_FMA static inline struct sum estimate(__m256d angle, double shift) {
    __m256d steps = _mm256_fmadd_pd(angle, all(1 / STEP[0]), all(ROUNDER)) - ROUNDER;
    struct sum rest = add_exactly(_mm256_fnmadd_pd(steps, all(STEP[0]), angle), steps * -STEP[1]);
    steps += shift;
    __m256d half_turns = _mm256_fmadd_pd(steps, all(1.0 / HALF_TURN), all(ROUNDER));
    steps = _mm256_fnmadd_pd(half_turns - ROUNDER, all(HALF_TURN), steps);
    __m256d mirror = _mm256_and_pd(steps, all(-0.0));
    __m256d sign = _mm256_xor_pd(mirror, (__m256d)_mm256_slli_epi64((__m256i)half_turns, 63));
    struct sum sine = sine_near(
        _mm256_min_pd(magnitude(steps), all(QUARTER_TURN)), /* even for a NaN or a huge angle */
        (struct sum){_mm256_xor_pd(rest.high, mirror), _mm256_xor_pd(rest.low, mirror)});
    return (struct sum){_mm256_xor_pd(sine.high, sign), _mm256_xor_pd(sine.low, sign)};
}

/* Replaces the angles whose results are sure, and gives a bit for each of them. */
WITH_FMA static uint64_t replace_sure(double angles[SINE_BATCH], bool is_cosine) {
    uint64_t replaced = 0;
    for (int i = 0; i < SINE_BATCH; i += LANES) {
        __m256d angle = _mm256_loadu_pd(angles + i);
        struct sum sine = estimate(angle, is_cosine ? QUARTER_TURN : 0);
        __m256d is_sure =
            (__m256d)((_mm256_fmadd_pd(sine.low, all(CAUTION), sine.high) == sine.high) &
                      (magnitude(angle) < LARGEST_ANGLE) & (magnitude(sine.high) > SMALLEST_SINE));
        _mm256_storeu_pd(angles + i, _mm256_blendv_pd(angle, sine.high, is_sure));
        replaced |= (uint64_t)_mm256_movemask_pd(is_sure) << i;
    }
    return replaced;
}

/* NOLINTEND(portability-simd-intrinsics) */
#endif

int sine_batch(double angles[SINE_BATCH], bool is_cosine) {
    uint64_t left = UINT64_MAX;
#ifdef HAS_ESTIMATES
    if (CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(FMA)) {
        left = ~replace_sure(angles, is_cosine);
    }
#endif
    int spared = SINE_BATCH;
    for (; left != 0; left &= left - 1, spared--) {
        double *angle = &angles[__builtin_ctzll(left)];
        *angle = is_cosine ? cos(*angle) : sin(*angle);
    }
    return spared;
}
