/* What every timing program shares, ours and the peers'. Each prints its timings, in seconds, on
 * its first line, and then one line of numbers for each result, which the driver compares. */
#ifndef TESTS_BENCH_REPORT_H
#define TESTS_BENCH_REPORT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    BENCH_SIDE = 600, /* of every picture, in pixels */
    BENCH_PIXELS = BENCH_SIDE * BENCH_SIDE,
    BENCH_REPEATS = 5, /* timed, after one that warms up; repeat r is at frame r */
    BENCH_RAYS = 2000, /* picks in one repeat */
    BENCH_EYE = 80,    /* how far primary rays start from the origin, along z */
    BENCH_SWEEPS = 20  /* evaluations of every expression in one repeat */
};

static inline double bench_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static inline void bench_require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "cannot %s\n", what);
        exit(EXIT_FAILURE);
    }
}

/* Prints the time since `start`, for one of `count` like pieces of work, unless it was the warm-up.
 */
static inline void bench_lap(int repeat, double start, double count) {
    double seconds = (bench_now() - start) / count;
    if (repeat > 0) {
        printf("%.9g%c", seconds, repeat == BENCH_REPEATS ? '\n' : ' ');
    }
}

/* The pixel of a ray, scattered so that no two picks, in any repeat, are the same. */
static inline void bench_pixel(int repeat, int ray, int *x, int *y) {
    int64_t cell = ((int64_t)repeat * BENCH_RAYS + ray) * 222493 % BENCH_PIXELS;
    *x = (int)(cell % BENCH_SIDE);
    *y = (int)(cell / BENCH_SIDE);
}

/* The x or y of a primary ray's direction, whose z is -1. */
static inline double bench_slope(int column_or_row) {
    return (column_or_row + 0.5) * (0.5 / BENCH_SIDE) - 0.25;
}

/* Some of the primary rays' results. */
static inline void bench_print_distances(const double *distances) {
    for (int pixel = 0; pixel < BENCH_PIXELS; pixel += 7) {
        printf("%.9g\n", distances[pixel]);
    }
}

/* Saves a picture as it was read back: four bytes a pixel, from the bottom row up. */
static inline void bench_save(const char *path, const uint32_t *pixels) {
    FILE *file = fopen(path, "wb");
    bench_require(file != NULL &&
                      fwrite(pixels, BENCH_SIDE * sizeof *pixels, BENCH_SIDE, file) == BENCH_SIDE &&
                      fclose(file) == 0,
                  "save the picture");
}

#endif
