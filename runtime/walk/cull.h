/* What a camera sees of the tree: frustum culling, and dots for what is smaller than a pixel. */
#ifndef RUNTIME_WALK_CULL_H
#define RUNTIME_WALK_CULL_H

#include "runtime/scene.h"
#include "runtime/walk/frustum.h"
#include "runtime/walk/warnings.h"

enum {
    PICTURE_MARGIN = 2 /* in pixels: how far lines, points and dots may spill over their geometry */
};

enum drawable_kind {
    DRAWABLE_SHAPE, /* a mesh, cube or sphere: filled at LOD_FULL, else in outline */
    DRAWABLE_BOX,   /* the outline of frame->state->box, which stands for a LOD_BOX subtree */
    DRAWABLE_DOT    /* one pixel, which stands for a subtree of many leaves */
};

struct dot {
    int x, y;     /* from the top left */
    double depth; /* 0..1 */
};

struct drawable {
    enum drawable_kind kind;
    const struct walk_frame *frame; /* of a compound, each part's in turn; see walk_leaf */
    bool repeat;                    /* the last drawable was a part of the same leaf */
    mat4 clip;                      /* from the node's own frame to clip space */
    vec3 color; /* the frame's, clamped; a material, or what a dot holds, may replace it */
    struct dot dot;
};

/* Anything but SCENE_OK ends the walk, which then returns it. */
typedef scene_status drawable_visitor(const struct drawable *drawable, void *context);

/* An enclosed pose, the picture that it is seen in, and the memory that a walk of it writes to. */
struct cull {
    const struct pose *pose;
    const mat4 *clip; /* from the world's frame to clip space */
    const struct facing *facing;
    int width, height;
    uint64_t max_nodes;
    bool exact; /* no dots */
    struct walk_frame *frames;
    uint32_t *children; /* one for each instance */
    struct warnings *warnings;
    uint64_t *box_tests; /* grows by those made among the children of groups */
};

/* Visits, in tree order, whatever may show in a region of the picture, which is all of it if
 * `region` is NULL. If that is past max_nodes, it refuses before it visits any. With no visitor it
 * only finds out whether it would. */
scene_status cull_visit_drawables(const struct cull *cull, const struct region *region,
                                  drawable_visitor *visitor, void *context);

/* Visits the level boxes, each after those inside it, as DRAWABLE_BOX in its level's colour. */
scene_status cull_visit_level_boxes(const struct cull *cull, drawable_visitor *visitor,
                                    void *context);

/* The first two, for one tile of a picture that is being drawn: with whatever may spill into it,
 * and the dots next to it. These refuse only on reaching max_nodes. The first takes just the
 * subtree that a WALK_GEOMETRY is at, and adds to that walk's visits. */
scene_status cull_visit_tile(const struct cull *cull, const struct region *tile, struct walk *walk,
                             drawable_visitor *visitor, void *context);
scene_status cull_visit_tile_boxes(const struct cull *cull, const struct region *tile,
                                   drawable_visitor *visitor, void *context);

/* Visits the end of a path of instances, if it is visible: its shape or parts, or else its box. */
scene_status cull_visit_path(const struct cull *cull, const uint32_t *path, size_t length,
                             drawable_visitor *visitor, void *context);

/* From a node's own frame to clip space. */
static inline mat4 frame_to_clip(const struct walk_frame *frame, const mat4 *world_to_clip) {
    if (frame->projective) {
        return mat4_mul(world_to_clip, &frame->world);
    }
    mat4 clip;
    for (size_t i = 0; i < 4; i++) {
        clip.row[i] = vec4_times_affine(world_to_clip->row[i], frame->world.row);
    }
    return clip;
}

/* Whether a group is shown as a dot, in a picture of that size that is not exact. */
static inline bool dot_replaces(const struct pose_node *group, const mat4 *clip, int width,
                                int height) {
    return group->shapes >= SPECK_LEAST_SHAPES &&
           pixels_across(clip, &group->hull, width, height) < 1;
}

/* A group's dot is the pixel that holds its hull's centre. That point is inside every ancestor's
 * hull too, so a search of the one pixel finds it. False if it is outside the region. */
bool dot_place(const struct pose_node *group, const mat4 *clip, int width, int height,
               const struct region *region, struct dot *dot);

#endif
