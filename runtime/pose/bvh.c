#include "runtime/pose/bvh.h"

#include <stdlib.h>

static struct bvh_item item_of(const struct pose *pose, uint32_t instance) {
    const struct compact_hull *hull = &pose->hulls[instance];
    struct bvh_item item = {.id = instance};
    for (size_t axis = 0; axis < 3; axis++) {
        item.min[axis] = (float)max_of((double)hull->center[axis] - hull->half[axis], -FLT_MAX);
        item.max[axis] = (float)min_of((double)hull->center[axis] + hull->half[axis], FLT_MAX);
    }
    return item;
}

static bool build_group(struct pose *pose, const struct fmt_node *group, struct pose_node *state,
                        const atomic_bool *cancelled) {
    state->bvh_root = FMT_NONE;
    if (group->count < BVH_LEAST_CHILDREN) {
        return true;
    }
    struct bvh_item *items = reallocarray(NULL, group->count, sizeof *items);
    if (items == NULL) {
        return false;
    }
    size_t count = 0;
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        if (pose->instances[i].has_geometry) {
            items[count++] = item_of(pose, i);
        }
    }
    struct bvh_builder builder = {&pose->bvh_nodes, .leaf_size = 1, .cancelled = cancelled};
    state->bvh_root = count < 2 ? FMT_NONE : sah_build(&builder, items, count);
    free(items);
    return count < 2 || state->bvh_root != FMT_NONE;
}

static bool build_groups(struct pose *pose, bool animated, const atomic_bool *cancelled) {
    const struct fmt_tables *tables = pose->tables;
    pose->bvh_nodes.count = animated ? pose->still_bvh_nodes : 0;
    for (uint32_t i = 0; i < tables->nodes_count; i++) {
        if (tables->nodes[i].kind == FMT_GROUP && pose->nodes[i].traits.animated == animated &&
            !build_group(pose, &tables->nodes[i], &pose->nodes[i], cancelled)) {
            return false;
        }
    }
    if (!animated) {
        pose->still_bvh_nodes = pose->bvh_nodes.count;
    }
    return true;
}

bool pose_build_bvhs(struct pose *pose, enum bvh_coverage coverage, const atomic_bool *cancelled) {
    pose_enclose(pose);
    for (; pose->bvh_coverage < coverage; pose->bvh_coverage++) {
        if (!build_groups(pose, pose->bvh_coverage == BVHS_FOR_STILL, cancelled)) {
            return false;
        }
    }
    return true;
}
