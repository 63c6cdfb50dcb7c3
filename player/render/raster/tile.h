/* Paints one tile of a flat scene. It walks the tree for itself, culled to the tile, and paints
 * each leaf as it comes. So nothing is stored or sorted, and threads share only what they read. */
#ifndef PLAYER_RENDER_RASTER_TILE_H
#define PLAYER_RENDER_RASTER_TILE_H

#include "player/render/highlight.h"
#include "player/render/prefilter/dot_samples.h"
#include "player/render/raster/boxes.h"
#include "player/render/raster/descent.h"

enum {
    SAMPLES_PER_NODE = 128 /* filling these takes about as long as a visit */
};

/* What every tile of a frame reads. */
struct raster_frame {
    scene_view *view;
    struct cull cull; /* the view's; a tile has its own memory to walk in */
    uint32_t background;
    bool walks_levels; /* each tile finds its own level boxes */
    struct highlight highlight;
    struct boxes boxes; /* any other level boxes, and then those of hits */
    descent_function *descend;
    uint64_t allowance; /* the nodes that a tile may visit, or the like in samples */
};

/* What one thread keeps from tile to tile. */
struct tile_painter {
    const struct raster_frame *frame;
    struct canvas canvas;
    struct brush brush;
    struct region region; /* the tile's, from the top left */
    double layer_opacity; /* of the compound that is in the canvas's layer */
    struct dots dots;
    struct dot_samples dot_samples;
    struct cull cull; /* the frame's, with what follows to walk in */
    struct descent_level *levels;
    struct walk_frame *frames;
    uint32_t *children;
    uint64_t box_tests;
    struct warnings warnings; /* that its tiles have raised */
};

/* It starts out zeroed, and its canvas is its owner's to make. False when memory runs out;
 * tile_painter_free is safe either way. */
bool tile_painter_init(struct tile_painter *painter, const scene_file *file, struct assets *assets);
void tile_painter_free(struct tile_painter *painter);

/* Leaves the tile on the canvas. Past the frame's allowance, SCENE_ERROR_NODES. */
scene_status tile_paint(struct tile_painter *painter, const struct raster_frame *frame,
                        struct region region);

/* Paints the subtree that a walk is at, whatever it holds. */
scene_status tile_paint_subtree(struct tile_painter *painter, struct walk *walk);

static inline scene_status tile_check_work(const struct tile_painter *painter) {
    return painter->canvas.work / SAMPLES_PER_NODE > painter->frame->allowance ? SCENE_ERROR_NODES
                                                                               : SCENE_OK;
}

#endif
