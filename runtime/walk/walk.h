/* Expands the graph into its tree, one node at a time, in tree order:
 *
 *     for (struct walk walk = walk_start(view); walk_next(&walk);)
 *         if (wanted(walk.at)) walk_enter(&walk);
 *
 * Hidden nodes and those at LOD_NONE never appear. A view has one stack, so one walk at a time. */
#ifndef RUNTIME_WALK_WALK_H
#define RUNTIME_WALK_WALK_H

#include "runtime/pose/pose.h"
#include "runtime/scene.h"

enum {
    WALK_PLANES = 6
};

/* A node of the tree. Its ancestors are the `depth` frames before it in memory. */
struct walk_frame {
    mat4 world;
    vec3 color; /* its own or inherited, not clamped, whatever its material */
    const struct fmt_node *node;
    const struct pose_node *state;
    uint32_t instance;
    uint32_t depth; /* 0 for the root */
    enum lod lod;   /* the lowest on its path */
    bool projective;

    /* While it is entered: the children to come, and the planes, in its own frame and with unit
     * normals, behind which a child is skipped. */
    uint32_t next, end;
    uint32_t plane_count;
    vec4 planes[WALK_PLANES];
};

struct walk {
    const struct pose *pose;
    struct walk_frame *frames;
    struct walk_frame *at;
    uint32_t open; /* how many frames are entered */
    bool started;
    uint64_t visits; /* nodes reached, and those that a plane skipped */
};

struct walk walk_start(const struct pose *pose, struct walk_frame *frames);

/* Moves `at` to the next node. False at the end. */
bool walk_next(struct walk *walk);

/* Like walk_next, but false at the end of the innermost entered node, which `at` then is again. */
bool walk_next_child(struct walk *walk);

/* Has the walk go on among the children of `at`, if it is a group, and not past them. */
void walk_enter(struct walk *walk);

/* Moves `at` to one of its own children, which is false if that is not visible. */
bool walk_descend(struct walk *walk, uint32_t instance);

#endif
