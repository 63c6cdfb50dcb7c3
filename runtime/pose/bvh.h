/* BVHs over the children of groups. They only add speed, and cost several times as much to
 * build as one scan of the children, so no evaluation builds them: a client asks for them when it
 * has many queries to make. */
#ifndef RUNTIME_POSE_BVH_H
#define RUNTIME_POSE_BVH_H

#include "runtime/pose/pose.h"

enum {
    BVH_LEAST_CHILDREN = 5 /* fewer are as quick to scan */
};

/* Encloses the pose, and builds the BVHs of that coverage that it lacks. Their leaves are
 * instances, and their boxes are in the group's frame. False when memory runs out or it is
 * cancelled, which leaves the pose as usable as it was. `cancelled` may be NULL. */
bool pose_build_bvhs(struct pose *pose, enum bvh_coverage coverage, const atomic_bool *cancelled);

/* A reference to the root of a group's BVH, or FMT_NONE if it has none that is up to date. */
static inline uint32_t pose_bvh_root(const struct pose *pose, const struct pose_node *group) {
    enum bvh_coverage needed = group->traits.animated ? BVHS_FOR_ALL : BVHS_FOR_STILL;
    return pose->bvh_coverage >= needed ? group->bvh_root : FMT_NONE;
}

static inline const struct bvh_node *pose_bvh_node(const struct pose *pose, uint32_t reference) {
    return &pose->bvh_nodes.items[reference & ~BVH_INNER];
}

#endif
