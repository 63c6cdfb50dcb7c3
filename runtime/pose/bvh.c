#include "runtime/pose/bvh.h"

#include <stdlib.h>
#include <string.h>

static struct bvh_item item_of(const struct pose *pose, uint32_t instance) {
    const struct compact_hull *hull = &pose->hulls[instance];
    struct bvh_item item = {.id = instance};
    for (size_t axis = 0; axis < 3; axis++) {
        item.min[axis] = (float)max_of((double)hull->center[axis] - hull->half[axis], -FLT_MAX);
        item.max[axis] = (float)min_of((double)hull->center[axis] + hull->half[axis], FLT_MAX);
    }
    return item;
}

static vec4 ball_of(const struct pose *pose, uint32_t instance) {
    const vec4 none = {0, 0, 0, -1};
    uint32_t child = pose->tables->instances[instance].child;
    struct pose_instance placed = pose->instances[instance];
    const struct fmt_node *node = &pose->tables->nodes[child];
    if (node->kind != FMT_SPHERE || placed.lod != LOD_FULL || placed.projective ||
        (node->material != FMT_NONE &&
         pose->tables->materials[node->material].texture != FMT_NONE)) {
        return none;
    }
    const vec4 *rows = pose->top_rows[instance];
    double square = vec3_dot(vec4_xyz(rows[0]), vec4_xyz(rows[0]));
    double uneven = 0;
    for (size_t i = 0; i < 3; i++) {
        uneven += fabs(vec3_dot(vec4_xyz(rows[i]), vec4_xyz(rows[i])) - square) +
                  fabs(vec3_dot(vec4_xyz(rows[i]), vec4_xyz(rows[(i + 1) % 3])));
    }
    double radius = pose->nodes[child].hull.radius;
    return uneven < 8 * DBL_EPSILON * square
               ? (vec4){rows[0].w, rows[1].w, rows[2].w, square * radius * radius}
               : none;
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
            pose->balls[i] = ball_of(pose, i);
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

/* FMT_NONE unless there is just one. */
static uint32_t only_child(const struct pose *pose, const struct fmt_node *node) {
    uint32_t found = FMT_NONE;
    for (uint32_t i = node->first; node->kind == FMT_GROUP && i < node->first + node->count; i++) {
        if (pose->instances[i].has_geometry && found != FMT_NONE) {
            return FMT_NONE;
        }
        found = pose->instances[i].has_geometry ? i : found;
    }
    return found;
}

static void find_trunk(struct pose *pose) {
    const struct fmt_tables *tables = pose->tables;
    struct trunk *trunk = &pose->trunk;
    mat4 world = mat4_identity();
    trunk->length = 0;
    for (uint32_t next = fmt_root_instance(tables);
         next != FMT_NONE && trunk->length < COUNT_OF(trunk->path);) {
        uint32_t child = tables->instances[next].child;
        if (pose->instances[next].lod != LOD_FULL || pose->instances[next].projective ||
            pose->nodes[child].traits.facing) {
            break;
        }
        mat4 local = pose_local(pose, next);
        world = mat4_mul(&world, &local);
        trunk->path[trunk->length++] = next;
        trunk->bvh_root =
            tables->nodes[child].kind == FMT_GROUP ? pose->nodes[child].bvh_root : FMT_NONE;
        next = only_child(pose, &tables->nodes[child]);
    }
    mat4 identity = mat4_identity();
    trunk->is_identity = true;
    for (size_t i = 0; i < 3; i++) {
        vec4 change = vec4_add_scaled(world.row[i], -1, identity.row[i]);
        trunk->is_identity &= change.x == 0 && change.y == 0 && change.z == 0 && change.w == 0;
    }
    memcpy(trunk->top_rows, world.row, sizeof trunk->top_rows);
}

bool pose_build_bvhs(struct pose *pose, enum bvh_coverage coverage, const atomic_bool *cancelled) {
    pose_enclose(pose);
    if (pose->balls == NULL) {
        pose->balls = reallocarray(NULL, pose->tables->instances_count, sizeof *pose->balls);
    }
    for (; pose->bvh_coverage < coverage; pose->bvh_coverage++) {
        if (pose->balls == NULL ||
            !build_groups(pose, pose->bvh_coverage == BVHS_FOR_STILL, cancelled)) {
            return false;
        }
    }
    find_trunk(pose);
    return true;
}
