/* A ray of the tracer, with the frame whose coordinates its planes measure. */
#ifndef PLAYER_RENDER_TRACE_RAY_SPACE_H
#define PLAYER_RENDER_TRACE_RAY_SPACE_H

#include "player/render/trace/snapshot.h"

/* Where the planes give a, u and t, the point is origin + a·across + u·up + t·direction. */
struct ray_space {
    vec3 origin, across, up, direction;
    double unit; /* the world's length for 1 of a or u */

    /* Half a pixel at t is radius + spread·t. */
    double radius, spread;

    /* For one of the camera's: how far it is from the middle of its pixel, in half pixels. */
    bool from_camera;
    double off_center[2];
};

static inline double ray_space_half_pixel(const struct ray_space *space, double t) {
    return space->radius + space->spread * t;
}

/* From a point, in a unit direction, with the space's footprint. */
ALWAYS_INLINE void ray_space_aim(struct ray_space *space, struct ray *ray, vec3 origin,
                                 vec3 direction) {
    ray_aim(ray, origin, direction, 1);
    ray->radius = space->radius;
    ray->spread = space->spread;
    space->origin = origin;
    space->direction = direction;
    space->unit = 1;
    space->from_camera = false;
}

/* One that was aimed has no `across` or `up` until this is called. */
static inline void ray_space_find_axes(struct ray_space *space) {
    if (!space->from_camera) {
        ray_axes(space->direction, &space->across, &space->up);
    }
}

/* This and the next go through a place in a pixel, which is counted from the top left. */
struct stream_ray primary_ray(const struct snapshot *snapshot, int x, int y,
                              struct sample_place place, double *t_per_length);

void ray_space_from_camera(struct ray_space *space, struct ray *ray,
                           const struct snapshot *snapshot, int x, int y,
                           struct sample_place place);

/* A direction of a hit's own frame, at its point, as the planes measure it. */
static inline vec3 hit_direction(const struct ray_hit *hit, vec3 direction) {
    const struct local_ray *ray = hit->ray;
    ray_column image = ray->x * direction.x + ray->y * direction.y + ray->z * direction.z;
    if (ray->projective) {
        image[RAY_ALONG] -= hit->t * image[RAY_W];
        image /= vec4_at(ray_plane(ray, RAY_W), hit->point);
    }
    return (vec3){image[RAY_ACROSS], image[RAY_UP], image[RAY_ALONG]};
}

static inline vec3 ray_space_to_world(const struct ray_space *space, vec3 measured) {
    return vec3_add_scaled(
        vec3_add_scaled(vec3_scale(space->across, measured.x), measured.y, space->up), measured.z,
        space->direction);
}

/* Where a hit is in the world. Rounding may leave it beside the ray, but it is on its surface. */
static inline vec3 ray_space_point(const struct ray_space *space, const struct ray_hit *hit) {
    const struct local_ray *ray = hit->ray;
    ray_column at = ray->x * hit->point.x + ray->y * hit->point.y + ray->z * hit->point.z + ray->w;
    if (ray->projective) {
        at /= at[RAY_W];
    }
    return vec3_add(space->origin,
                    ray_space_to_world(space, (vec3){at[RAY_ACROSS], at[RAY_UP], hit->t}));
}

#endif
