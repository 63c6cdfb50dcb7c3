/* A random animated scene, as plain data that a test can draw for itself, and as SCD text. Its
 * shapes are those of fixture.h, and it stays within 30 units of the origin up to frame 10. */
#ifndef TESTS_SUPPORT_MODEL_H
#define TESTS_SUPPORT_MODEL_H

#include "runtime/view.h"

enum model_view {
    MODEL_FLAT,
    MODEL_PERSPECTIVE,
    MODEL_ORTHOGRAPHIC,
    MODEL_VIEWS
};

/* Nodes are numbered from the shapes on through the groups. The last group is the root. */
enum model_shape {
    MODEL_ELL,
    MODEL_STRETCH, /* the square, morphing to the wide one by t / 10 */
    MODEL_FLAT_SHAPES,
    MODEL_TETRA = MODEL_FLAT_SHAPES,
    MODEL_HILL, /* morphing to the dale by t / 10 */
    MODEL_SPHERE,
    MODEL_SHAPES
};

enum {
    MODEL_GROUPS = 4,
    MODEL_CHILDREN = 3,
    /* A 3D camera stands on the z axis, and sees -HALF..HALF at the origin. */
    MODEL_EYE = 60,
    MODEL_NEAR = 15,
    MODEL_FAR = 105,
    MODEL_HALF = 20
};

/* Its transforms act in the order of the fields. */
struct model_instance {
    int child;
    double scale[3];
    double skew;          /* x gains this much of y */
    double degrees, spin; /* the angle is degrees + spin·t */
    double axis[3];
    double offset[3];
    int color[3]; /* 0..255, and different for each instance */

    /* What the user has done to it. */
    bool hidden;
    double edit_degrees; /* about z, if not 0 */
    bool jiggles;        /* from frame 0 */
};

struct model {
    enum model_view view;
    struct model_instance instances[MODEL_GROUPS][MODEL_CHILDREN];
    double t;
};

/* The seed's remainder by MODEL_VIEWS chooses the view. */
struct model model_make(int seed);

/* Text to be freed, whose root is "n8" and whose instances are "i0" and on. `order` shuffles the
 * definitions. A 3D scene has only white ambient light, so it shows its colours as they are. */
char *model_text(const struct model *model, int order);

/* Makes the model's edits in a view of it, and moves that to the model's frame. */
void model_apply(const struct model *model, scene_view *view);

/* A view of the compiled model with model_apply done, for fixture_close. */
scene_view *model_open(const struct model *model, int side);

#endif
