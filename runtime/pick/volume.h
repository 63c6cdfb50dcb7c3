/* The depths of one shape within a rectangle's frustum, found in the shape's own frame. */
#ifndef RUNTIME_PICK_VOLUME_H
#define RUNTIME_PICK_VOLUME_H

#include "runtime/walk/cull.h"

/* Widens the hit's depths over the part of a shape, or a box, that is inside. */
void pick_in_frustum(const struct pose *pose, const struct drawable *drawable,
                     const struct frustum *frustum, scene_hit *hit);

#endif
