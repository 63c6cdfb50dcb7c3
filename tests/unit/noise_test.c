/* What rand and noise promise. Their exact values are in docs/format.md, and tested from there. */
#include "common/array.h"
#include "runtime/math/noise.h"
#include "tests/support/check.h"

#include <float.h>

enum {
    BINS = 16,
    SIDE = 40,
    SAMPLES = SIDE * SIDE * SIDE
};

#define RAND(...) noise_rand((double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))
#define NOISE(...) noise_smooth((double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

/* Pairs that users expect to be unrelated fill a square evenly. With 255 degrees of freedom,
 * chi-square has a mean of 255 and a deviation of 22.6; this allows four of those. */
static void rand_is_even_and_unrelated_on_small_whole_numbers(void **state) {
    (void)state;
    static int counts[7][BINS * BINS];
    for (int i = 0; i < SAMPLES; i++) {
        int row = i / SIDE;
        int layer = row / SIDE;
        double k = i;
        double x = i % SIDE;
        double y = row % SIDE;
        double z = layer;
        const double pairs[COUNT_OF(counts)][2] = {
            {RAND(k), RAND(k + 1)},
            {RAND(k + 1), RAND(-k - 1)},
            {RAND(k), RAND(k, 0)},
            {RAND(k, 0), RAND(k, 1)},
            {RAND(x, row + SIDE), RAND(row + SIDE, x)},
            {RAND(x, y, z), RAND(x, y, z + 1)},
            {RAND(k), (NOISE(k) + 1) / 2},
        };
        for (size_t p = 0; p < COUNT_OF(pairs); p++) {
            assert_true(pairs[p][0] >= 0 && pairs[p][0] < 1);
            counts[p][(int)(pairs[p][0] * BINS) * BINS + (int)(pairs[p][1] * BINS)]++;
        }
    }
    const double expected = (double)SAMPLES / (BINS * BINS);
    for (size_t p = 0; p < COUNT_OF(counts); p++) {
        double chi_square = 0;
        for (size_t bin = 0; bin < COUNT_OF(counts[p]); bin++) {
            chi_square += pow(counts[p][bin] - expected, 2) / expected;
        }
        assert_within(chi_square, 255, 4 * 22.6);
    }
}

/* A step of h moves a smooth function by O(h), and bends it by O(h²), across a cell's side too. */
static void noise_is_smooth_and_fills_its_range(void **state) {
    (void)state;
    const double h = 1e-3;
    for (size_t dimensions = 1; dimensions <= 3; dimensions++) {
        double least = 0;
        double greatest = 0;
        for (int i = -SAMPLES / 2; i < SAMPLES / 2; i++) {
            double values[3];
            for (int k = 0; k < 3; k++) {
                double s = i / 8.0 + (k - 1) * h;
                values[k] = noise_smooth((double[]){s, s / 3, -s * 0.7}, dimensions);
            }
            assert_within(values[2], values[1], 10 * h);
            assert_within(values[0] + values[2], 2 * values[1], 50 * h * h);
            least = fmin(values[1], least);
            greatest = fmax(values[1], greatest);
        }
        assert_within(least, -0.95, 0.05);
        assert_within(greatest, 0.95, 0.05);
    }
}

static void odd_arguments_are_defined(void **state) {
    (void)state;
    assert_true(RAND(-0.0, 1) == RAND(0, 1) && NOISE(-0.0) == NOISE(0));
    assert_within(NOISE(-DBL_TRUE_MIN), NOISE(0), 1e-15);
    assert_within(NOISE(DBL_MAX, -DBL_MAX, 0x1p53), 0, 1);
    assert_true(isnan(RAND(1, INFINITY)) && isnan(RAND(NAN)));
    assert_true(isnan(NOISE(1, 2, -INFINITY)) && isnan(NOISE(NAN)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rand_is_even_and_unrelated_on_small_whole_numbers),
        cmocka_unit_test(noise_is_smooth_and_fills_its_range),
        cmocka_unit_test(odd_arguments_are_defined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
