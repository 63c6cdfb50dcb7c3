#include "runtime/pose/mesh_bvh.h"

#include "format/limits.h"

#include <stdlib.h>

static inline struct fmt_float3 corner_of(const struct shape_mesh *mesh, size_t triangle,
                                          size_t corner) {
    uint32_t index = mesh->indices[3 * triangle + corner];
    if (mesh->weight == 0) {
        return mesh->positions[index];
    }
    vec3 point = vec3_sub(shape_vertex(mesh, index), vec3_from_doubles(mesh->record->origin));
    return (struct fmt_float3){{(float)point.x, (float)point.y, (float)point.z}};
}

static struct bvh_item item_of(const struct shape_mesh *mesh, uint32_t triangle) {
    struct fmt_float3 a = corner_of(mesh, triangle, 0);
    struct fmt_float3 b = corner_of(mesh, triangle, 1);
    struct fmt_float3 c = corner_of(mesh, triangle, 2);
    struct bvh_item item = {.id = triangle};
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        float low = a.v[axis] < b.v[axis] ? a.v[axis] : b.v[axis];
        float high = a.v[axis] > b.v[axis] ? a.v[axis] : b.v[axis];
        item.min[axis] = low < c.v[axis] ? low : c.v[axis];
        item.max[axis] = high > c.v[axis] ? high : c.v[axis];
    }
    return item;
}

static uint32_t add_block(const struct bvh_item *items, size_t count, void *context) {
    struct mesh_bvh *bvh = context;
    if (!BVH_RESERVE(&bvh->blocks, 1)) {
        return FMT_NONE;
    }
    struct triangle_block *block = &bvh->blocks.items[bvh->blocks.count];
    for (size_t lane = 0; lane < BVH_LANES; lane++) {
        uint32_t triangle = items[lane < count ? lane : 0].id;
        block->triangles[lane] = lane < count ? triangle : FMT_NONE;
        for (size_t corner = 0; corner < 3; corner++) {
            struct fmt_float3 point = corner_of(&bvh->mesh, triangle, corner);
            block->corners[corner][0][lane] = point.v[0];
            block->corners[corner][1][lane] = point.v[1];
            block->corners[corner][2][lane] = point.v[2];
        }
    }
    return (uint32_t)bvh->blocks.count++;
}

static bool build(struct mesh_bvh *bvh, const atomic_bool *cancelled) {
    uint32_t count = bvh->mesh.record->triangle_count;
    ARRAY(struct bvh_item) list = {0};
    bvh->nodes.count = bvh->blocks.count = 0;
    if (!BVH_RESERVE(&list, count) || !BVH_RESERVE(&bvh->blocks, count / 5) ||
        !BVH_RESERVE(&bvh->nodes, count / 16)) {
        free(list.items);
        return false;
    }
    for (uint32_t i = 0; i < count && !is_cancelled(cancelled); i++) {
        list.items[i] = item_of(&bvh->mesh, i);
    }
    struct bvh_builder sah = {&bvh->nodes, BVH_LANES, add_block, bvh, cancelled};
    bool built = !is_cancelled(cancelled) && sah_build(&sah, list.items, count) != FMT_NONE;
    free(list.items);
    return built;
}

/* A morph may carry a mesh beyond what floats hold; it then does without. */
static bool build_for_node(struct pose *pose, uint32_t node, enum bvh_coverage coverage,
                           const atomic_bool *cancelled) {
    const struct fmt_node *record = &pose->tables->nodes[node];
    const struct box *box = &pose->nodes[node].box;
    struct mesh_bvh *bvh = &pose->mesh_bvhs[mesh_bvh_slot(pose->tables, node)];
    bvh->mesh = shape_mesh(pose, record);
    bool moves = bvh->mesh.deforms || fmt_is_animated(record->parameters);
    vec3 origin = vec3_from_doubles(bvh->mesh.record->origin);
    vec3 far = vec3_max(vec3_abs(vec3_sub(box->min, origin)), vec3_abs(vec3_sub(box->max, origin)));
    double reach = max_of(far.x, max_of(far.y, far.z));
    if (bvh->mesh.record->triangle_count < MESH_BVH_LEAST_TRIANGLES ||
        !pose->nodes[node].traits.finite || !(reach <= LIMIT_COORDINATE) ||
        (moves && coverage != BVHS_FOR_ALL)) {
        return true;
    }
    bool built = build(bvh, cancelled);
    bvh->reach = reach;
    bvh->until = !built ? 0 : moves ? pose->moment : UINT64_MAX;
    return built;
}

static size_t slot_count(const struct fmt_tables *tables) {
    return (size_t)tables->meshes_count + tables->nodes_count;
}

bool pose_build_mesh_bvhs(struct pose *pose, enum bvh_coverage coverage,
                          const atomic_bool *cancelled) {
    const struct fmt_tables *tables = pose->tables;
    if (pose->mesh_bvhs == NULL) {
        pose->mesh_bvhs = calloc(slot_count(tables), sizeof *pose->mesh_bvhs);
    }
    bool built = pose->mesh_bvhs != NULL;
    for (uint32_t i = 0; built && i < tables->nodes_count; i++) {
        if (tables->nodes[i].kind == FMT_MESH && pose_mesh_bvh(pose, i) == NULL) {
            built = build_for_node(pose, i, coverage, cancelled);
        }
    }
    return built;
}

void pose_free_mesh_bvhs(struct pose *pose) {
    for (size_t i = 0; pose->mesh_bvhs != NULL && i < slot_count(pose->tables); i++) {
        free(pose->mesh_bvhs[i].nodes.items);
        free(pose->mesh_bvhs[i].blocks.items);
    }
    free(pose->mesh_bvhs);
}
