/* Chooses, among a mesh's coarser forms, the cheapest that looks the same. */
#ifndef PLAYER_RENDER_APPROXIMATION_H
#define PLAYER_RENDER_APPROXIMATION_H

#include "runtime/pose/shape.h"
#include "runtime/walk/cull.h"

/* The picture that a form is chosen for. */
struct approximation_target {
    int width, height;
    double least_w; /* of anything that shows, in clip space */
};

/* Whether a mesh node has any coarser form. */
static inline bool approximation_exists(const struct fmt_tables *tables,
                                        const struct fmt_node *node) {
    return fmt_approximation(tables, node->first).mesh != FMT_NONE &&
           tables->meshes[node->first].morph_positions == FMT_NONE;
}

/* For a mesh that has some: the coarsest that strays by less than a quarter of a pixel. */
uint32_t approximation_choose(const struct fmt_tables *tables, uint32_t mesh,
                              const struct hull *hull, const mat4 *clip,
                              const struct approximation_target *target);

/* A drawable's mesh in that form, at the pose's frame. */
struct shape_mesh approximation_for_picture(struct pose *pose, const struct drawable *drawable,
                                            const struct approximation_target *target);

/* A node's mesh, in the coarsest form that holds still and strays by less than a share of its size.
 */
struct shape_mesh approximation_within(const struct pose *pose, const struct fmt_node *node,
                                       double share);

#endif
