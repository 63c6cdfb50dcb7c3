/* BVHs over the children of large groups. They only add speed, and cost several times as much to
 * build as one scan of the children, so no evaluation builds them: a client asks for them when it
 * has many queries to make. */
#ifndef RUNTIME_POSE_BVH_H
#define RUNTIME_POSE_BVH_H

#include "runtime/pose/pose.h"

enum {
    BVH_LEAST_CHILDREN = 32, /* fewer are as quick to scan */
    BVH_LANES = 4
};

/* Set in a reference to a node of the pose's BVHs. Without it, a reference is an instance. */
#define BVH_INNER UINT32_C(0x80000000)

/* Up to four boxes in the group's frame, laid out to be tested side by side. */
struct bvh_node {
    float center[3][BVH_LANES];
    float half[3][BVH_LANES];
    uint32_t references[BVH_LANES]; /* FMT_NONE in an unused lane */
};

/* Encloses the pose, and builds the BVHs of that coverage that it lacks. False when memory runs
 * out, which leaves the pose as usable as it was. */
bool pose_build_bvhs(struct pose *pose, enum bvh_coverage coverage);

/* A reference to the root of a group's BVH, or FMT_NONE if it has none that is up to date. */
static inline uint32_t pose_bvh_root(const struct pose *pose, const struct pose_node *group) {
    enum bvh_coverage needed = group->traits.animated ? BVHS_FOR_ALL : BVHS_FOR_STILL;
    return pose->bvh_coverage >= needed ? group->bvh_root : FMT_NONE;
}

static inline const struct bvh_node *pose_bvh_node(const struct pose *pose, uint32_t reference) {
    return &pose->bvh_nodes.items[reference & ~BVH_INNER];
}

#endif
