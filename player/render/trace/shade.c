/* Whitted's model. A sample's colour is a weighted sum over the surfaces that its rays meet, so the
 * mirrored and refracted rays simply wait in a list, each with its weight. */
#include "player/render/trace/worker.h"

/* A ray that weighs less is dropped. */
static const double LEAST_WEIGHT = 1.0 / UINT8_MAX;

/* One straight line, which may pass through several surfaces that are not wholly opaque. */
struct line {
    struct ray_space space; /* first, for the speck test */
    struct ray_query query;
    struct worker *worker;
    vec3 weight;
    double glass_from;
    int depth;
    double through; /* the share that has passed all so far */
    vec3 sum;       /* of the sample */
};

ALWAYS_INLINE double largest(vec3 color) {
    return max_of(max_of(fabs(color.x), fabs(color.y)), fabs(color.z));
}

/* ---- A surface in the light ---- */

struct shading {
    struct interaction at;
    vec3 incoming, mirrored; /* unit vectors */
    bool from_inside;
    vec3 normal;    /* turned to the ray, unless it is glass */
    vec3 highlight; /* the colour of one */
    double transparency, half_pixel, spread;
};

/* As in C, 0 to the power 0 is 1. What would be far too faint to show is not worked out. */
static double phong(double cosine, double exponent) {
    if (!(cosine > 0)) {
        return exponent == 0;
    }
    return exponent * (1 - cosine) > 14 ? 0 : pow(min_of(cosine, 1), exponent);
}

/* Glass is lit from either side, and anything else from the side that is seen. */
ALWAYS_INLINE double visibility(struct worker *worker, const struct shading *shading,
                                const struct light *light, struct receiver *receiver) {
    const struct interaction *at = &shading->at;
    bool is_behind = vec3_dot(receiver->direction, at->normal) < 0;
    bool inside = shading->transparency > 0 ? is_behind : shading->from_inside;
    if (inside != is_behind) {
        return 0;
    }
    receiver->point = vec3_add_scaled(at->point, inside ? -at->error : at->error, at->face);
    if (at->is_smooth) {
        receiver->point = vec3_add(receiver->point, at->bulges[inside]);
        receiver_face(receiver, light);
    }
    return shadow_visibility(worker, light, receiver);
}

/* A light that is too faint for its shadow to show in the sample counts as half hidden. */
ALWAYS_INLINE vec3 direct_light(const struct line *line, const struct shading *shading,
                                double weight) {
    struct worker *worker = line->worker;
    const struct snapshot *snapshot = worker->snapshot;
    const struct interaction *at = &shading->at;
    const double *factors = at->shape->surface.material.parameters;
    vec3 sum = color_multiply(vec3_scale(at->color, factors[FMT_MATERIAL_AMBIENT]),
                              snapshot->lights.ambient);
    struct receiver receiver;
    receiver.error = at->error;
    receiver.half_pixel = shading->half_pixel;
    receiver.t_min = 0;
    for (uint32_t i = 0; i < snapshot->lights.count; i++) {
        const struct light *light = &snapshot->lights.items[i];
        receiver.point = at->point;
        receiver.last_blocker = &worker->last_blockers[(unsigned)line->depth % BLOCKER_DEPTHS][i];
        receiver_face(&receiver, light);
        double diffuse = factors[FMT_MATERIAL_DIFFUSE] *
                         max_of(vec3_dot(shading->normal, receiver.direction), 0);
        double specular = factors[FMT_MATERIAL_SPECULAR];
        if (specular != 0) {
            specular *= phong(vec3_dot(shading->mirrored, receiver.direction),
                              factors[FMT_MATERIAL_EXPONENT]);
        }
        vec3 lit = color_multiply(
            vec3_add_scaled(vec3_scale(at->color, diffuse), specular, shading->highlight),
            light->color);
        lit = vec3_scale(lit, light_fading(light, receiver.direction, receiver.distance));
        double share = !snapshot->casts_shadows ? 1
                       : largest(lit) * weight * snapshot->lights.count < LEAST_WEIGHT / 4
                           ? 0.5
                           : visibility(worker, shading, light, &receiver);
        sum = share > 0 ? vec3_add_scaled(sum, share, lit) : sum;
    }
    return sum;
}

/* ---- Bounces ---- */

/* A normal that is not the face's own may send a ray to the wrong side of it, so that is folded
 * back. `side` is the face's normal on the right one. */
ALWAYS_INLINE vec3 keep_to_side(vec3 direction, vec3 side) {
    double cosine = vec3_dot(direction, side);
    return cosine < 0 ? vec3_add_scaled(direction, -2 * cosine, side) : direction;
}

/* Either kind starts on the side that is seen. A refracted ray then crosses its own surface, which
 * it ignores, so it still meets a floor on which the glass stands. */
ALWAYS_INLINE void add_bounce(struct line *line, const struct shading *shading, vec3 direction,
                              vec3 weight, bool refracted) {
    const struct interaction *at = &shading->at;
    if (!(largest(weight) >= LEAST_WEIGHT)) {
        return;
    }
    vec3 seen = vec3_scale(at->face, shading->from_inside ? -1 : 1);
    direction = keep_to_side(direction, vec3_scale(seen, refracted ? -1 : 1));
    direction = vec3_scale(direction, 1.5 - 0.5 * vec3_dot(direction, direction)); /* to length 1 */
    struct bounce bounce = {vec3_add_scaled(at->point, at->error, seen),
                            direction,
                            weight,
                            shading->half_pixel,
                            shading->spread,
                            refracted ? 4 * at->error / fabs(vec3_dot(direction, seen)) : 0,
                            line->depth + 1};
    if (!ARRAY_PUSH(&line->worker->bounces, bounce)) {
        line->worker->status = SCENE_ERROR_MEMORY;
    }
}

/* Snell's law. False for total internal reflection. */
ALWAYS_INLINE bool refract(const struct shading *shading, vec3 *direction) {
    double index = shading->at.shape->surface.material.parameters[FMT_MATERIAL_REFRACTION];
    double ratio = !(index > 0) ? 1 : shading->from_inside ? index : 1 / index;
    vec3 normal = shading->at.normal;
    double cosine = vec3_dot(shading->incoming, normal);
    double squared = 1 - ratio * ratio * (1 - cosine * cosine);
    *direction =
        vec3_add_scaled(vec3_scale(shading->incoming, ratio),
                        copysign(sqrt(max_of(squared, 0)), cosine) - ratio * cosine, normal);
    return squared >= 0;
}

ALWAYS_INLINE void add_bounces(struct line *line, const struct shading *shading, vec3 weight) {
    const struct snapshot_shape *shape = shading->at.shape;
    vec3 mirror = vec3_scale(shape->mirrors_color ? shading->at.color : shading->highlight,
                             shape->surface.material.reflectance);
    double transparency = shading->transparency;
    vec3 refracted;
    if (transparency > 0 && refract(shading, &refracted)) {
        add_bounce(line, shading, refracted, vec3_scale(weight, transparency), true);
    } else {
        mirror = vec3_add(mirror, (vec3){transparency, transparency, transparency});
    }
    add_bounce(line, shading, shading->mirrored, color_multiply(weight, mirror), false);
}

/* Gives what a painted surface itself sends back, and adds its bounces. */
ALWAYS_INLINE vec3 shade_surface(struct line *line, struct shading *shading,
                                 const struct ray_hit *hit, vec3 weight) {
    const struct snapshot *snapshot = line->worker->snapshot;
    const struct ray_space *space = &line->space;
    struct interaction *at = &shading->at;
    const struct shape_material *material = &at->shape->surface.material;
    if (material->extension.flags & FMT_MATERIAL_UNLIT) {
        return at->color;
    }
    interaction_place(at, space, hit);
    double per_t = line->query.ray.t_per_length;
    double metalness = material->parameters[FMT_MATERIAL_METALNESS];
    shading->incoming = vec3_scale(space->direction, per_t);
    shading->mirrored = vec3_add_scaled(shading->incoming,
                                        -2 * vec3_dot(shading->incoming, at->normal), at->normal);
    shading->from_inside = vec3_dot(shading->incoming, at->face) > 0;
    shading->transparency = at->shape->surface.transmission;
    shading->normal =
        vec3_scale(at->normal, shading->from_inside && shading->transparency == 0 ? -1 : 1);
    shading->highlight =
        vec3_add_scaled((vec3){1 - metalness, 1 - metalness, 1 - metalness}, metalness, at->color);
    shading->half_pixel = ray_space_half_pixel(space, hit->t) * space->unit;
    shading->spread = space->spread * space->unit * per_t;
    if (line->depth < snapshot->depth &&
        (material->reflectance != 0 || shading->transparency > 0)) {
        add_bounces(line, shading, weight);
    }
    return direct_light(line, shading, largest(weight));
}

/* ---- Passing straight through ---- */

static struct passage passage_of(const struct ray_hit *hit) {
    struct passage passage = {.t = hit->t, .slack = ray_hit_slack(hit), .clear = 1};
    for (uint32_t i = 0; i <= hit->depth; i++) {
        passage.leaf = passage.part;
        passage.part = (passage.part + hit->path[i] + 1) * UINT64_C(0x9E3779B97F4A7C15);
        passage.part ^= passage.part >> 32;
    }
    passage.leaf = hit->state->traits.part ? passage.leaf : passage.part;
    return passage;
}

/* Whether a hit is neither the glass that the ray leaves, nor one that it has passed, nor hidden
 * by another surface of its own leaf. */
static bool lies_ahead(const struct ray_hit *hit, void *context) {
    const struct line *line = context;
    struct worker *worker = line->worker;
    const struct snapshot *snapshot = worker->snapshot;
    if (hit->t < line->glass_from && snapshot->shapes[hit->node].surface.transmission > 0) {
        return false;
    }
    struct passage passage = worker->passages.count > 0 ? passage_of(hit) : (struct passage){0};
    worker->scratch.work.steps += worker->passages.count / 16;
    for (size_t i = 0; i < worker->passages.count; i++) {
        const struct passage *old = &worker->passages.items[i];
        if (old->leaf == passage.leaf &&
            (old->clear == 0 ||
             (old->part == passage.part && fabs(old->t - hit->t) <= old->slack))) {
            return false;
        }
    }
    return true;
}

/* The share of the line that a hit takes. A leaf's surfaces are blended by their alphas, and the
 * whole of it by its opacity. */
static double take_share(struct line *line, const struct ray_hit *hit, double opacity,
                         double alpha) {
    struct worker *worker = line->worker;
    double share = line->through;
    if (opacity < 1 || alpha < 1) {
        struct passage passage = passage_of(hit);
        for (size_t i = 0; i < worker->passages.count; i++) {
            const struct passage *old = &worker->passages.items[i];
            passage.clear = old->leaf == passage.leaf ? old->clear : passage.clear;
        }
        share *= opacity * passage.clear * alpha / (1 - opacity * (1 - passage.clear));
        passage.clear *= 1 - alpha;
        if (!ARRAY_PUSH(&worker->passages, passage)) {
            worker->status = SCENE_ERROR_MEMORY;
        }
    }
    line->through -= share;
    return share;
}

static void add_hit(struct line *line, const struct ray_hit *hit) {
    struct worker *worker = line->worker;
    const struct snapshot *snapshot = worker->snapshot;
    bool may_be_highlighted = line->depth == 0 && snapshot->highlight.paths.count > 0;
    const struct walk_frame *frame =
        hit->kind == RAY_HIT_SPECK || may_be_highlighted
            ? ray_frame(snapshot->pose, &line->query, &worker->scratch, hit)
            : NULL;
    bool highlighted = may_be_highlighted && highlight_has(&snapshot->highlight, walk_leaf(frame));
    vec3 color = {0, 0, 0};
    vec3 weight;
    if (hit->kind == RAY_HIT_SPECK) {
        struct dot_shade shade = speck_shade(worker, &line->space, hit, frame);
        weight = vec3_scale(line->weight, take_share(line, hit, shade.opacity, 1));
        color = shade.color;
    } else {
        struct shading shading;
        interaction_paint(&shading.at, snapshot, &line->space, hit);
        double share = take_share(line, hit, hit_opacity(snapshot->pose, hit), shading.at.alpha);
        weight = vec3_scale(line->weight, share);
        if (share > 0) {
            color = shade_surface(line, &shading, hit,
                                  vec3_scale(weight, highlighted ? 1 - HIGHLIGHT_SHARE : 1));
        }
    }
    line->sum = vec3_add(line->sum, color_multiply(weight, highlight_tint(color, highlighted)));
}

/* Blends the fragments that are nearer than t, and gives the next. A line that lies on a surface is
 * up to a pixel from it at the sample, and must still show. */
static uint32_t add_fragments(struct line *line, uint32_t next, double t) {
    while (next != FMT_NONE) {
        const struct fragment *fragment = &line->worker->fragments.items.items[next];
        if (fragment->t - 2 * ray_space_half_pixel(&line->space, fragment->t) > t) {
            break;
        }
        double share = line->through * fragment->opacity;
        line->sum = vec3_add_scaled(line->sum, share, unpack_color(fragment->color));
        line->through -= share;
        next = fragment->next;
    }
    return next;
}

static void follow(struct line *line, uint32_t fragment) {
    struct worker *worker = line->worker;
    const struct snapshot *snapshot = worker->snapshot;
    line->through = 1;
    line->query.context = line;
    line->query.filter = line->glass_from > 0 ? lies_ahead : NULL;
    worker->passages.count = 0;
    do {
        struct ray_hit hit;
        worker_start_query(worker, &line->query, line->depth == 0);
        worker_pay(worker, ray_nearest(snapshot->pose, &line->query, &worker->scratch, &hit));
        fragment = add_fragments(line, fragment, hit.path == NULL ? INFINITY : hit.t);
        if (hit.path == NULL || line->through == 0) {
            vec3 weight = vec3_scale(line->weight, line->through);
            line->sum = vec3_add(line->sum, color_multiply(weight, snapshot->background));
            return;
        }
        if (hit.ray != NULL) {
            ray_space_find_axes(&line->space);
        }
        add_hit(line, &hit);
        line->query.ray.t_min = max_of(hit.t - ray_hit_slack(&hit), line->query.ray.t_min);
        line->query.filter = lies_ahead;
    } while (line->through * largest(line->weight) >= LEAST_WEIGHT);
}

vec3 shade_sample(struct worker *worker, int x, int y, struct sample_place place,
                  uint32_t fragment) {
    struct line line;
    line.worker = worker;
    line.weight = (vec3){1, 1, 1};
    line.sum = (vec3){0, 0, 0};
    line.glass_from = 0;
    line.depth = 0;
    ray_space_from_camera(&line.space, &line.query.ray, worker->snapshot, x, y, place);
    for (;; fragment = FMT_NONE) {
        follow(&line, fragment);
        if (worker->bounces.count == 0) {
            return line.sum;
        }
        const struct bounce *bounce = &worker->bounces.items[--worker->bounces.count];
        line.weight = bounce->weight;
        line.glass_from = bounce->glass_from;
        line.depth = bounce->depth;
        line.space.radius = bounce->radius;
        line.space.spread = bounce->spread;
        ray_space_aim(&line.space, &line.query.ray, bounce->origin, bounce->direction);
    }
}
