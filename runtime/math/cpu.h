/* Chooses between the two forms of a loop that is compiled twice. */
#ifndef RUNTIME_MATH_CPU_H
#define RUNTIME_MATH_CPU_H

#include <stdbool.h>

#ifdef __x86_64__
#include <sys/platform/x86.h>
#endif

/* Whether this processor runs the files named *_avx2.c. */
static inline bool cpu_has_avx2(void) {
#ifdef __x86_64__
    return CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI1) && CPU_FEATURE_ACTIVE(FMA);
#else
    return false;
#endif
}

#endif
