/* Curves through keys. Each holds its first value before the first key, and its last after the
 * last. Each gives a NaN if any number is one, or unless the keys' x's rise strictly. */
#ifndef RUNTIME_MATH_CURVE_H
#define RUNTIME_MATH_CURVE_H

#include <stddef.h>

/* The numbers x0, v0, x1, v1 and so on, which lie `stride` apart. */
struct curve {
    const double *numbers;
    size_t stride;
    size_t key_count; /* at least 1 */
};

double curve_linear(double x, const struct curve *curve);

/* With a smoothstep from each key to the next. */
double curve_eased(double x, const struct curve *curve);

/* Hermite cubics. The slope at a key is that of the line through its neighbours, or 0 at an end. */
double curve_cubic(double x, const struct curve *curve);

#endif
