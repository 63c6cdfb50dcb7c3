/* How much of a light gets past what lies in its way. */
#include "player/render/trace/worker.h"

enum {
    REMEMBERED_CROSSINGS = 8,
    LATTICE_POINTS = 27
};

static const double LEAST_PASSED = 1e-6;

static double share_passed(const struct surface *surface, double alpha) {
    return 1 - alpha + alpha * surface->transmission;
}

/* ---- One ray ---- */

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
    return share_passed(surface, at.alpha);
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
    return passed_so_far(shadow) < LEAST_PASSED;
}

static double cast_alone(struct worker *worker, const struct stream_ray *ray, double half_pixel) {
    struct shadow_ray shadow;
    struct ray_query query;
    shadow.space.radius = half_pixel;
    shadow.space.spread = 0;
    shadow.snapshot = worker->snapshot;
    shadow.passed = shadow.clear = shadow.opacity = 1;
    ray_space_aim(&shadow.space, &query.ray, ray->origin, ray->direction);
    query.ray.t_min = ray->t_min;
    query.ray.t_max = ray->t_max;
    worker_start_query(worker, &query, false);
    query.filter = worker->snapshot->is_opaque ? NULL : stops_light;
    query.context = &shadow;
    bool stopped = false;
    worker_pay(worker, ray_any(worker->snapshot->pose, &query, &worker->scratch, &stopped));
    return stopped ? 0 : passed_so_far(&shadow);
}

/* ---- Many rays at once ---- */

struct dimming {
    const struct snapshot *snapshot;
    double *passed;
};

/* Dims a ray at each surface of a ball. Meshes, and scenes with opacities, are left to cast_alone:
 * a mesh may give one crossing twice, and an opacity counts only once for each leaf. */
static enum stream_outcome dim_light(const struct stream_crossing *crossing, void *context) {
    const struct dimming *dimming = context;
    const struct snapshot_shape *shape = snapshot_shape_of(dimming->snapshot, crossing->instance);
    if (shape->kind != FMT_SPHERE || dimming->snapshot->pose->tables->opacities_count > 0) {
        return STREAM_DEFERRED;
    }
    double *passed = &dimming->passed[crossing->ray];
    *passed *= share_passed(&shape->surface, shape->surface.alpha);
    return *passed < LEAST_PASSED ? STREAM_HIT : STREAM_MISS;
}

static void cast(struct worker *worker, struct shadow_wave *shadows) {
    struct wave *wave = &shadows->wave;
    struct dimming dimming = {worker->snapshot, shadows->passed};
    for (size_t i = 0; i < wave->count; i++) {
        shadows->passed[i] = 1;
    }
    worker_cast(worker, wave, true, worker->snapshot->is_opaque ? NULL : dim_light, &dimming);
    for (size_t i = 0; i < wave->count; i++) {
        enum stream_outcome outcome = wave->hits[i].outcome;
        shadows->passed[i] = outcome == STREAM_DEFERRED
                                 ? cast_alone(worker, &wave->rays[i], shadows->lights[i].half_pixel)
                                 : shadows->passed[i] * (outcome == STREAM_MISS);
    }
}

void shadow_flush(struct worker *worker) {
    struct shadow_wave *shadows = &worker->shadows;
    cast(worker, shadows);
    for (size_t i = 0; i < shadows->wave.count; i++) {
        const struct pending_light *light = &shadows->lights[i];
        if (shadows->passed[i] > 0) {
            worker_add(worker, light->pixel, vec3_scale(light->color, shadows->passed[i]));
        }
    }
    shadows->wave.count = 0;
}

/* ---- One point ---- */

static void add_ray(struct shadow_wave *shadows, const struct light *light, vec3 shift,
                    const struct receiver *receiver) {
    bool is_far = light->type == FMT_LIGHT_DIRECTIONAL;
    vec3 path = vec3_sub(vec3_add(light->position, shift), receiver->point);
    double distance = is_far ? INFINITY : max_of(vec3_length(path), DBL_MIN);
    vec3 direction = is_far ? vec3_scale(light->direction, -1) : vec3_scale(path, 1 / distance);
    shadows->lights[shadows->wave.count].half_pixel = receiver->half_pixel;
    shadows->wave.rays[shadows->wave.count++] = (struct stream_ray){
        receiver->point, receiver->t_min, direction, SHADOW_LENGTH(distance, receiver->error)};
}

/* To the corners and the centre of a lattice of 3 × 3 × 3 points, or else to its other 18. */
static void cast_to_lattice(struct worker *worker, const struct light *light,
                            const struct receiver *receiver, bool corners) {
    worker->lattice.wave.count = 0;
    for (int i = 0; i < LATTICE_POINTS; i++) {
        const int at[] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        if ((at[0] * at[1] * at[2] != 0 || i == LATTICE_POINTS / 2) == corners) {
            vec3 shift = vec3_scale((vec3){at[0], at[1], at[2]}, light->offset);
            add_ray(&worker->lattice, light, shift, receiver);
        }
    }
    cast(worker, &worker->lattice);
}

/* If the corners and the centre agree, the point is taken to lie outside any penumbra. */
static double soft_visibility(struct worker *worker, const struct light *light,
                              const struct receiver *receiver) {
    const double *passed = worker->lattice.passed;
    double sum = 0;
    bool agree = true;
    for (int corners = 1; corners >= 0; corners--) {
        cast_to_lattice(worker, light, receiver, corners);
        for (size_t i = 0; i < worker->lattice.wave.count; i++) {
            agree &= passed[i] == passed[0];
            sum += passed[i];
        }
        if (agree) {
            return passed[0];
        }
    }
    return sum / LATTICE_POINTS;
}

double shadow_visibility(struct worker *worker, const struct light *light,
                         const struct receiver *receiver) {
    if (light->offset > 0) {
        return soft_visibility(worker, light, receiver);
    }
    worker->lattice.wave.count = 0;
    add_ray(&worker->lattice, light, (vec3){0, 0, 0}, receiver);
    cast(worker, &worker->lattice);
    return worker->lattice.passed[0];
}
