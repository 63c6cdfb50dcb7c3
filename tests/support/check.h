/* cmocka, with the headers that it needs first, and assertions on doubles. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

/* cmocka's own failures do not tell an analyser that they never return; this one does. */
#define CHECK(condition, ...)      \
    do {                           \
        if (!(condition)) {        \
            fail_msg(__VA_ARGS__); \
            abort();               \
        }                          \
    } while (0)

#define assert_within(actual, expected, tolerance)                                              \
    CHECK(fabs((double)(actual) - (double)(expected)) <= (tolerance), "%s is %.17g, not %.17g", \
          #actual, (double)(actual), (double)(expected))

#define assert_close(actual, expected) assert_within(actual, expected, 1e-9)

#define assert_vec3(actual, ex, ey, ez) \
    do {                                \
        assert_close((actual).x, ex);   \
        assert_close((actual).y, ey);   \
        assert_close((actual).z, ez);   \
    } while (0)

#endif
