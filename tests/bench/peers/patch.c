/* The formulas of patches.py, as native code. report.h describes what it prints.
 *
 *     patch FORMULA CELLS      work out the vertices as floats; gives each one */
#include "tests/bench/report.h"

#include <math.h>
#include <string.h>

typedef struct {
    float x, y, z;
} vertex;

static vertex ripple(double u, double v, double t) {
    double r = sqrt((u - 0.713) * (u - 0.713) + (v + 1.291) * (v + 1.291));
    return (vertex){(float)u, (float)(sin(3 * r - t / 5) / (1 + r)), (float)v};
}

static vertex swell(double u, double v, double t) {
    return (vertex){(float)(u + 0.2 * cos(0.913 * u + 0.371 * v - t / 7)),
                    (float)(0.5 * sin(1.237 * u - 0.519 * v - t / 9)),
                    (float)(v + 0.2 * cos(0.293 * u + 1.171 * v - t / 11))};
}

static vertex saddle(double u, double v, double t) {
    return (vertex){(float)u, (float)((u * u - 0.713 * v * v + 0.291 * u + 0.137 * v) * t / 900),
                    (float)v};
}

/* Inlined with its formula, so that the compiler may hoist what it can out of the loops. */
static inline __attribute__((always_inline)) void fill(vertex (*formula)(double, double, double),
                                                       int cells, double t, vertex *vertices) {
    double step = 10.0 / cells;
    for (int row = 0; row <= cells; row++) {
        for (int column = 0; column <= cells; column++) {
            *vertices++ = formula(step * column - 5, step * row - 5, t);
        }
    }
}

static __attribute__((noinline)) void evaluate(const char *name, int cells, double t,
                                               vertex *vertices) {
    if (strcmp(name, "ripple") == 0) {
        fill(ripple, cells, t, vertices);
    } else if (strcmp(name, "swell") == 0) {
        fill(swell, cells, t, vertices);
    } else {
        bench_require(strcmp(name, "saddle") == 0, "find the formula");
        fill(saddle, cells, t, vertices);
    }
}

int main(int argc, char **argv) {
    bench_require(argc == 3, "understand the arguments");
    int cells = (int)strtol(argv[2], NULL, 10);
    size_t count = (size_t)(cells + 1) * (size_t)(cells + 1);
    vertex *vertices = calloc(count, sizeof *vertices);
    bench_require(vertices != NULL, "make room for the vertices");
    for (int repeat = 0; repeat <= BENCH_REPEATS; repeat++) {
        double start = bench_now();
        for (int sweep = 0; sweep < BENCH_SWEEPS; sweep++) {
            evaluate(argv[1], cells, repeat * BENCH_SWEEPS + sweep, vertices);
        }
        bench_lap(repeat, start, BENCH_SWEEPS);
    }
    for (size_t i = 0; i < count; i++) {
        printf("%.9g %.9g %.9g\n", vertices[i].x, vertices[i].y, vertices[i].z);
    }
    free(vertices);
    return EXIT_SUCCESS;
}
