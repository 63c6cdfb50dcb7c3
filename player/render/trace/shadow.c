/* How much of a light gets past what lies in its way. */
#include "player/render/trace/worker.h"

enum {
    REMEMBERED_CROSSINGS = 8
};

struct shadow_ray {
    struct ray_space space; /* first, for the speck test */
    const struct snapshot *snapshot;
    double passed; /* by the leaves before the one at hand */

    /* That one passes its opacity once, however many of its surfaces are crossed. */
    double opacity, clear;
    size_t count;
    double crossings[REMEMBERED_CROSSINGS]; /* its latest t's */
};

static double passed_so_far(const struct shadow_ray *shadow) {
    return shadow->passed * (1 - shadow->opacity * (1 - shadow->clear));
}

/* A ray through a side that two triangles share hits both. */
static bool is_new_crossing(struct shadow_ray *shadow, const struct ray_hit *hit) {
    for (size_t i = 0; i < shadow->count && i < REMEMBERED_CROSSINGS; i++) {
        if (fabs(hit->t - shadow->crossings[i]) <= ray_hit_slack(hit)) {
            return false;
        }
    }
    shadow->crossings[shadow->count++ % REMEMBERED_CROSSINGS] = hit->t;
    return true;
}

static double clearness(const struct shadow_ray *shadow, const struct ray_hit *hit) {
    const struct snapshot *snapshot = shadow->snapshot;
    if (hit->kind == RAY_HIT_SPECK) {
        return 0;
    }
    const struct surface *surface = &snapshot->shapes[hit->node].surface;
    struct interaction at;
    at.alpha = surface->alpha;
    if (surface->alpha_mode != ALPHA_UNIFORM) {
        interaction_paint(&at, snapshot, &shadow->space, hit);
    }
    return 1 - at.alpha + at.alpha * surface->transmission;
}

static bool stops_light(const struct ray_hit *hit, void *context) {
    struct shadow_ray *shadow = context;
    if (!hit->repeat) {
        shadow->passed = passed_so_far(shadow);
        shadow->opacity = hit_opacity(shadow->snapshot->pose, hit);
        shadow->clear = 1;
        shadow->count = 0;
    }
    double clear = clearness(shadow, hit);
    if (clear == 0 || (clear != 1 && is_new_crossing(shadow, hit))) {
        shadow->clear *= clear;
    }
    return passed_so_far(shadow) < 1e-6;
}

/* It stops a hair short, since a light may lie on a surface. */
static double cast(struct worker *worker, const struct receiver *receiver) {
    struct shadow_ray shadow;
    struct ray_query query;
    shadow.space.radius = receiver->half_pixel;
    shadow.space.spread = 0;
    shadow.snapshot = worker->snapshot;
    shadow.passed = shadow.clear = shadow.opacity = 1;
    ray_space_aim(&shadow.space, &query.ray, receiver->point, receiver->direction);
    query.ray.t_min = receiver->t_min;
    query.ray.t_max = receiver->distance * (1 - 1e-9) - 16 * receiver->error;
    worker_start_query(worker, &query, false);
    query.filter = worker->snapshot->is_opaque ? NULL : stops_light;
    query.last_blocker = worker->snapshot->is_opaque ? receiver->last_blocker : NULL;
    query.context = &shadow;
    bool stopped = false;
    worker_pay(worker, ray_any(worker->snapshot->pose, &query, &worker->scratch, &stopped));
    return stopped ? 0 : passed_so_far(&shadow);
}

/* The mean over a lattice of 3 × 3 × 3 points. If its corners and its centre agree, the point is
 * taken to lie outside any penumbra. */
static double cast_soft(struct worker *worker, const struct light *light,
                        const struct receiver *receiver) {
    double center = cast(worker, receiver);
    double sum = center;
    bool agree = true;
    for (int corners = 1; corners >= 0; corners--) {
        for (int i = 0; i < 27; i++) {
            const int at[] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
            if (i != 27 / 2 && (at[0] * at[1] * at[2] != 0) == corners) {
                vec3 shift = vec3_scale((vec3){at[0], at[1], at[2]}, light->offset);
                struct light moved = {FMT_LIGHT_POINT,
                                      .position = vec3_add(light->position, shift)};
                struct receiver turned = *receiver;
                receiver_face(&turned, &moved);
                double share = cast(worker, &turned);
                agree &= share == center;
                sum += share;
            }
        }
        if (agree) {
            return center;
        }
    }
    return sum / 27;
}

double shadow_visibility(struct worker *worker, const struct light *light,
                         const struct receiver *receiver) {
    return light->offset > 0 ? cast_soft(worker, light, receiver) : cast(worker, receiver);
}
