/* Meshes whose vertices depend on t. Each is worked out once a frame, however many nodes use it,
 * and only as far as it is asked for. shape.h is how they are read. */
#ifndef RUNTIME_POSE_DEFORM_H
#define RUNTIME_POSE_DEFORM_H

#include "runtime/pose/pose.h"

struct deformed_mesh {
    struct fmt_mesh record; /* the file's, with this frame's box and radius */

    /* Each is NULL where the file's serves. */
    struct fmt_float3 *positions;
    struct fmt_float3 *normals;
    struct fmt_float3 *colors;
    struct fmt_bound *bounds;

    uint64_t placed_at, finished_at; /* the pose's `moment` when each stage was last done */
    bool settled[3]; /* that axis of its positions is constant, and has been written */
    bool finite;     /* its positions and colours are */
};

/* NULL if the mesh does not deform. */
static inline struct deformed_mesh *pose_deformed(const struct pose *pose, uint32_t mesh) {
    return pose->deformed == NULL ? NULL : pose->deformed[mesh];
}

/* False when memory runs out. deform_free is safe either way. */
bool deform_init(struct pose *pose);
void deform_free(struct pose *pose);

/* Brings any mesh's positions, colours and box to the pose's frame. False if one is not finite. */
bool deform_vertices(struct pose *pose, uint32_t mesh);

/* The same, and then its normals and its BVH. pose_enclose does this for the meshes that nodes use,
 * so only whoever draws a coarser approximation need call it. */
bool deform_mesh(struct pose *pose, uint32_t mesh);

#endif
