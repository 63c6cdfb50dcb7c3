/* What a camera sees of the tree. Drawing and picking both ask here, so they agree. */
#ifndef RUNTIME_WALK_CULL_H
#define RUNTIME_WALK_CULL_H

#include "runtime/scene.h"
#include "runtime/walk/walk.h"

enum drawable_kind {
    DRAWABLE_SHAPE, /* a mesh, cube or sphere: filled at LOD_FULL, else in outline */
    DRAWABLE_BOX,   /* the outline of frame->state->box, which stands for a LOD_BOX subtree */
    DRAWABLE_DOT    /* one pixel, which stands for a subtree of many leaves */
};

struct drawable {
    enum drawable_kind kind;
    const struct walk_frame *frame;
    mat4 clip;  /* from the node's own frame to clip space */
    vec3 color; /* clamped: the frame's, or a dot's mean; a shape's material may replace it */
    struct {
        int x, y;     /* from the top left */
        double depth; /* 0..1 */
    } dot;
};

/* Anything but SCENE_OK ends the walk, which then returns it. */
typedef scene_status drawable_visitor(const struct drawable *drawable, void *context);

#endif
