#include "runtime/walk/frustum.h"

bool frustum_meets(const struct frustum *frustum, const mat4 *clip, const struct hull *hull,
                   unsigned *sides) {
    if (!hull_is_bounded(hull)) {
        return true;
    }
    for (enum frustum_side side = 0; *sides >> side != 0; side++) {
        unsigned bit = 1U << side;
        if (*sides & bit) {
            vec4 plane = frustum_plane(frustum, side, clip);
            double height = vec4_at(plane, hull->center);
            double reach = hull_reach(hull, vec4_xyz(plane));
            if (height < -reach) {
                return false;
            }
            if (height > reach) {
                *sides &= ~bit;
            }
        }
    }
    return true;
}

double pixels_across(const mat4 *clip, const struct hull *hull, int width, int height) {
    vec4 center = mat4_apply(clip, hull->center);
    vec3 w = vec4_xyz(clip->row[3]);
    double nearest = center.w - hull_reach(hull, w);
    if (!hull_is_bounded(hull) || !(nearest > 0)) {
        return INFINITY;
    }
    /* A point's x/w differs from the centre's by (x - w·centre.x/centre.w) / w. */
    vec3 across = vec3_add_scaled(vec4_xyz(clip->row[0]), -center.x / center.w, w);
    vec3 down = vec3_add_scaled(vec4_xyz(clip->row[1]), -center.y / center.w, w);
    return max_of(hull_reach(hull, across) * width, hull_reach(hull, down) * height) / nearest;
}
