/* The part of clip space that shows in a rectangle of the picture. Its planes are pulled back into
 * each node's own frame, which needs no inverse, so singular matrices are no special case. */
#ifndef RUNTIME_WALK_FRUSTUM_H
#define RUNTIME_WALK_FRUSTUM_H

#include "runtime/math/plane.h"
#include "runtime/pose/bounds.h"

#include <stddef.h>

enum frustum_side {
    FRUSTUM_LEFT,
    FRUSTUM_RIGHT,
    FRUSTUM_BOTTOM,
    FRUSTUM_TOP,
    FRUSTUM_NEAR,
    FRUSTUM_FAR,
    FRUSTUM_SIDES
};

enum {
    FRUSTUM_EVERY_SIDE = (1 << FRUSTUM_SIDES) - 1,
    FRUSTUM_ENDS = 1 << FRUSTUM_NEAR | 1 << FRUSTUM_FAR
};

/* A rectangle of pixels, from the top left. */
struct region {
    int x, y, width, height;
};

static inline bool region_contains(const struct region *region, int x, int y) {
    return x >= region->x && x < region->x + region->width && y >= region->y &&
           y < region->y + region->height;
}

/* In normalised device coordinates. */
struct frustum {
    double left, right, bottom, top;
};

static inline double device_x(double pixel, int width) {
    return 2 * pixel / width - 1;
}

static inline double device_y(double pixel, int height) {
    return 1 - 2 * pixel / height;
}

/* The window depth of a point in clip space: 0..1 between the near and far planes. */
static inline double window_depth(vec4 clip) {
    return 0.5 + 0.5 * clip.z / clip.w;
}

/* The region, of a picture of that size, with `margin` pixels more on every side. */
static inline struct frustum frustum_of_region(const struct region *region, int width, int height,
                                               double margin) {
    return (struct frustum){device_x(region->x - margin, width),
                            device_x(region->x + margin + region->width, width),
                            device_y(region->y + margin + region->height, height),
                            device_y(region->y - margin, height)};
}

/* A side, as a plane of the frame that `clip` starts from. It is positive inside. */
static inline vec4 frustum_plane(const struct frustum *frustum, enum frustum_side side,
                                 const mat4 *clip) {
    const double edges[FRUSTUM_SIDES] = {
        frustum->left, frustum->right, frustum->bottom, frustum->top, -1, 1};
    vec4 plane = vec4_add_scaled(clip->row[side / 2], -edges[side], clip->row[3]);
    return side % 2 == 0 ? plane : vec4_scale(plane, -1);
}

/* False if the hull is wholly outside. Otherwise clears, in the set `sides`, the bit of each side
 * that it is wholly inside. */
bool frustum_meets(const struct frustum *frustum, const mat4 *clip, const struct hull *hull,
                   unsigned *sides);

/* A bound on a hull's width and height in pixels. Infinite if it reaches the eye's plane. */
double pixels_across(const mat4 *clip, const struct hull *hull, int width, int height);

#endif
