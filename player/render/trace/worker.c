#include "player/render/trace/worker.h"

#include <stdlib.h>
#include <string.h>

bool worker_init(struct worker *worker, const struct snapshot *snapshot, const scene_file *file) {
    worker->snapshot = snapshot;
    return ray_scratch_init(&worker->scratch, &file->contents) &&
           surfaces_init(&worker->surfaces, &file->contents.tables);
}

void worker_free(struct worker *worker) {
    ray_scratch_free(&worker->scratch);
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

static vec3 trace_sample(struct worker *worker, const struct tile *tile, int x, int y, int sample) {
    const struct marks *marks = &worker->snapshot->marks;
    const struct fragments *fragments = &worker->fragments;
    uint32_t fragment = fragments->nearest.count == 0
                            ? FMT_NONE
                            : fragments->nearest.items[tile_sample(tile, x, y, sample)];
    if (fragment != FMT_NONE &&
        leaf_of_mark(marks, fragments->items.items[fragment].mark)->on_top) {
        return unpack_color(fragments->items.items[fragment].color);
    }
    return shade_sample(worker, x, y, tile->places[sample], fragment);
}

static uint32_t trace_pixel(struct worker *worker, const struct tile *tile, int x, int y) {
    vec3 sum = {0, 0, 0};
    for (int i = 0; i < tile->samples; i++) {
        sum = vec3_add(sum, trace_sample(worker, tile, x, y, i));
    }
    return pack_color(color_clamp(vec3_scale(sum, 1.0 / tile->samples)));
}

/* The limit on work is a tile's, so that it depends on neither the threads nor the picture's size,
 * and a refusal comes at once. */
scene_status worker_trace_tile(struct worker *worker, const struct tile *tile, int grain,
                               uint32_t pixels[TILE_SIDE * TILE_SIDE]) {
    const struct snapshot *snapshot = worker->snapshot;
    const struct region *region = &tile->region;
    worker->status = SCENE_OK;
    memset(worker->last_blockers, 0xFF, sizeof worker->last_blockers);
    worker->warnings = (struct warnings){0};
    worker->steps_left =
        (uint64_t)min_of((double)snapshot->view->max_nodes * tile->samples, 0x1p63);
    worker->fragments.nearest.count = 0;
    if (grain == 1 &&
        !marks_rasterise(&snapshot->marks, &snapshot->camera, tile, &worker->fragments)) {
        return SCENE_ERROR_MEMORY;
    }
    for (int y = 0; y < region->height && worker->status == SCENE_OK; y++) {
        for (int x = 0; x < region->width; x++) {
            int corner = (y & -grain) * TILE_SIDE + (x & -grain);
            pixels[y * TILE_SIDE + x] = corner == y * TILE_SIDE + x
                                            ? trace_pixel(worker, tile, region->x + x + grain / 2,
                                                          region->y + y + grain / 2)
                                            : pixels[corner];
        }
    }
    return worker->status;
}
