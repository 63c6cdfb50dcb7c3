/* Picks a model with OpenGL's selection buffer, matrix stack and clipping, and with nothing of the
 * runtime's. */
#ifndef TESTS_ORACLE_SELECTION_H
#define TESTS_ORACLE_SELECTION_H

#include "tests/support/model.h"

/* A path's key has a digit for each step below the root: its instance's place, plus one. */
enum {
    SELECTION_BASE = MODEL_CHILDREN + 1,
    SELECTION_KEYS = SELECTION_BASE * SELECTION_BASE * SELECTION_BASE * SELECTION_BASE
};

struct selection {
    struct selected {
        bool hit;
        double near, far;
    } leaves[SELECTION_KEYS];
};

/* In pixels from the top left. */
struct window {
    double x, y, width, height;
};

/* Makes a compatibility context current. */
bool selection_open(void);
void selection_close(void);

/* Spheres are made of facets: inside the true sphere, or outside it if `generous`. */
struct selection selection_pick(const struct model *model, int side, struct window window,
                                bool generous);

#endif
