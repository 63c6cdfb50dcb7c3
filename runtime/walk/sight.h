/* What a camera sees of the tree. Drawing and picking both ask here, so they agree. */
#ifndef RUNTIME_WALK_SIGHT_H
#define RUNTIME_WALK_SIGHT_H

#include "runtime/view.h"
#include "runtime/walk/frustum.h"

enum sight_kind {
    SIGHT_SHAPE, /* a mesh, cube or sphere: filled at LOD_FULL, else in outline */
    SIGHT_BOX,   /* the outline of frame->state->box, which stands for a LOD_BOX subtree */
    SIGHT_DOT    /* one pixel, which stands for a subtree of many leaves */
};

struct sight {
    enum sight_kind kind;
    const struct walk_frame *frame;
    mat4 clip;  /* from the node's own frame to clip space */
    vec3 color; /* clamped: the frame's, or a dot's mean; a shape's material may replace it */
    struct {
        int x, y;     /* from the top left */
        double depth; /* 0..1 */
    } dot;
};

/* Anything but SCENE_OK ends the walk, which then returns it. */
typedef scene_status sight_visitor(const struct sight *sight, void *context);

/* Visits, in tree order, whatever may show in a region of the picture, which is all of it if
 * `region` is NULL. If that is past the view's max_nodes, it refuses before it visits any. */
scene_status sight_visit(scene_view *view, const struct camera *camera, const struct region *region,
                         sight_visitor *visitor, void *context);

/* The same for what may lie under one point of the picture. */
scene_status sight_visit_ray(scene_view *view, const struct camera *camera, double x, double y,
                             sight_visitor *visitor, void *context);

/* Visits the level boxes, each after those inside it, as SIGHT_BOX in the colour of its level. */
scene_status sight_visit_levels(scene_view *view, const struct camera *camera,
                                sight_visitor *visitor, void *context);

/* Visits what a hit of the last pick has become at the view's frame, if it is still visible: its
 * shape, or else its box. Hits outlast evaluations and edits. */
scene_status sight_visit_hit(scene_view *view, const struct camera *camera, size_t hit,
                             sight_visitor *visitor, void *context);

#endif
