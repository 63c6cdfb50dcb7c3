/* What a shape is like where a ray meets it. */
#ifndef PLAYER_RENDER_TRACE_INTERACTION_H
#define PLAYER_RENDER_TRACE_INTERACTION_H

#include "player/render/trace/ray_space.h"
#include "runtime/ray/planes.h"

struct interaction {
    const struct snapshot_shape *shape;
    vec3 color;
    double alpha;

    /* The rest is in the world. The normals are unit vectors on its outside. */
    vec3 point;
    vec3 face, normal; /* of the surface itself, and to shade with */
    double error;      /* this far from the point along `face`, a ray is clear of it */
    bool is_smooth;    /* it has normals of its own, and the bulges are set */
    vec3 bulges[2];    /* from the point to the smooth surface that its normals suggest, outside and
                        * inside; zero where that lies behind it */
};

/* The product of the opacities on a hit's path. */
double hit_opacity(const struct pose *pose, const struct ray_hit *hit);

/* A hit's own or inherited colour, clamped. */
vec3 hit_color(const struct pose *pose, const struct ray_hit *hit);

/* Fills in the shape, the colour and alpha. */
void interaction_paint(struct interaction *at, const struct snapshot *snapshot,
                       const struct ray_space *space, const struct ray_hit *hit);

/* Fills in the rest. */
void interaction_place(struct interaction *at, const struct ray_space *space,
                       const struct ray_hit *hit);

/* As vec3_unit, with one division. */
static inline vec3 direction_of(vec3 a) {
    double squared = vec3_dot(a, a);
    return squared > 0 ? vec3_scale(a, 1 / sqrt(squared)) : a;
}

/* Fills in all, for a stream's hit on a plain ball. False for any other hit. */
ALWAYS_INLINE bool interaction_on_ball(struct interaction *at, const struct snapshot *snapshot,
                                       vec3 origin, const struct stream_hit *found) {
    if (snapshot->balls.count == 0) {
        return false;
    }
    const struct plain_ball *plain =
        &snapshot->balls.items[found->primitive - snapshot->first_ball];
    const vec4 *ball = &snapshot->pose->balls[found->primitive];
    at->shape = plain->shape;
    at->color = plain->color;
    at->point = found->point;
    at->face = at->normal = direction_of(vec3_sub(found->point, vec4_xyz(*ball)));
    at->error = error_in_world(origin, ball_size(ball));
    at->is_smooth = false;
    return at->shape != NULL;
}

#endif
