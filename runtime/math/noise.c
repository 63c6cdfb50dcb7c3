#include "runtime/math/noise.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    MOST_DIMENSIONS = 3
};

/* The finaliser of SplitMix64: each bit of the result depends on every bit of x. */
static uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

/* Each function, in each number of dimensions, has a seed of its own. */
static uint64_t hash_point(uint64_t seed, const double *point, size_t dimensions) {
    uint64_t hash = seed * UINT64_C(0x9E3779B97F4A7C15);
    for (size_t i = 0; i < dimensions; i++) {
        uint64_t bits = 0;
        if (point[i] != 0) { /* so that -0 is 0 */
            memcpy(&bits, &point[i], sizeof bits);
        }
        hash = scramble(hash + scramble(bits));
    }
    return hash;
}

static bool is_finite_point(const double *point, size_t dimensions) {
    bool finite = true;
    for (size_t i = 0; i < dimensions; i++) {
        finite &= isfinite(point[i]) != 0;
    }
    return finite;
}

double noise_rand(const double *point, size_t dimensions) {
    return is_finite_point(point, dimensions)
               ? (double)(hash_point(dimensions, point, dimensions) >> 11) * 0x1p-53
               : NAN;
}

/* One of a hash's four runs of 16 bits, as a number strictly between -1 and 1. */
static double signed_field(uint64_t hash, size_t field) {
    return ((double)(hash >> 16 * field & 0xFFFF) - 32767.5) / 32768;
}

/* A lattice point has a value, so that noise is not 0 at whole numbers, and a gradient, so that it
 * is not level there. The gradient is scaled so that the result stays within -1..1. */
static double corner_value(const double *corner, const double *offset, size_t dimensions) {
    uint64_t hash = hash_point(MOST_DIMENSIONS + dimensions, corner, dimensions);
    double value = signed_field(hash, 0);
    double rise = 0;
    for (size_t i = 0; i < dimensions; i++) {
        rise += signed_field(hash, i + 1) * offset[i];
    }
    return value + (1 - fabs(value)) * rise / (double)dimensions;
}

double noise_smooth(const double *point, size_t dimensions) {
    if (!is_finite_point(point, dimensions)) {
        return NAN;
    }
    double cell[MOST_DIMENSIONS];
    double within[MOST_DIMENSIONS];
    double fade[MOST_DIMENSIONS];
    for (size_t i = 0; i < dimensions; i++) {
        cell[i] = floor(point[i]);
        double s = within[i] = point[i] - cell[i];
        fade[i] = s * s * s * (s * (s * 6 - 15) + 10);
    }
    double sum = 0;
    for (unsigned sides = 0; sides < 1U << dimensions; sides++) {
        double corner[MOST_DIMENSIONS] = {0};
        double offset[MOST_DIMENSIONS];
        double weight = 1;
        for (size_t i = 0; i < dimensions; i++) {
            unsigned side = sides >> i & 1;
            corner[i] = cell[i] + side;
            offset[i] = within[i] - side;
            weight *= side ? fade[i] : 1 - fade[i];
        }
        sum += weight * corner_value(corner, offset, dimensions);
    }
    return sum;
}
