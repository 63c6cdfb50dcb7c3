/* Seeded random numbers. POSIX fixes erand48's sequence, so a failure repeats anywhere. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdlib.h>

struct random {
    unsigned short state[3];
};

static inline struct random random_seeded(int seed) {
    struct random random = {{(unsigned short)(seed * 40503), 0x9E37, (unsigned short)seed}};
    erand48(random.state);
    return random;
}

static inline double random_between(struct random *random, double low, double high) {
    return low + (high - low) * erand48(random->state);
}

static inline int random_below(struct random *random, int count) {
    return (int)random_between(random, 0, count);
}

static inline bool random_one_in(struct random *random, int count) {
    return random_below(random, count) == 0;
}

#endif
