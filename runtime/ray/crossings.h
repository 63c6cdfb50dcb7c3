/* What a traversal does when its ray crosses the node at hand. Only traverse.c includes it. */
#ifndef RUNTIME_RAY_CROSSINGS_H
#define RUNTIME_RAY_CROSSINGS_H

#include "runtime/ray/planes.h"
#include "runtime/ray/traversal.h"

/* The ray in the frame of the node at hand, measured from `anchor`. */
ALWAYS_INLINE struct ray_line current_line(const struct traversal *traversal, vec3 anchor) {
    const struct local_ray *ray = traversal->hit.ray;
    return traversal->in_world ? world_line(&traversal->query->ray, anchor)
                               : ray_line(ray, ray_at(ray, anchor));
}

/* The frame of the node at hand, with its world matrix and its ancestors. */
static const struct walk_frame *current_frame(struct traversal *traversal) {
    const struct walk_frame *frame =
        place_frames(traversal->pose, traversal->query->facing, traversal->scratch->frames,
                     traversal->hit.path, traversal->placed, traversal->hit.depth);
    traversal->placed = traversal->hit.depth + 1;
    return frame;
}

__attribute__((noinline)) static bool is_placed_well(struct traversal *traversal) {
    return check_placement(traversal->pose, current_frame(traversal), traversal->query->warnings);
}

static bool beats_nearest(const struct traversal *traversal) {
    const struct ray_hit *hit = &traversal->hit;
    const struct ray_hit *nearest = traversal->nearest;
    double slack = max_of(ray_hit_slack(hit), ray_hit_slack(nearest));
    if (fabs(hit->t - nearest->t) > slack) {
        return hit->t < nearest->t;
    }
    if (path_follows(hit->path, hit->depth, nearest->path, nearest->depth)) {
        return true;
    }
    return !path_follows(nearest->path, nearest->depth, hit->path, hit->depth) &&
           (hit->triangle == nearest->triangle ? hit->t < nearest->t
                                               : hit->triangle > nearest->triangle);
}

ALWAYS_INLINE void keep_if_nearest(struct traversal *traversal) {
    const struct ray_hit *hit = &traversal->hit;
    struct ray_scratch *scratch = traversal->scratch;
    if (traversal->found && !beats_nearest(traversal)) {
        return;
    }
    *traversal->nearest = *hit;
    traversal->nearest->path = scratch->nearest_path;
    if (hit->ray != NULL) {
        scratch->nearest_ray = *hit->ray;
        traversal->nearest->ray = &scratch->nearest_ray;
    }
    for (uint32_t i = 0; i <= hit->depth; i++) {
        scratch->nearest_path[i] = hit->path[i];
    }
    traversal->t_max = min_of(hit->t + ray_hit_slack(hit), traversal->t_max);
}

/* The hit has all but its frame. */
static void report(struct traversal *traversal) {
    const struct ray_query *query = traversal->query;
    struct ray_hit *hit = &traversal->hit;
    if (!query->frameless) {
        if (hit->kind != RAY_HIT_SPECK && !is_placed_well(traversal)) {
            return;
        }
        hit->frame = current_frame(traversal);
    }
    if (query->filter != NULL && !query->filter(hit, query->context)) {
        hit->repeat = true;
        return;
    }
    if (traversal->goal == FIND_NEAREST) {
        keep_if_nearest(traversal);
    } else if (traversal->goal == FIND_ALL) {
        traversal->status = traversal->visitor(hit, query->context);
    }
    traversal->found = hit->repeat = true;
    traversal->stopped = traversal->goal == FIND_ANY || traversal->status != SCENE_OK;
}

/* Reports a point of the ray, if it is in the range. */
ALWAYS_INLINE void cross_at(struct traversal *traversal, vec3 point, uint32_t triangle, double u,
                            double v) {
    struct ray_hit *hit = &traversal->hit;
    double_quad at = ray_at(hit->ray, point);
    double t = hit->ray->projective ? at[RAY_ALONG] / at[RAY_W] : at[RAY_ALONG];
    if (t >= traversal->query->ray.t_min && t <= traversal->t_max && !traversal->stopped) {
        hit->t = t;
        hit->point = point;
        hit->triangle = triangle;
        hit->u = u;
        hit->v = v;
        hit->ball = NULL;
        hit->error = error_within(hit->ray, hull_size(&hit->state->hull));
        hit->error = hit->ray->projective ? hit->error / fabs(at[RAY_W]) : hit->error;
        report(traversal);
    }
}

#endif
