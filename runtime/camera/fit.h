/* Places a camera so that the geometry of one or more frames just fills its picture. */
#ifndef RUNTIME_CAMERA_FIT_H
#define RUNTIME_CAMERA_FIT_H

#include "runtime/camera/camera.h"
#include "runtime/walk/extent.h"

struct fit {
    struct lens lens;
    double fill;
    struct extent extent; /* grow it by each frame's pose */
};

/* Keeps the direction of `lens`, and its shape. `fill` is how much of the picture to fill. */
struct fit fit_start(const struct lens *lens, double fill);

/* False if there is nothing to frame. */
bool fit_finish(const struct fit *fit, struct lens *fitted);

/* The view of a 3D scene that has no camera: from a little above and to the side. */
struct lens fit_default_lens(struct pose *pose, struct walk_frame *frames);

#endif
