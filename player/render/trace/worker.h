/* What one thread needs to find the colour of a sample. */
#ifndef PLAYER_RENDER_TRACE_WORKER_H
#define PLAYER_RENDER_TRACE_WORKER_H

#include "player/render/prefilter/dots.h"
#include "player/render/trace/interaction.h"

/* A mirrored or refracted ray that is yet to be followed. */
struct bounce {
    vec3 origin, direction;
    vec3 weight;           /* of what it sees, in the sample */
    double radius, spread; /* of its footprint */
    double glass_from;     /* nearer glass is the surface that it leaves */
    int depth;
};

/* A see-through surface that a straight line has passed. */
struct passage {
    uint64_t leaf, part; /* hashes of their paths */
    double t, slack;
    double clear; /* the share that the leaf's surfaces so far let through, by their alphas */
};

enum {
    BLOCKER_DEPTHS = 8
};

struct worker {
    const struct snapshot *snapshot;
    struct ray_scratch scratch;
    struct warnings warnings;
    scene_status status; /* once it is an error, no ray hits anything */
    uint64_t steps_left; /* for the tile at hand */
    uint32_t last_blockers[BLOCKER_DEPTHS][LIMIT_LIGHTS]; /* by bounces, and then by light */
    struct fragments fragments;
    ARRAY(struct bounce) bounces;
    ARRAY(struct passage) passages;
    struct surfaces surfaces; /* for the dots, which may add to what it knows */
    struct dots dots;
    struct lights lights; /* as they reach the speck at hand */
    struct dot_lighting lighting;
};

/* In specks.c. */
speck_test speck_is_hit;

/* Makes a query's every field but its ray, its filter and its context. The context must begin with
 * the ray's space. */
static inline void worker_start_query(struct worker *worker, struct ray_query *query,
                                      bool from_camera) {
    const struct snapshot *snapshot = worker->snapshot;
    query->max_nodes = worker->status == SCENE_OK ? worker->steps_left : 0;
    query->counts_steps = query->frameless = query->faces_only = true;
    query->thin = !from_camera;
    query->speck = snapshot->has_specks ? speck_is_hit : NULL;
    query->last_blocker = NULL;
    query->facing = &snapshot->camera.facing;
    query->warnings = from_camera ? &worker->warnings : NULL;
    query->cancelled = snapshot->cancelled;
}

/* Call it after each query. */
static inline void worker_pay(struct worker *worker, scene_status status) {
    uint64_t steps = worker->scratch.work.steps + 1;
    worker->status = worker->status == SCENE_OK ? status : worker->status;
    worker->steps_left -= steps < worker->steps_left ? steps : worker->steps_left;
}

/* ---- shadow.c ---- */

/* Where light is to arrive. */
struct receiver {
    vec3 point;
    double error;           /* of its place */
    double half_pixel;      /* there */
    double t_min;           /* nearer things cast no shadow on it */
    uint32_t *last_blocker; /* or NULL */

    /* From the point to the light. */
    vec3 direction;
    double distance;
};

ALWAYS_INLINE void receiver_face(struct receiver *receiver, const struct light *light) {
    bool is_far = light->type == FMT_LIGHT_DIRECTIONAL;
    vec3 path = vec3_sub(light->position, receiver->point);
    receiver->distance = is_far ? INFINITY : max_of(vec3_length(path), DBL_MIN);
    receiver->direction =
        is_far ? vec3_scale(light->direction, -1) : vec3_scale(path, 1 / receiver->distance);
}

/* The share that arrives of the light that the receiver faces. */
double shadow_visibility(struct worker *worker, const struct light *light,
                         const struct receiver *receiver);

/* ---- specks.c ---- */

/* The colour and opacity of the speck at `frame`. */
struct dot_shade speck_shade(struct worker *worker, const struct ray_space *space,
                             const struct ray_hit *hit, const struct walk_frame *frame);

/* ---- shade.c ---- */

/* A sample's colour, not clamped. `fragment` is its nearest, or FMT_NONE. */
vec3 shade_sample(struct worker *worker, int x, int y, struct sample_place place,
                  uint32_t fragment);

/* ---- worker.c ---- */

/* It starts out zeroed. False when memory runs out; worker_free is safe either way. */
bool worker_init(struct worker *worker, const struct snapshot *snapshot, const scene_file *file);
void worker_free(struct worker *worker);

/* Call it before each picture, once the snapshot is prepared. */
void worker_begin(struct worker *worker);

/* Fills rows of TILE_SIDE pixels, from the top. Each square of `grain` pixels gets one colour. */
scene_status worker_trace_tile(struct worker *worker, const struct tile *tile, int grain,
                               uint32_t pixels[TILE_SIDE * TILE_SIDE]);

#endif
