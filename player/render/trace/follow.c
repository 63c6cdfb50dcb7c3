/* Follows a ray along its straight line, through whatever is not wholly opaque. */
#include "player/render/trace/worker.h"

struct line {
    struct ray_space space; /* first, for the speck test */
    struct ray_query query;
    struct worker *worker;
    vec3 weight;
    double glass_from;
    int depth;
    double through; /* the share that has passed all so far */
    uint32_t pixel;
};

ALWAYS_INLINE void queue_point(struct worker *worker, const struct interaction *at,
                               const struct arrival *arrival) {
    if (!shading_queue_add(&worker->shading, at, arrival)) {
        worker_shade(worker);
    }
}

/* The interaction has been painted. */
ALWAYS_INLINE void add_surface(struct line *line, struct interaction *at, const struct ray_hit *hit,
                               vec3 weight) {
    const struct ray_space *space = &line->space;
    if (surface_is_unlit(&at->shape->surface)) {
        worker_add(line->worker, line->pixel, color_multiply(weight, at->color));
        return;
    }
    double per_t = line->query.ray.t_per_length;
    interaction_place(at, space, hit);
    queue_point(line->worker, at,
                &(struct arrival){vec3_scale(space->direction, per_t), weight,
                                  ray_space_half_pixel(space, hit->t) * space->unit,
                                  space->spread * space->unit * per_t, line->pixel, line->depth});
}

/* ---- Passing straight through ---- */

/* A part's leaf is its compound, whose path is one step shorter. */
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
        struct interaction at;
        interaction_paint(&at, snapshot, &line->space, hit);
        double share = take_share(line, hit, hit_opacity(snapshot->pose, hit), at.alpha);
        weight = vec3_scale(line->weight, share);
        if (share > 0) {
            add_surface(line, &at, hit, vec3_scale(weight, highlighted ? 1 - HIGHLIGHT_SHARE : 1));
        }
    }
    worker_add(worker, line->pixel, color_multiply(weight, highlight_tint(color, highlighted)));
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
        worker_add(line->worker, line->pixel, vec3_scale(unpack_color(fragment->color), share));
        line->through -= share;
        next = fragment->next;
    }
    return next;
}

ALWAYS_INLINE void find_hit(struct line *line, const struct stream_hit *found,
                            struct ray_hit *hit) {
    struct worker *worker = line->worker;
    const struct snapshot *snapshot = worker->snapshot;
    worker_start_query(worker, &line->query, line->depth == 0);
    if (found->outcome == STREAM_DEFERRED) {
        worker_pay(worker, ray_nearest(snapshot->pose, &line->query, &worker->scratch, hit));
    } else if (found->outcome == STREAM_HIT) {
        stream_complete_hit(&snapshot->streamed, found, &line->query.ray, &worker->scratch, hit);
    } else {
        hit->path = NULL;
    }
}

/* The stream has looked for the line's first hit only. */
static void follow(struct line *line, const struct stream_hit *found, uint32_t fragment) {
    static const struct stream_hit unknown = {.outcome = STREAM_DEFERRED};
    struct worker *worker = line->worker;
    line->through = 1;
    line->query.context = line;
    line->query.filter = line->glass_from > 0 ? lies_ahead : NULL;
    worker->passages.count = 0;
    do {
        struct ray_hit hit;
        find_hit(line, found, &hit);
        fragment = add_fragments(line, fragment, hit.path == NULL ? INFINITY : hit.t);
        if (hit.path == NULL || line->through == 0) {
            vec3 weight = vec3_scale(line->weight, line->through);
            worker_add(worker, line->pixel, color_multiply(weight, worker->snapshot->background));
            return;
        }
        if (hit.ray != NULL) {
            ray_space_find_axes(&line->space);
        }
        add_hit(line, &hit);
        line->query.ray.t_min = max_of(hit.t - ray_hit_slack(&hit), line->query.ray.t_min);
        line->query.filter = lies_ahead;
        found = &unknown;
    } while (line->through * largest_part(line->weight) >= LEAST_WEIGHT);
}

/* ---- Starting a line ---- */

/* Most rays of a stream need no line: they miss, or end on a plain ball. True for those. The
 * arrival is as at the ray's origin. */
ALWAYS_INLINE bool end_at_once(struct worker *worker, vec3 origin, const struct stream_hit *found,
                               struct arrival arrival) {
    const struct snapshot *snapshot = worker->snapshot;
    struct interaction at;
    if (found->outcome == STREAM_MISS) {
        worker_add(worker, arrival.pixel, color_multiply(arrival.weight, snapshot->background));
        return true;
    }
    if (found->outcome != STREAM_HIT || !interaction_on_ball(&at, snapshot, origin, found)) {
        return false;
    }
    arrival.half_pixel += arrival.spread * found->t;
    queue_point(worker, &at, &arrival);
    return true;
}

void follow_sample(struct worker *worker, const struct sample *sample, const struct stream_ray *ray,
                   const struct stream_hit *found) {
    const struct snapshot *snapshot = worker->snapshot;
    bool spreads = snapshot->camera.lens.projection == PROJECT_PERSPECTIVE;
    double half_pixel = snapshot->half_pixel * snapshot->unit;
    struct arrival arrival = {ray->direction,
                              {1, 1, 1},
                              spreads ? 0 : half_pixel,
                              spreads ? half_pixel * sample->t_per_length : 0,
                              sample->pixel,
                              0};
    if (sample->fragment == FMT_NONE && snapshot->highlight.paths.count == 0 &&
        end_at_once(worker, ray->origin, found, arrival)) {
        return;
    }
    struct line line;
    line.worker = worker;
    line.weight = (vec3){1, 1, 1};
    line.pixel = sample->pixel;
    line.glass_from = 0;
    line.depth = 0;
    ray_space_from_camera(&line.space, &line.query.ray, worker->snapshot, sample->x, sample->y,
                          sample->place);
    follow(&line, found, sample->fragment);
}

void follow_bounce(struct worker *worker, const struct bounce *bounce,
                   const struct stream_hit *found) {
    if (end_at_once(worker, bounce->origin, found,
                    (struct arrival){bounce->direction, bounce->weight, bounce->radius,
                                     bounce->spread, bounce->pixel, bounce->depth})) {
        return;
    }
    struct line line;
    line.worker = worker;
    line.weight = bounce->weight;
    line.pixel = bounce->pixel;
    line.glass_from = bounce->glass_from;
    line.depth = bounce->depth;
    line.space.radius = bounce->radius;
    line.space.spread = bounce->spread;
    ray_space_aim(&line.space, &line.query.ray, bounce->origin, bounce->direction);
    follow(&line, found, FMT_NONE);
}
