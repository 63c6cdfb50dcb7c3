/* Builds from the top down, splitting at the middle of the longest side of the box round the
 * children's centres. Unlike a grid of Morton codes, that is not spoilt by a few distant ones. */
#include "runtime/pose/bvh.h"

#include <stdlib.h>

struct child {
    float center[3];
    uint32_t instance;
};

struct subset {
    struct child *children;
    size_t count;
    struct box centers;
};

/* Reorders a subset of two or more, keeps one side of it, and returns the other. */
static struct subset split(struct subset *subset) {
    vec3 size = box_half(&subset->centers);
    vec3 middle = box_center(&subset->centers);
    size_t axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    double threshold = (const double[]){middle.x, middle.y, middle.z}[axis];
    size_t below = 0;
    for (size_t i = 0; i < subset->count; i++) {
        struct child child = subset->children[i];
        subset->children[i] = subset->children[below];
        subset->children[below] = child;
        below += child.center[axis] < threshold;
    }
    if (below == 0 || below == subset->count) {
        below = subset->count / 2; /* they all have one centre */
    }
    struct subset sides[2] = {{subset->children, below, box_empty()},
                              {subset->children + below, subset->count - below, box_empty()}};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        struct box centers = box_empty();
        for (size_t i = 0; i < sides[side].count; i++) {
            box_add_point(&centers, vec3_from_floats(sides[side].children[i].center));
        }
        sides[side].centers = centers;
    }
    *subset = sides[0];
    return sides[1];
}

/* Splits the largest part until there is one for each lane or each child. Returns how many. */
static size_t split_into_lanes(struct subset parts[BVH_LANES]) {
    size_t count = 1;
    for (; count < BVH_LANES; count++) {
        struct subset *largest = parts;
        for (size_t i = 1; i < count; i++) {
            largest = parts[i].count > largest->count ? &parts[i] : largest;
        }
        if (largest->count == 1) {
            break;
        }
        parts[count] = split(largest);
    }
    return count;
}

/* Adds the nodes over a subset, and gives the hull round it. The result is a reference, or FMT_NONE
 * when memory runs out. */
/* NOLINTNEXTLINE(misc-no-recursion): each level halves a range of floats, or a count */
static uint32_t add_subtree(struct pose *pose, const struct subset *subset,
                            struct compact_hull *hull) {
    if (subset->count == 1) {
        *hull = pose->hulls[subset->children->instance];
        return subset->children->instance;
    }
    struct bvh_node node = {.references = {FMT_NONE, FMT_NONE, FMT_NONE, FMT_NONE}};
    struct subset parts[BVH_LANES] = {*subset};
    size_t count = split_into_lanes(parts);
    struct box all = box_empty();
    for (size_t lane = 0; lane < count; lane++) {
        struct compact_hull part;
        node.references[lane] = add_subtree(pose, &parts[lane], &part);
        if (node.references[lane] == FMT_NONE) {
            return FMT_NONE;
        }
        for (size_t axis = 0; axis < 3; axis++) {
            node.center[axis][lane] = part.center[axis];
            node.half[axis][lane] = part.half[axis];
        }
        struct box box = box_around(vec3_from_floats(part.center), vec3_from_floats(part.half));
        box_add_box(&all, &box);
    }
    struct hull whole = hull_of_box(&all);
    *hull = hull_compact(&whole);
    uint32_t reference = (uint32_t)pose->bvh_nodes.count | BVH_INNER;
    return ARRAY_PUSH(&pose->bvh_nodes, node) ? reference : FMT_NONE;
}

static bool build_group(struct pose *pose, const struct fmt_node *group, struct pose_node *state) {
    state->bvh_root = FMT_NONE;
    if (group->count < BVH_LEAST_CHILDREN) {
        return true;
    }
    struct subset all = {reallocarray(NULL, group->count, sizeof *all.children), 0, box_empty()};
    if (all.children == NULL) {
        return false;
    }
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        if (pose->instances[i].has_geometry) {
            const float *center = pose->hulls[i].center;
            all.children[all.count++] = (struct child){{center[0], center[1], center[2]}, i};
            box_add_point(&all.centers, vec3_from_floats(center));
        }
    }
    struct compact_hull hull;
    state->bvh_root = all.count < 2 ? FMT_NONE : add_subtree(pose, &all, &hull);
    free(all.children);
    return all.count < 2 || state->bvh_root != FMT_NONE;
}

static bool build_groups(struct pose *pose, bool animated) {
    const struct fmt_tables *tables = pose->tables;
    pose->bvh_nodes.count = animated ? pose->still_bvh_nodes : 0;
    for (uint32_t i = 0; i < tables->nodes_count; i++) {
        if (tables->nodes[i].kind == FMT_GROUP && pose->nodes[i].traits.animated == animated &&
            !build_group(pose, &tables->nodes[i], &pose->nodes[i])) {
            return false;
        }
    }
    if (!animated) {
        pose->still_bvh_nodes = pose->bvh_nodes.count;
    }
    return true;
}

bool pose_build_bvhs(struct pose *pose, enum bvh_coverage coverage) {
    pose_enclose(pose);
    for (; pose->bvh_coverage < coverage; pose->bvh_coverage++) {
        if (!build_groups(pose, pose->bvh_coverage == BVHS_FOR_STILL)) {
            return false;
        }
    }
    return true;
}
