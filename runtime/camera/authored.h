/* The camera that a scene's text asks for. */
#ifndef RUNTIME_CAMERA_AUTHORED_H
#define RUNTIME_CAMERA_AUTHORED_H

#include "runtime/camera/camera.h"
#include "runtime/walk/walk.h"

struct authored_lens {
    enum {
        LENS_GIVEN,
        LENS_ABSENT,
        LENS_SINGULAR
    } state;
    scene_place place; /* of a singular camera's instance */
    struct lens lens;
};

/* A camera node's, in its own frame. It may be singular. */
struct lens camera_node_lens(const struct pose *pose, const struct fmt_node *node);

/* The flat view, a CS4451 window's camera, or the last Camera in the tree, at the pose's frame. */
struct authored_lens authored_lens(const struct pose *pose, struct walk_frame *frames);

#endif
