/* The sines or cosines of many numbers: the very bits that libm gives, several times as fast. */
#ifndef RUNTIME_MATH_SINE_H
#define RUNTIME_MATH_SINE_H

#include <stdbool.h>

enum {
    SINE_BATCH = 64
};

/* Replaces each angle with its sine or cosine. Returns how many of them libm was not asked for. */
int sine_batch(double angles[SINE_BATCH], bool is_cosine);

#endif
