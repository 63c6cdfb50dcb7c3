#include "player/render/trace/worker.h"

#include <stdlib.h>
#include <string.h>

bool worker_init(struct worker *worker, const struct snapshot *snapshot, const scene_file *file) {
    worker->snapshot = snapshot;
    worker->stream = stream_create();
    return worker->stream != NULL && ray_scratch_init(&worker->scratch, &file->contents) &&
           surfaces_init(&worker->surfaces, &file->contents.tables);
}

void worker_free(struct worker *worker) {
    ray_scratch_free(&worker->scratch);
    free(worker->stream);
    fragments_free(&worker->fragments);
    free(worker->bounces.items);
    free(worker->passages.items);
    surfaces_free(&worker->surfaces);
    dots_free(&worker->dots);
}

void worker_begin(struct worker *worker) {
    worker->lights = worker->snapshot->lights;
    worker->lighting.lights = &worker->lights;
    dots_begin(&worker->dots, worker->snapshot->view, &worker->lighting, &worker->surfaces);
}

static bool goes_on(struct worker *worker) {
    if (worker->status == SCENE_OK && is_cancelled(worker->snapshot->cancelled)) {
        worker->status = SCENE_ERROR_NODES;
    }
    return worker->status == SCENE_OK;
}

/* With soft lights, one wave leads to thousands more, so each checks that the tile goes on. */
void worker_cast(struct worker *worker, struct wave *wave, bool any, stream_filter *filter,
                 void *context) {
    if (!goes_on(worker)) {
        for (size_t i = 0; i < wave->count; i++) {
            wave->hits[i].outcome = STREAM_MISS;
        }
        return;
    }
    const struct stream_query query = {wave->rays, wave->count, any, filter, context};
    uint64_t steps = stream_cast(worker->stream, &worker->snapshot->streamed, &query, wave->hits);
    if (steps > worker->steps_left && worker->status == SCENE_OK) {
        worker->status = SCENE_ERROR_NODES;
    }
    worker_spend(worker, steps);
}

/* ---- Bounces ---- */

static enum stream_outcome skip_glass_being_left(const struct stream_crossing *crossing,
                                                 void *context) {
    const struct worker *worker = context;
    const struct snapshot *snapshot = worker->snapshot;
    return crossing->t < worker->wave_bounces[crossing->ray].glass_from &&
                   snapshot_shape_of(snapshot, crossing->instance)->surface.transmission > 0
               ? STREAM_MISS
               : STREAM_HIT;
}

/* Sorted so, the branch on whether each bounce has hit can be predicted. */
static void put_misses_last(const struct wave *wave, uint32_t order[STREAM_RAYS]) {
    size_t first = 0;
    size_t last = wave->count - 1;
    for (uint32_t i = 0; i < wave->count; i++) {
        bool missed = wave->hits[i].outcome == STREAM_MISS;
        order[first] = order[last] = i;
        first += !missed;
        last -= missed;
    }
}

/* Follows one wave of bounces. It takes the latest, as a depth-first search would, so that only a
 * few waves wait at each depth. */
static void trace_bounces(struct worker *worker) {
    struct wave *wave = &worker->wave;
    wave->count = worker->bounces.count < STREAM_RAYS ? worker->bounces.count : STREAM_RAYS;
    worker->bounces.count -= wave->count;
    memcpy(worker->wave_bounces, worker->bounces.items + worker->bounces.count,
           wave->count * sizeof(struct bounce));
    for (size_t i = 0; i < wave->count; i++) {
        const struct bounce *bounce = &worker->wave_bounces[i];
        wave->rays[i] = (struct stream_ray){bounce->origin, 0, bounce->direction, INFINITY};
    }
    worker_cast(worker, wave, false, worker->snapshot->is_opaque ? NULL : skip_glass_being_left,
                worker);
    uint32_t order[STREAM_RAYS];
    put_misses_last(wave, order);
    for (size_t i = 0; i < wave->count; i++) {
        follow_bounce(worker, &worker->wave_bounces[order[i]], &wave->hits[order[i]]);
    }
    worker_shade(worker);
}

/* ---- Samples ---- */

/* Paints a sample that lies under a mark which is on top of all. False if it needs a ray. */
static bool paint_sample(struct worker *worker, const struct sample *sample) {
    const struct marks *marks = &worker->snapshot->marks;
    const struct fragment *fragments = worker->fragments.items.items;
    if (sample->fragment != FMT_NONE &&
        leaf_of_mark(marks, fragments[sample->fragment].mark)->on_top) {
        worker_add(worker, sample->pixel, unpack_color(fragments[sample->fragment].color));
        return true;
    }
    return false;
}

/* One sample of each square of `grain` pixels. */
static void trace_samples(struct worker *worker, const struct tile *tile, int grain, int index) {
    _Static_assert(TILE_SIDE * TILE_SIDE <= STREAM_RAYS, "they are one wave");
    const struct region *region = &tile->region;
    const struct fragments *fragments = &worker->fragments;
    struct wave *wave = &worker->wave;
    struct sample samples[STREAM_RAYS];
    wave->count = 0;
    for (int y = 0; y < region->height; y += grain) {
        for (int x = 0; x < region->width; x += grain) {
            struct sample *sample = &samples[wave->count];
            *sample = (struct sample){region->x + x + grain / 2,     region->y + y + grain / 2,
                                      tile->places[index],           0,
                                      (uint32_t)(y * TILE_SIDE + x), FMT_NONE};
            if (fragments->nearest.count > 0) {
                sample->fragment =
                    fragments->nearest.items[tile_sample(tile, sample->x, sample->y, index)];
            }
            if (!paint_sample(worker, sample)) {
                wave->rays[wave->count++] = primary_ray(worker->snapshot, sample->x, sample->y,
                                                        sample->place, &sample->t_per_length);
            }
        }
    }
    worker_cast(worker, wave, false, NULL, NULL);
    for (size_t i = 0; i < wave->count; i++) {
        follow_sample(worker, &samples[i], &wave->rays[i], &wave->hits[i]);
    }
    worker_shade(worker);
}

static void average_samples(const struct worker *worker, const struct tile *tile, int grain,
                            uint32_t *pixels) {
    for (int y = 0; y < tile->region.height; y++) {
        for (int x = 0; x < tile->region.width; x++) {
            vec3 sum = worker->sums[(y & -grain) * TILE_SIDE + (x & -grain)];
            pixels[y * TILE_SIDE + x] =
                pack_color(color_clamp(vec3_scale(sum, 1.0 / tile->samples)));
        }
    }
}

/* The limit on work is a tile's, so that it depends on neither the threads nor the picture's size,
 * and a refusal comes at once. */
scene_status worker_trace_tile(struct worker *worker, const struct tile *tile, int grain,
                               uint32_t pixels[TILE_SIDE * TILE_SIDE]) {
    const struct snapshot *snapshot = worker->snapshot;
    worker->status = SCENE_OK;
    memset(worker->sums, 0, sizeof worker->sums);
    worker->bounces.count = worker->shadows.wave.count = 0;
    worker->warnings = (struct warnings){0};
    worker->steps_left =
        (uint64_t)min_of((double)snapshot->view->max_nodes * tile->samples, 0x1p63);
    worker->fragments.nearest.count = 0;
    if (grain == 1) {
        worker->status =
            marks_rasterise(&snapshot->marks, &snapshot->camera, tile, worker->steps_left,
                            snapshot->cancelled, &worker->fragments);
        worker_spend(worker, worker->fragments.steps);
    }
    for (int i = 0; i < tile->samples && goes_on(worker); i++) {
        trace_samples(worker, tile, grain, i);
        size_t least = i + 1 < tile->samples ? STREAM_RAYS : 1;
        while (worker->bounces.count >= least && goes_on(worker)) {
            trace_bounces(worker);
        }
    }
    shadow_flush(worker);
    average_samples(worker, tile, grain, pixels);
    return worker->status;
}
