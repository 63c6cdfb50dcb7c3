/* Picking tests the very things that drawing is given, in their own frames. */
#ifndef RUNTIME_PICK_PICK_H
#define RUNTIME_PICK_PICK_H

#include "runtime/pose/shape.h"
#include "runtime/view.h"

/* scene_pick, through any point of the picture. */
scene_status pick_ray(scene_view *view, double x, double y);

/* These test one shape or box, and widen the hit's depths, which start out empty (near > far). The
 * ray is the one through x, y in normalised device coordinates. */
void pick_with_ray(const struct pose *pose, const struct drawable *drawable, double x, double y,
                   scene_hit *hit);
void pick_with_frustum(const struct pose *pose, const struct drawable *drawable,
                       const struct frustum *frustum, scene_hit *hit);

/* Widens the hit's depths over the part of a sphere's surface that is inside all the planes. */
void pick_sphere_in_planes(double radius, const mat4 *clip, const vec4 planes[FRUSTUM_SIDES],
                           scene_hit *hit);

static inline void pick_add_depth(scene_hit *hit, double depth) {
    hit->near = min_of(clamp_to(depth, 0, 1), hit->near);
    hit->far = max_of(clamp_to(depth, 0, 1), hit->far);
}

static inline void pick_set_point(scene_hit *hit, vec3 point) {
    hit->point[0] = point.x;
    hit->point[1] = point.y;
    hit->point[2] = point.z;
}

#endif
