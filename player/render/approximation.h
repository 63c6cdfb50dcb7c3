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

/* The coarsest form of a drawable's mesh that strays by less than a quarter of a pixel. */
uint32_t approximation_choose(const struct fmt_tables *tables, const struct drawable *drawable,
                              const struct approximation_target *target);

/* That form, at the pose's frame. */
struct shape_mesh approximation_for_picture(struct pose *pose, const struct drawable *drawable,
                                            const struct approximation_target *target);

/* A node's mesh, in the coarsest form that holds still and strays by less than a share of its size.
 */
struct shape_mesh approximation_within(const struct pose *pose, const struct fmt_node *node,
                                       double share);

#endif
