/* BVHs over meshes, for a client that casts a great many rays. The file's own BVH costs nothing to
 * get, and serves until then; these are several times as quick to search. */
#ifndef RUNTIME_POSE_MESH_BVH_H
#define RUNTIME_POSE_MESH_BVH_H

#include "runtime/pose/shape.h"

enum {
    MESH_BVH_LEAST_TRIANGLES = 3 /* fewer are as quick to test one by one */
};

/* A leaf: up to eight triangles in single precision, without the mesh's origin. It tells which of
 * them are worth the exact test. */
struct triangle_block {
    float corners[3][3][BVH_LANES]; /* by corner, then by axis */
    uint32_t triangles[BVH_LANES];  /* FMT_NONE in an unused lane; those come last */
};

struct mesh_bvh {
    struct shape_mesh mesh;
    bvh_node_list nodes; /* the root is first */
    ARRAY(struct triangle_block) blocks;
    double reach;   /* the greatest magnitude of any coordinate */
    uint64_t until; /* the last `moment` of the pose at which it holds; 0 if it is not built */
};

/* Builds those that the enclosed pose lacks, for the meshes that are still or for all. False when
 * memory runs out or it is cancelled, which leaves the pose as usable as it was. */
bool pose_build_mesh_bvhs(struct pose *pose, enum bvh_coverage coverage,
                          const atomic_bool *cancelled);

void pose_free_mesh_bvhs(struct pose *pose);

/* Nodes share their mesh's, unless each has a morph weight of its own. */
static inline size_t mesh_bvh_slot(const struct fmt_tables *tables, uint32_t node) {
    uint32_t mesh = tables->nodes[node].first;
    return tables->meshes[mesh].morph_positions == FMT_NONE ? mesh
                                                            : (size_t)tables->meshes_count + node;
}

/* A mesh node's, or NULL if it has none that is up to date. */
static inline const struct mesh_bvh *pose_mesh_bvh(const struct pose *pose, uint32_t node) {
    const struct mesh_bvh *bvh =
        pose->mesh_bvhs == NULL ? NULL : &pose->mesh_bvhs[mesh_bvh_slot(pose->tables, node)];
    return bvh != NULL && bvh->until >= pose->moment ? bvh : NULL;
}

#endif
