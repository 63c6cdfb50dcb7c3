/* Whitted's model, for four points at once. A pixel's colour is a weighted sum over the surfaces
 * that its rays meet, so the shadow, mirrored and refracted rays simply wait in lists, each with
 * its weight. */
#include "player/render/trace/worker.h"

struct shading {
    struct worker *worker;
    const struct shading_quad *at;
    unsigned lanes; /* that are in use */
    double_quad ambient, diffuse, specular, exponent, reflectance, transparency, index;
    quad_mask mirrors_color, from_inside;
    vec3_quad mirrored;  /* a unit vector */
    vec3_quad highlight; /* the colour of one */
};

ALWAYS_INLINE double_quad negated_where(quad_mask mask, double_quad a) {
    return quad_select(mask, -a, a);
}

/* ---- Direct light ---- */

/* From points to a light. */
struct light_path {
    vec3_quad direction;
    double_quad distance;
};

ALWAYS_INLINE struct light_path path_to(const struct light *light, vec3_quad points) {
    if (light->type == FMT_LIGHT_DIRECTIONAL) {
        return (struct light_path){vec3_quad_all(vec3_scale(light->direction, -1)),
                                   quad_all(INFINITY)};
    }
    vec3_quad path = vec3_quad_sub(vec3_quad_all(light->position), points);
    double_quad distance = quad_max(quad_sqrt(vec3_quad_dot(path, path)), quad_all(DBL_MIN));
    return (struct light_path){vec3_quad_scale(path, 1 / distance), distance};
}

/* ks·cosine^exponent, where 0 to the power 0 is 1, as in C. The power is at most
 * e^(-exponent·(1 - cosine)), so past e^-14, which is under a millionth, it is not worked out. */
ALWAYS_INLINE double_quad phong(const struct shading *shading, double_quad cosine) {
    double_quad exponent = shading->exponent;
    double_quad shine = quad_select(exponent == 0, quad_all(1), quad_all(0));
    quad_mask shows = (cosine > 0) & (exponent * (1 - cosine) <= 14) & (shading->specular != 0);
    for (unsigned lanes = quad_lanes(shows) & shading->lanes; lanes != 0; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        shine[lane] = pow(min_of(cosine[lane], 1), exponent[lane]);
    }
    return shading->specular * shine;
}

/* What the points would send back of a light, if nothing were in its way. The normal is turned to
 * the ray, unless it is of glass. */
ALWAYS_INLINE vec3_quad reflect_light(const struct shading *shading, const struct light *light,
                                      const struct light_path *path) {
    double_quad cosine = negated_where(shading->from_inside & (shading->transparency == 0),
                                       vec3_quad_dot(shading->at->normal, path->direction));
    vec3_quad lit = vec3_quad_add_scaled(
        vec3_quad_scale(shading->at->color, shading->diffuse * quad_max(cosine, quad_all(0))),
        phong(shading, vec3_quad_dot(shading->mirrored, path->direction)), shading->highlight);
    lit = vec3_quad_multiply(lit, vec3_quad_all(light->color));
    if (light->falloff == 0 && light->type != FMT_LIGHT_SPOT) {
        return lit;
    }
    double_quad fading;
    for (size_t lane = 0; lane < QUAD; lane++) {
        fading[lane] =
            light_fading(light, vec3_quad_get(&path->direction, lane), path->distance[lane]);
    }
    return vec3_quad_scale(lit, fading);
}

static void add_softly(const struct shading *shading, const struct light *light, unsigned lanes,
                       const vec3_quad *points, const vec3_quad *colors) {
    const struct shading_quad *at = shading->at;
    for (; lanes != 0; lanes &= lanes - 1) {
        size_t lane = (size_t)__builtin_ctz(lanes);
        struct receiver receiver = {vec3_quad_get(points, lane), at->error[lane],
                                    at->half_pixel[lane], 0};
        worker_add(shading->worker, at->pixels[lane],
                   vec3_scale(vec3_quad_get(colors, lane),
                              shadow_visibility(shading->worker, light, &receiver)));
    }
}

ALWAYS_INLINE void queue_shadows(const struct shading *shading, unsigned lanes, vec3_quad points,
                                 struct light_path path, vec3_quad colors) {
    const struct shading_quad *at = shading->at;
    struct shadow_wave *shadows = &shading->worker->shadows;
    size_t count = shadows->wave.count;
    struct stream_ray *rays = &shadows->wave.rays[count];
    quad_scatter(&rays->origin, sizeof *rays, lanes, points, quad_all(0));
    quad_scatter(&rays->direction, sizeof *rays, lanes, path.direction,
                 SHADOW_LENGTH(path.distance, at->error));
    quad_scatter(&shadows->lights[count].color, sizeof *shadows->lights, lanes, colors,
                 at->half_pixel);
#pragma GCC unroll 4
    for (size_t lane = 0; lane < QUAD; count += lanes >> lane++ & 1) {
        shadows->lights[count].pixel = at->pixels[lane];
    }
    shadows->wave.count = count;
    if (count > STREAM_RAYS - QUAD) {
        shadow_flush(shading->worker);
    }
}

/* Glass is lit from either side, and anything else from the side that is seen. */
ALWAYS_INLINE void add_unless_shadowed(const struct shading *shading, const struct light *light,
                                       unsigned lanes, struct light_path path, vec3_quad colors) {
    const struct shading_quad *at = shading->at;
    quad_mask inside = vec3_quad_dot(path.direction, at->normal) < 0;
    lanes &= quad_lanes((shading->transparency > 0) | ~(inside ^ shading->from_inside));
    vec3_quad points = vec3_quad_add_scaled(at->point, negated_where(inside, at->error), at->face);
    if ((quad_lanes(at->is_smooth) & lanes) != 0) {
        vec3_quad bulge = vec3_quad_select(inside, at->bulges[1], at->bulges[0]);
        points = vec3_quad_select(at->is_smooth, vec3_quad_add(points, bulge), points);
        path = path_to(light, vec3_quad_select(at->is_smooth, points, at->point));
    }
    if (light->offset > 0) {
        add_softly(shading, light, lanes, (vec3_quad[]){points}, (vec3_quad[]){colors});
    } else {
        queue_shadows(shading, lanes, points, path, colors);
    }
}

/* A light that is too faint for its shadow to show in the sample counts as half hidden. */
ALWAYS_INLINE void add_direct_light(const struct shading *shading) {
    const struct snapshot *snapshot = shading->worker->snapshot;
    const struct lights *lights = &snapshot->lights;
    const struct shading_quad *at = shading->at;
    double_quad weight = vec3_quad_largest(at->weight) * (double)lights->count;
    vec3_quad sum = vec3_quad_multiply(vec3_quad_scale(at->color, shading->ambient),
                                       vec3_quad_all(lights->ambient));
    for (const struct light *light = lights->items; light < lights->items + lights->count;
         light++) {
        struct light_path path = path_to(light, at->point);
        vec3_quad lit = reflect_light(shading, light, &path);
        if (!snapshot->casts_shadows) {
            sum = vec3_quad_add(sum, lit);
            continue;
        }
        quad_mask is_faint = vec3_quad_largest(lit) * weight < LEAST_WEIGHT / 4;
        sum = vec3_quad_select(is_faint, vec3_quad_add_scaled(sum, quad_all(0.5), lit), sum);
        add_unless_shadowed(shading, light, shading->lanes & ~quad_lanes(is_faint), path,
                            vec3_quad_multiply(at->weight, lit));
    }
    sum = vec3_quad_multiply(at->weight, sum);
    for (size_t lane = 0; shading->lanes >> lane & 1; lane++) {
        worker_add(shading->worker, at->pixels[lane], vec3_quad_get(&sum, lane));
    }
}

/* ---- Bounces ---- */

/* Either kind starts on the side that is seen. A refracted ray then crosses its own surface, which
 * it ignores, so it still meets a floor on which the glass stands. A normal that is not the face's
 * own may send a ray to the wrong side of it, so that is folded back. */
ALWAYS_INLINE void queue_bounces(const struct shading *shading, unsigned lanes, vec3_quad direction,
                                 vec3_quad weight, bool refracted) {
    const struct shading_quad *at = shading->at;
    struct worker *worker = shading->worker;
    lanes &= quad_lanes(vec3_quad_largest(weight) >= LEAST_WEIGHT);
    vec3_quad seen = vec3_quad_scale(at->face, negated_where(shading->from_inside, quad_all(1)));
    double_quad cosine = vec3_quad_dot(direction, seen);
    double_quad astray = refracted ? quad_max(cosine, quad_all(0)) : quad_min(cosine, quad_all(0));
    direction = vec3_quad_add_scaled(direction, -2 * astray, seen);
    /* A step of Newton's method keeps its length 1, over any number of bounces. */
    direction = vec3_quad_scale(direction, 1.5 - 0.5 * vec3_quad_dot(direction, direction));
    struct bounce *next = &worker->bounces.items[worker->bounces.count];
    /* Each fills a vector and the number after it: the radius, the spread, and glass_from. */
    quad_scatter(&next->origin, sizeof *next, lanes,
                 vec3_quad_add_scaled(at->point, at->error, seen), at->half_pixel);
    quad_scatter(&next->direction, sizeof *next, lanes, direction, at->spread);
    quad_scatter(&next->weight, sizeof *next, lanes, weight,
                 refracted ? 4 * at->error / double_quad_abs(cosine) : quad_all(0));
#pragma GCC unroll 4
    for (size_t lane = 0; lane < QUAD; next += lanes >> lane++ & 1) {
        next->pixel = at->pixels[lane];
        next->depth = at->depths[lane] + 1;
    }
    worker->bounces.count = (size_t)(next - worker->bounces.items);
}

/* Snell's law. Gives the lanes in which there is no total internal reflection. */
ALWAYS_INLINE quad_mask refract(const struct shading *shading, vec3_quad *direction) {
    const struct shading_quad *at = shading->at;
    double_quad index = quad_select(shading->index > 0, shading->index, quad_all(1));
    double_quad ratio = quad_select(shading->from_inside, index, 1 / index);
    double_quad cosine = vec3_quad_dot(at->incoming, at->normal);
    double_quad squared = 1 - ratio * ratio * (1 - cosine * cosine);
    double_quad leaving = double_quad_with_sign(quad_sqrt(quad_max(squared, quad_all(0))), cosine);
    *direction = vec3_quad_add_scaled(vec3_quad_scale(at->incoming, ratio),
                                      leaving - ratio * cosine, at->normal);
    return squared >= 0;
}

ALWAYS_INLINE void add_bounces(const struct shading *shading) {
    const struct shading_quad *at = shading->at;
    const int *depths = at->depths;
    double_quad depth = {depths[0], depths[1], depths[2], depths[3]};
    unsigned lanes = shading->lanes & quad_lanes(depth < (double)shading->worker->snapshot->depth);
    vec3_quad mirror =
        vec3_quad_scale(vec3_quad_select(shading->mirrors_color, at->color, shading->highlight),
                        shading->reflectance);
    if ((lanes & quad_lanes(shading->transparency > 0)) != 0) {
        vec3_quad refracted;
        quad_mask leaves = refract(shading, &refracted);
        double_quad kept = quad_select(leaves, quad_all(0), shading->transparency);
        queue_bounces(shading, lanes & quad_lanes(leaves), refracted,
                      vec3_quad_scale(at->weight, shading->transparency), true);
        mirror = vec3_quad_add(mirror, (vec3_quad){kept, kept, kept});
    }
    queue_bounces(shading, lanes, shading->mirrored, vec3_quad_multiply(at->weight, mirror), false);
}

/* ---- The queue ---- */

#define EACH(shapes, field) \
    ((double_quad){(shapes)[0]->field, (shapes)[1]->field, (shapes)[2]->field, (shapes)[3]->field})
#define EACH_PARAMETER(shapes, parameter) EACH(shapes, surface.material.parameters[parameter])

ALWAYS_INLINE struct shading shading_of(struct worker *worker, const struct shading_quad *at,
                                        unsigned lanes) {
    const struct snapshot_shape *const *shapes = at->shapes;
    double_quad metalness = EACH_PARAMETER(shapes, FMT_MATERIAL_METALNESS);
    return (struct shading){
        .worker = worker,
        .at = at,
        .lanes = lanes,
        .ambient = EACH_PARAMETER(shapes, FMT_MATERIAL_AMBIENT),
        .diffuse = EACH_PARAMETER(shapes, FMT_MATERIAL_DIFFUSE),
        .specular = EACH_PARAMETER(shapes, FMT_MATERIAL_SPECULAR),
        .exponent = EACH_PARAMETER(shapes, FMT_MATERIAL_EXPONENT),
        .reflectance = EACH(shapes, surface.material.reflectance),
        .transparency = EACH(shapes, surface.transmission),
        .index = EACH_PARAMETER(shapes, FMT_MATERIAL_REFRACTION),
        .mirrors_color = EACH(shapes, mirrors_color) != 0,
        .from_inside = vec3_quad_dot(at->incoming, at->face) > 0,
        .mirrored = vec3_quad_add_scaled(at->incoming, -2 * vec3_quad_dot(at->incoming, at->normal),
                                         at->normal),
        .highlight = vec3_quad_add_scaled((vec3_quad){1 - metalness, 1 - metalness, 1 - metalness},
                                          metalness, at->color)};
}

void shade_points(struct worker *worker) {
    struct shading_queue *queue = &worker->shading;
    size_t count = queue->count;
    queue->count = 0;
    if (!ARRAY_RESERVE(&worker->bounces, 2 * count + 1)) {
        worker->status = SCENE_ERROR_MEMORY;
        return;
    }
    /* The unused lanes are worked out too, and then ignored, so they need some shape. */
    for (size_t i = count; i % QUAD != 0; i++) {
        queue->quads[i / QUAD].shapes[i % QUAD] = queue->quads->shapes[0];
    }
    for (size_t first = 0; first < count; first += QUAD) {
        const struct shading shading =
            shading_of(worker, &queue->quads[first / QUAD], quad_first_lanes(count - first));
        add_bounces(&shading);
        add_direct_light(&shading);
    }
}
