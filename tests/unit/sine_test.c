#include "common/array.h"
#include "runtime/math/sine.h"
#include "runtime/math/vector.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

#include <float.h>

#ifdef __x86_64__
#include <sys/platform/x86.h>
#endif

enum {
    BATCHES = 20000
};

static uint64_t bits_of(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Gives the share of sines and cosines that libm was not asked for. */
static double assert_as_libm(const double angles[SINE_BATCH]) {
    int spared = 0;
    for (int is_cosine = 0; is_cosine < 2; is_cosine++) {
        double results[SINE_BATCH];
        memcpy(results, angles, sizeof results);
        spared += sine_batch(results, is_cosine);
        for (int i = 0; i < SINE_BATCH; i++) {
            double wanted = is_cosine ? cos(angles[i]) : sin(angles[i]);
            CHECK(bits_of(results[i]) == bits_of(wanted), "%a gives %a, not %a", angles[i],
                  results[i], wanted);
        }
    }
    return spared / (2.0 * SINE_BATCH);
}

static void most_are_estimated_and_all_are_libms(void **state) {
    (void)state;
    struct random random = random_seeded(1);
    double spared = 0;
    for (int batch = 0; batch < BATCHES; batch++) {
        double angles[SINE_BATCH];
        for (int i = 0; i < SINE_BATCH; i++) {
            angles[i] = random_between(&random, -1, 1) * ldexp(MATH_DEGREE, batch % 24);
        }
        spared += assert_as_libm(angles) / BATCHES;
    }
#ifdef __x86_64__
    double expected = CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(FMA) ? 2 * 0.427 : 0;
    CHECK(fabs(spared - expected) < 0.02, "%g are estimated", spared);
#endif
}

/* Whole degrees, as scenes have them; and angles on, between and about the table's. */
static void round_angles_are_libms(void **state) {
    (void)state;
    for (int batch = 0; batch < BATCHES; batch++) {
        double angles[3][SINE_BATCH];
        for (int i = 0; i < SINE_BATCH; i++) {
            double count = (batch - BATCHES / 2.0) * SINE_BATCH + i;
            angles[0][i] = count * MATH_DEGREE;
            angles[1][i] = count * M_PI / 64;
            angles[2][i] = batch * M_PI / 64 + ldexp(batch % 3 - 1, -i);
        }
        for (size_t i = 0; i < COUNT_OF(angles); i++) {
            assert_as_libm(angles[i]);
        }
    }
}

static void extremes_are_libms(void **state) {
    (void)state;
    double angles[SINE_BATCH] = {-0.0, INFINITY, -INFINITY, NAN, DBL_MAX, -DBL_MAX};
    assert_as_libm(angles);
    for (int exponent = -1074; exponent < 1024; exponent++) {
        for (int i = 0; i < SINE_BATCH; i++) {
            angles[i] = ldexp(i / 16.0 - 1.97, exponent);
        }
        assert_as_libm(angles);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(most_are_estimated_and_all_are_libms),
        cmocka_unit_test(round_angles_are_libms),
        cmocka_unit_test(extremes_are_libms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
