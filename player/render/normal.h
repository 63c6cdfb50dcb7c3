/* How every renderer treats a mesh's own normals. */
#ifndef PLAYER_RENDER_NORMAL_H
#define PLAYER_RENDER_NORMAL_H

#include "runtime/math/vector.h"

#define SIDEWAYS_COSINE 0.01
#define SIDEWAYS_BLEND 0.04

/* The unit normal to shade with: the given one, turned to the side that `face` is on. One that
 * lies in the face, to within SIDEWAYS_COSINE, has no side but what rounding gives it, so the
 * face's own stands in. Over the next SIDEWAYS_BLEND the two are blended, so that rounding shows
 * nowhere. Both are unit vectors, or `given` is zero. */
static inline vec3 orient_normal(vec3 given, vec3 face) {
    double cosine = vec3_dot(given, face);
    double trust = clamp_to((fabs(cosine) - SIDEWAYS_COSINE) / SIDEWAYS_BLEND, 0, 1);
    return vec3_unit(vec3_add_scaled(vec3_scale(face, 1 - trust), copysign(trust, cosine), given));
}

#endif
