/* Leaves that turn to the viewer. A pose knows no camera, so the turn is made by whatever walks it.
 * Such a leaf's own box and hull are of its turned frame, and its instance's hull, like those of
 * its ancestors, holds every turn. */
#ifndef RUNTIME_POSE_FACING_H
#define RUNTIME_POSE_FACING_H

#include "runtime/pose/pose.h"

/* Unit vectors of the world: to the right in the picture, up it, and out of it. */
struct facing {
    vec3 right, up, back;
};

/* What takes the place of a facing leaf's world matrix. It keeps the origin, and the area of a
 * figure in the xy plane. It is affine, unless the origin has w ≤ 0: then nothing changes. */
mat4 facing_turn(const struct facing *facing, const mat4 *world);

/* Gives each group that leads to a facing leaf its `unevenness`. */
void facing_measure_groups(struct pose *pose);

/* A hull, in a group's frame, round every turn of the facing leaf that `local` places there. */
struct hull facing_hull(const struct pose *pose, const struct hull *own, const mat4 *local,
                        struct unevenness group);

#endif
