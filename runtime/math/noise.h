/* Numbers that look random, but are the same bits on every machine and in every release.
 * docs/format.md specifies each step, so nothing here may change.
 *
 * Each takes a point of 1 to 3 dimensions, and gives a NaN unless that is finite. */
#ifndef RUNTIME_MATH_NOISE_H
#define RUNTIME_MATH_NOISE_H

#include <stddef.h>

/* A hash of the point, even over 0 <= r < 1. */
double noise_rand(const double *point, size_t dimensions);

/* Smooth, within -1..1, with features about one unit across. */
double noise_smooth(const double *point, size_t dimensions);

#endif
