/* Expands the graph into its tree, one node at a time, in tree order:
 *
 *     for (struct walk walk = walk_start(pose, frames, WALK_ALL); walk_next(&walk);)
 *         if (wanted(walk.at)) walk_enter(&walk);
 *
 * Hidden nodes and those at LOD_NONE never appear. A stack of frames serves one walk at a time. */
#ifndef RUNTIME_WALK_WALK_H
#define RUNTIME_WALK_WALK_H

#include "runtime/pose/facing.h"

/* A node of the tree. Its ancestors are the `depth` frames before it in memory. */
struct walk_frame {
    mat4 world;
    vec3 color;     /* its own or inherited, not clamped, whatever its material */
    double opacity; /* the product of those on its path, each clamped to 0..1 */
    const struct fmt_node *node;
    const struct pose_node *state;
    uint32_t instance;
    uint32_t depth; /* 0 for the root */
    enum lod lod;   /* the lowest on its path */
    bool projective;

    /* While it is entered, the children to come: instances, or else indices in `chosen`. */
    uint32_t next, end;
    const uint32_t *chosen;

    /* What one kind of walk or another leaves for the node's children. */
    unsigned cutting_sides; /* the set of the frustum's planes that cut through it */
    size_t path_size;       /* the bytes in its path */
};

/* Which subtrees appear. */
enum walk_filter {
    WALK_ALL,
    WALK_GEOMETRY, /* those that hold a shape whose opacity is not 0 */
    WALK_LIGHTS
};

struct walk {
    const struct pose *pose;
    enum walk_filter filter;
    const struct facing *facing; /* set it to have facing leaves turn; at first it is NULL */
    struct walk_frame *frames;   /* as many as the longest path has steps */
    struct walk_frame *at;       /* NULL before the root */
    uint32_t open;               /* how many frames are entered */
    uint64_t visits;             /* nodes reached, and children skipped; parts do not count */
};

struct walk walk_start(const struct pose *pose, struct walk_frame *frames, enum walk_filter filter);

/* Moves `at` to the next node. False at the end. */
bool walk_next(struct walk *walk);

/* Moves `at` to the next child of the innermost entered node. If there is none it leaves that node,
 * moves `at` back to it, and is false. */
bool walk_next_child(struct walk *walk);

/* Has the walk go on among the children of `at`, and not past them. */
void walk_enter(struct walk *walk);

/* The same, but only among these instances, which must last until it leaves the node. The others
 * count as visits at once. */
void walk_enter_only(struct walk *walk, const uint32_t *instances, uint32_t count);

/* Moves `at` straight to one of its children, or at first to the root, whether it is visible or
 * not: if not, its lod is LOD_NONE. */
void walk_descend(struct walk *walk, uint32_t instance);

/* The frame that paths, picks and blending know: a part's compound, or else the frame itself. */
static inline const struct walk_frame *walk_leaf(const struct walk_frame *frame) {
    return frame->state->traits.part ? frame - 1 : frame;
}

/* Whether the frame has children that are nodes in their own right, and not parts. */
static inline bool walk_is_group(const struct walk_frame *frame) {
    return frame->node->kind == FMT_GROUP && !frame->state->traits.compound;
}

/* Where the frame's instance is written: in its group's file, or the root's in its own. */
static inline scene_place walk_place(const struct fmt_tables *tables,
                                     const struct walk_frame *frame) {
    const struct fmt_node *holder = frame->depth == 0 ? frame->node : frame[-1].node;
    return (scene_place){fmt_node_source(tables, (uint32_t)(holder - tables->nodes)),
                         tables->instances[frame->instance].line};
}

#endif
