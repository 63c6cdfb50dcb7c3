/* Moves a ray's planes from frame to frame, and bounds the rounding of what they measure. */
#ifndef RUNTIME_RAY_PLANES_H
#define RUNTIME_RAY_PLANES_H

#include "runtime/ray/line.h"

static inline void start_ray(const struct ray *world, struct local_ray *ray) {
    if (world->has_planes) {
        ray->x = (double_quad){world->across.x, world->up.x, world->along.x, 0};
        ray->y = (double_quad){world->across.y, world->up.y, world->along.y, 0};
        ray->z = (double_quad){world->across.z, world->up.z, world->along.z, 0};
        ray->w = (double_quad){world->across.w, world->up.w, world->along.w, 1};
    } else {
        vec3 unit = vec3_scale(world->direction, world->t_per_length);
        vec3 along = vec3_scale(unit, world->t_per_length);
        vec3 across;
        vec3 up;
        ray_axes(unit, &across, &up);
        ray->x = (double_quad){across.x, up.x, along.x, 0};
        ray->y = (double_quad){across.y, up.y, along.y, 0};
        ray->z = (double_quad){across.z, up.z, along.z, 0};
        ray->w = (double_quad){0, 0, 0, 1} -
                 (ray->x * world->origin.x + ray->y * world->origin.y + ray->z * world->origin.z);
    }
    ray->magnitude = double_quad_abs(ray->w);
    ray->projective = false;
}

/* By the matrix with these rows. `bottom` is NULL for an affine one. */
ALWAYS_INLINE void move_ray(const struct local_ray *restrict outer, const vec4 top[3],
                            const vec4 *bottom, struct local_ray *restrict inner) {
    double_quad x = outer->x * top[0].x + outer->y * top[1].x + outer->z * top[2].x;
    double_quad y = outer->x * top[0].y + outer->y * top[1].y + outer->z * top[2].y;
    double_quad z = outer->x * top[0].z + outer->y * top[1].z + outer->z * top[2].z;
    double_quad w = outer->x * top[0].w + outer->y * top[1].w + outer->z * top[2].w;
    inner->x = bottom == NULL ? x : x + outer->w * bottom->x;
    inner->y = bottom == NULL ? y : y + outer->w * bottom->y;
    inner->z = bottom == NULL ? z : z + outer->w * bottom->z;
    inner->w = bottom == NULL ? w + outer->w : w + outer->w * bottom->w;
    inner->magnitude = outer->magnitude + double_quad_abs(inner->w);
    inner->projective = outer->projective || bottom != NULL;
}

/* The roundings of a hit, relative to the magnitudes that went into it, with room to spare. */
static const double RELATIVE_ERROR = 32 * DBL_EPSILON;

/* This and the next give the greatest magnitude of each coordinate. */
ALWAYS_INLINE vec3 hull_size(const struct hull *hull) {
    return vec3_add(vec3_abs(hull->center), hull->half);
}

ALWAYS_INLINE vec3 ball_size(const vec4 *ball) {
    double radius = sqrt(ball->w);
    return vec3_add(vec3_abs(vec4_xyz(*ball)), (vec3){radius, radius, radius});
}

/* The error of a surface whose coordinates are no larger than `size`. */
ALWAYS_INLINE double error_within(const struct local_ray *ray, vec3 size) {
    double_quad sizes = ray->magnitude + ray_reach(ray, size);
    return RELATIVE_ERROR * (sizes[RAY_ACROSS] + sizes[RAY_UP] + sizes[RAY_ALONG]);
}

/* The same, for a ray that has no planes, in the world's frame and units. */
ALWAYS_INLINE double error_in_world(vec3 origin, vec3 size) {
    size = vec3_add(size, vec3_abs(origin));
    return 2 * RELATIVE_ERROR * (size.x + size.y + size.z);
}

#endif
