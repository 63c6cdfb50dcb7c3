/* Cuts the picture into tiles, which threads paint in any order. */
#include "player/render/raster/rasteriser.h"

#include "player/complain.h"
#include "player/render/raster/kernels.h"
#include "player/render/raster/schedule.h"
#include "player/render/raster/shading.h"
#include "player/render/raster/tile.h"
#include "runtime/math/cpu.h"

#include <stdlib.h>
#include <time.h>

enum {
    MOST_TILE_SAMPLES = 1 << 17, /* so that they stay in a core's own cache */
    LEAST_TILE_SIDE = 16,        /* a leaf costs its walk again in each tile that it touches */
    LEAST_TILES = 16             /* so that threads finish together */
};

static const double SECONDS_BETWEEN_REPORTS = 0.5;

struct tiling {
    int width, height; /* of a tile that no edge of the picture cuts short */
    int columns, rows;
};

struct rasteriser {
    struct renderer interface;
    const scene_file *file;
    const struct kernels *kernels;
    int sample_bits;
    size_t threads;
    struct pool *pool;
    struct schedule schedule;
    struct assets assets;
    bool gathers_levels; /* it finds level boxes once for all the tiles, if it can */
    struct tiling tiling;
    struct tile_painter **painters; /* each thread makes its own, when it first needs one */

    /* The picture at hand. */
    struct raster_frame frame;
    const struct render_options *options;
    uint32_t *pixels;
    struct warnings warnings; /* that finding its level boxes has raised */
    double next_report;
    atomic_bool is_cancelled;
    _Atomic scene_status status; /* of a tile that failed */
};

/* ---- Tiles ---- */

static int divide_up(int length, int parts) {
    return (length + parts - 1) / parts;
}

/* Tiles are wide, since what is filled pays for each span. They do not depend on the threads, so
 * neither does the picture, even where rounding has made nonsense of a hull. */
static struct tiling tiling_of(const struct rasteriser *rasteriser, int width, int height) {
    double area =
        min_of(MOST_TILE_SAMPLES >> rasteriser->sample_bits, (double)width * height / LEAST_TILES);
    int columns = divide_up(width, (int)max_of(2 * sqrt(area), LEAST_TILE_SIDE));
    int tile_width = divide_up(width, columns);
    int rows = divide_up(height, (int)max_of(area / tile_width, LEAST_TILE_SIDE));
    int tile_height = divide_up(height, rows);
    return (struct tiling){tile_width, tile_height, divide_up(width, tile_width),
                           divide_up(height, tile_height)};
}

static size_t count_tiles(const struct tiling *tiling) {
    return (size_t)tiling->columns * (size_t)tiling->rows;
}

static struct region region_of(const struct tiling *tiling, const scene_view *view, size_t tile) {
    int x = (int)(tile % (size_t)tiling->columns) * tiling->width;
    int y = (int)(tile / (size_t)tiling->columns) * tiling->height;
    return (struct region){x, y, clamp_int(view->width - x, 0, tiling->width),
                           clamp_int(view->height - y, 0, tiling->height)};
}

static void drop_painter(struct tile_painter **painter) {
    if (*painter != NULL) {
        tile_painter_free(*painter);
        free(*painter);
        *painter = NULL;
    }
}

static void drop_painters(struct rasteriser *rasteriser) {
    for (size_t i = 0; rasteriser->painters != NULL && i < rasteriser->threads; i++) {
        drop_painter(&rasteriser->painters[i]);
    }
}

/* NULL when memory runs out. */
static struct tile_painter *painter_of(struct rasteriser *rasteriser, size_t thread) {
    struct tile_painter **painter = &rasteriser->painters[thread];
    if (*painter == NULL && (*painter = calloc(1, sizeof **painter)) != NULL &&
        !(tile_painter_init(*painter, rasteriser->file, &rasteriser->assets) &&
          canvas_init(&(*painter)->canvas, rasteriser->kernels, rasteriser->sample_bits,
                      rasteriser->tiling.width, rasteriser->tiling.height))) {
        drop_painter(painter);
    }
    return *painter;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* On the caller's thread. */
static void report_progress(struct rasteriser *rasteriser, size_t tile) {
    const struct render_options *options = rasteriser->options;
    if (options->report_progress != NULL && seconds_now() >= rasteriser->next_report) {
        double share = (double)tile / (double)count_tiles(&rasteriser->tiling);
        rasteriser->is_cancelled = !options->report_progress(share, options->context);
        rasteriser->next_report = seconds_now() + SECONDS_BETWEEN_REPORTS;
    }
}

static void paint_tile(void *context, size_t tile, size_t thread) {
    struct rasteriser *rasteriser = context;
    if (rasteriser->status != SCENE_OK || rasteriser->is_cancelled) {
        return;
    }
    if (thread == 0) {
        report_progress(rasteriser, tile);
    }
    const scene_view *view = rasteriser->frame.view;
    struct tile_painter *painter = painter_of(rasteriser, thread);
    scene_status status = painter == NULL ? SCENE_ERROR_MEMORY
                                          : tile_paint(painter, &rasteriser->frame,
                                                       region_of(&rasteriser->tiling, view, tile));
    if (status == SCENE_OK) {
        canvas_resolve(&painter->canvas, rasteriser->pixels, view->width);
    } else {
        rasteriser->status = status;
    }
}

static scene_status paint_tiles(struct rasteriser *rasteriser, uint64_t allowance) {
    rasteriser->frame.allowance = allowance;
    rasteriser->status = SCENE_OK;
    pool_run(rasteriser->pool, count_tiles(&rasteriser->tiling), paint_tile, rasteriser);
    return rasteriser->status;
}

/* ---- What only a walk of the whole picture can tell ---- */

/* With no visitor, it only finds out whether the frame is within max_nodes. */
static scene_status walk_whole(const struct rasteriser *rasteriser, drawable_visitor *visitor) {
    scene_view *view = rasteriser->frame.view;
    const struct camera *camera = view_camera(view);
    scene_status status = view_visit_drawables(view, camera, NULL, visitor, NULL);
    return status == SCENE_OK && rasteriser->options->boxes
               ? view_visit_level_boxes(view, camera, visitor, NULL)
               : status;
}

/* Tiles that each keep well within their share of max_nodes prove that the whole does. Only if one
 * does not is the picture counted, and then painted again. */
static scene_status paint_within_budget(struct rasteriser *rasteriser) {
    const scene_view *view = rasteriser->frame.view;
    if (pose_root(&view->pose)->visits > (double)view->max_nodes) {
        scene_status status =
            paint_tiles(rasteriser, view->max_nodes / 2 / count_tiles(&rasteriser->tiling));
        if (status != SCENE_ERROR_NODES || (status = walk_whole(rasteriser, NULL)) != SCENE_OK) {
            return status;
        }
    }
    return paint_tiles(rasteriser, UINT64_MAX);
}

static scene_status ignore(const struct drawable *drawable, void *context) {
    (void)drawable;
    (void)context;
    return SCENE_OK;
}

/* Clears `own`, and tells whether it had a kind that is not known. */
static bool take_warnings(struct warnings *own, const struct warnings *known) {
    bool has_new = false;
    for (size_t kind = 0; kind < WARNING_KINDS; kind++) {
        has_new |= own->first[kind].raised && !known->first[kind].raised;
        own->first[kind].raised = false;
    }
    return has_new;
}

/* The view keeps the first of each kind in tree order, which no tile knows. */
static scene_status raise_warnings(struct rasteriser *rasteriser) {
    const struct warnings *known = &rasteriser->frame.view->warnings;
    bool has_new = take_warnings(&rasteriser->warnings, known);
    for (size_t i = 0; i < rasteriser->threads; i++) {
        struct tile_painter *painter = rasteriser->painters[i];
        has_new |= painter != NULL && take_warnings(&painter->warnings, known);
    }
    return has_new ? walk_whole(rasteriser, ignore) : SCENE_OK;
}

/* ---- The frame ---- */

static scene_status add_hit_box(const struct drawable *drawable, void *context) {
    struct raster_frame *frame = context;
    const struct walk_frame *leaf = walk_leaf(drawable->frame);
    struct placed_box box = {&leaf->state->box, frame_to_clip(leaf, frame->cull.clip),
                             HIGHLIGHT_COLOR};
    return drawable->repeat || boxes_add(&frame->boxes, &frame->cull, &box) ? SCENE_OK
                                                                            : SCENE_ERROR_MEMORY;
}

static bool gather_level_boxes(struct rasteriser *rasteriser) {
    struct cull cull = rasteriser->frame.cull;
    cull.warnings = &rasteriser->warnings;
    return rasteriser->gathers_levels && boxes_find_levels(&rasteriser->frame.boxes, &cull);
}

static scene_status begin_frame(struct rasteriser *rasteriser, scene_view *view) {
    struct raster_frame *frame = &rasteriser->frame;
    const struct render_options *options = rasteriser->options;
    const struct camera *camera = view_camera(view);
    size_t hits = view->hits.list.count;
    hits = options->highlight_count < hits ? options->highlight_count : hits;
    frame->view = view;
    frame->cull = view_cull(view, camera);
    frame->background = paint_color(vec3_from_doubles(options->background), 1, false);
    boxes_clear(&frame->boxes);
    frame->walks_levels = options->boxes && !gather_level_boxes(rasteriser);
    scene_status status =
        highlight_choose(&frame->highlight, view, hits) ? SCENE_OK : SCENE_ERROR_MEMORY;
    for (size_t hit = 0; status == SCENE_OK && hit < hits; hit++) {
        status = view_visit_hit(view, camera, hit, add_hit_box, frame);
    }
    return status;
}

static scene_status render(struct renderer *renderer, scene_view *view,
                           const struct render_options *options, uint32_t *pixels) {
    struct rasteriser *rasteriser = (struct rasteriser *)renderer;
    struct tiling tiling = tiling_of(rasteriser, view->width, view->height);
    if (tiling.width != rasteriser->tiling.width || tiling.height != rasteriser->tiling.height) {
        drop_painters(rasteriser);
    }
    rasteriser->tiling = tiling;
    rasteriser->options = options;
    rasteriser->pixels = pixels;
    rasteriser->next_report = seconds_now() + SECONDS_BETWEEN_REPORTS;
    rasteriser->is_cancelled = false;
    scene_status status = begin_frame(rasteriser, view);
    if (status == SCENE_OK) {
        status = paint_within_budget(rasteriser);
    }
    return status == SCENE_OK ? raise_warnings(rasteriser) : status;
}

static void evaluate(struct renderer *renderer, scene_view *view, double t) {
    schedule_evaluate(&((struct rasteriser *)renderer)->schedule, view, t);
}

static void destroy(struct renderer *renderer) {
    struct rasteriser *rasteriser = (struct rasteriser *)renderer;
    pool_destroy(rasteriser->pool);
    drop_painters(rasteriser);
    free((void *)rasteriser->painters);
    schedule_free(&rasteriser->schedule);
    assets_free(&rasteriser->assets);
    highlight_free(&rasteriser->frame.highlight);
    boxes_free(&rasteriser->frame.boxes);
    free(rasteriser);
}

static int bits_of(int samples) {
    int bits = samples > 1 ? 2 : 0;
    while (1 << bits < samples) {
        bits++;
    }
    return bits;
}

struct renderer *rasteriser_create(const scene_file *file, struct raster_settings settings) {
    struct rasteriser *rasteriser = malloc(sizeof *rasteriser);
    if (rasteriser != NULL) {
        size_t threads = (size_t)settings.threads;
        *rasteriser =
            (struct rasteriser){{render, destroy, evaluate},
                                file,
                                cpu_has_avx2() ? &kernels_avx2 : &kernels_plain,
                                bits_of(settings.samples),
                                threads,
                                pool_create(threads),
                                .gathers_levels = boxes_suit_levels(&file->contents.tables),
                                .painters = calloc(threads, sizeof(struct tile_painter *)),
                                .frame.descend = cpu_has_avx2() ? descend_avx2 : descend};
        if (assets_init(&rasteriser->assets, &file->contents.tables) && rasteriser->pool != NULL &&
            rasteriser->painters != NULL &&
            schedule_init(&rasteriser->schedule, &file->contents.tables, rasteriser->pool)) {
            return &rasteriser->interface;
        }
        destroy(&rasteriser->interface);
    }
    COMPLAIN("out of memory");
    return NULL;
}
