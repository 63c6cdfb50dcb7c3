/* Asks for memory before it is needed. GCC drops a call to a function that only prefetches, so
 * any such function must be ALWAYS_INLINE. */
#ifndef RUNTIME_MATH_PREFETCH_H
#define RUNTIME_MATH_PREFETCH_H

#include "runtime/math/vector.h"

#include <stddef.h>

/* They need not lie within any object. */
ALWAYS_INLINE void prefetch_lines(const void *start, size_t size) {
#pragma GCC unroll 12
    for (size_t line = 0; line < size; line += 64) {
        __builtin_prefetch((const char *)start + line);
    }
    __builtin_prefetch((const char *)start + size - 1);
}

#endif
