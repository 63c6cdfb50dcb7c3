/* What glibc has and emscripten's C library lacks. It precedes every source of the web player. */
#ifndef PLAYER_WEB_PORT_LIBC_H
#define PLAYER_WEB_PORT_LIBC_H

#include <sched.h>
#include <stdlib.h>
#include <string.h>

/* Linux's number. Here madvise takes no advice. */
#define MADV_POPULATE_WRITE 23

/* A page has no cores to count. */
#define sched_getaffinity(process, size, cores) (-1)

/* GNU's form, which gives the text. */
#define strerror_r(number, buffer, size) ((void)(buffer), strerror(number))

#define reallocarray checked_realloc
static inline void *checked_realloc(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    return __builtin_mul_overflow(count, size, &bytes) ? NULL : realloc(block, bytes);
}

#endif
