/* What one thread needs to find the colour of a sample. */
#ifndef PLAYER_RENDER_TRACE_WORKER_H
#define PLAYER_RENDER_TRACE_WORKER_H

#include "player/render/prefilter/dots.h"
#include "player/render/trace/shading_queue.h"

/* A ray that weighs less is dropped. */
static const double LEAST_WEIGHT = 1.0 / UINT8_MAX;

/* A ray of the camera's. */
struct sample {
    int x, y; /* in the picture */
    struct sample_place place;
    double t_per_length; /* as the camera counts */
    uint32_t pixel;      /* in the tile */
    uint32_t fragment;   /* its nearest, or FMT_NONE */
};

/* A mirrored or refracted ray that is yet to be followed. */
struct bounce {
    vec3 origin;
    double radius; /* this and the spread are of its footprint */
    vec3 direction;
    double spread;
    vec3 weight;       /* of what it sees, in its pixel */
    double glass_from; /* nearer glass is the surface that it leaves */
    uint32_t pixel;
    int depth;
};

/* Rays that are cast together. */
struct wave {
    size_t count;
    struct stream_ray rays[STREAM_RAYS];
    struct stream_hit hits[STREAM_RAYS];
};

/* What a pixel gets unless a shadow ray is stopped. */
struct pending_light {
    vec3 color;
    double half_pixel; /* where the ray starts */
    uint32_t pixel;
};

struct shadow_wave {
    struct wave wave;
    struct pending_light lights[STREAM_RAYS];
    double passed[STREAM_RAYS]; /* the share of each that arrives, once it is cast */
};

/* A see-through surface that a straight line has passed. */
struct passage {
    uint64_t leaf, part; /* hashes of their paths */
    double t, slack;
    double clear; /* the share that the leaf's surfaces so far let through, by their alphas */
};

struct worker {
    const struct snapshot *snapshot;
    struct ray_scratch scratch;
    struct warnings warnings;
    scene_status status;              /* once it is an error, no ray hits anything */
    uint64_t steps_left;              /* for the tile at hand */
    vec3 sums[TILE_SIDE * TILE_SIDE]; /* of each pixel's samples */
    struct stream *stream;
    struct wave wave;
    struct bounce wave_bounces[STREAM_RAYS];
    struct shadow_wave shadows, lattice;
    struct shading_queue shading;
    struct fragments fragments;
    ARRAY(struct bounce) bounces;
    ARRAY(struct passage) passages;
    struct surfaces surfaces; /* for the dots, which may add to what it knows */
    struct dots dots;
    struct lights lights; /* as they reach the speck at hand */
    struct dot_lighting lighting;
};

/* In specks.c. Its context is the ray's space. */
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
    query->facing = &snapshot->camera.facing;
    query->warnings = from_camera ? &worker->warnings : NULL;
    query->cancelled = snapshot->cancelled;
}

static inline void worker_spend(struct worker *worker, uint64_t steps) {
    worker->steps_left -= steps < worker->steps_left ? steps : worker->steps_left;
}

/* Call it after each query. */
static inline void worker_pay(struct worker *worker, scene_status status) {
    worker->status = worker->status == SCENE_OK ? status : worker->status;
    worker_spend(worker, worker->scratch.work.steps + 1);
}

/* Gives a result for each of the wave's rays. */
void worker_cast(struct worker *worker, struct wave *wave, bool any, stream_filter *filter,
                 void *context);

static inline void worker_add(struct worker *worker, uint32_t pixel, vec3 color) {
    worker->sums[pixel] = vec3_add(worker->sums[pixel], color);
}

/* ---- shadow.c ---- */

/* Where light is to arrive. */
struct receiver {
    vec3 point;
    double error;      /* of its place */
    double half_pixel; /* there */
    double t_min;      /* nearer things cast no shadow on it */
};

/* A shadow ray stops a hair short, since a light may lie on a surface. For numbers or quads. */
#define SHADOW_LENGTH(distance, error) ((distance) * (1 - 1e-9) - 16 * (error))

/* The share of a light that arrives. */
double shadow_visibility(struct worker *worker, const struct light *light,
                         const struct receiver *receiver);

/* Casts the worker's shadow rays, and adds what arrives to the pixels. */
void shadow_flush(struct worker *worker);

/* ---- specks.c ---- */

/* The colour and opacity of the speck at `frame`. It casts shadow rays, with the scratch. */
struct dot_shade speck_shade(struct worker *worker, const struct ray_space *space,
                             const struct ray_hit *hit, const struct walk_frame *frame);

/* ---- shade.c ---- */

/* Empties the shading queue, and queues the shadow rays and bounces that leave its points. The
 * same, compiled for any processor and for one with AVX2. */
void shade_points(struct worker *worker);
void shade_points_avx2(struct worker *worker);

static inline void worker_shade(struct worker *worker) {
    (worker->scratch.has_avx2 ? shade_points_avx2 : shade_points)(worker);
}

/* ---- follow.c ---- */

/* Each follows a ray, given the stream's result, and queues the points that it meets. */
void follow_sample(struct worker *worker, const struct sample *sample, const struct stream_ray *ray,
                   const struct stream_hit *found);
void follow_bounce(struct worker *worker, const struct bounce *bounce,
                   const struct stream_hit *found);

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
