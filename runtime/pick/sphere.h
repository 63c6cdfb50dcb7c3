/* The depths of a true sphere within a pick volume. */
#ifndef RUNTIME_PICK_SPHERE_H
#define RUNTIME_PICK_SPHERE_H

#include "runtime/scene.h"
#include "runtime/walk/frustum.h"

/* Widens the hit's depths over the part of a sphere's surface that is inside all the planes. */
void pick_sphere_in_planes(double radius, const mat4 *clip, const vec4 planes[FRUSTUM_SIDES],
                           scene_hit *hit);

#endif
