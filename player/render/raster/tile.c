#include "player/render/raster/tile.h"

#include "player/render/raster/shading.h"

#include <stdlib.h>

bool tile_painter_init(struct tile_painter *painter, const scene_file *file,
                       struct assets *assets) {
    const struct fmt_tables *tables = &file->contents.tables;
    painter->brush.assets = assets;
    painter->levels = calloc((size_t)file->contents.depth + 1, sizeof *painter->levels);
    painter->frames = calloc(file->contents.depth, sizeof *painter->frames);
    painter->children = reallocarray(NULL, tables->instances_count, sizeof *painter->children);
    return surfaces_init(&painter->brush.surfaces, tables) && painter->levels != NULL &&
           painter->frames != NULL && painter->children != NULL;
}

void tile_painter_free(struct tile_painter *painter) {
    canvas_free(&painter->canvas);
    surfaces_free(&painter->brush.surfaces);
    free(painter->brush.points.items);
    dots_free(&painter->dots);
    free(painter->dot_samples.pixels.items);
    free(painter->levels);
    free(painter->frames);
    free(painter->children);
}

static bool is_highlighted(const struct tile_painter *painter, const struct drawable *drawable) {
    const struct highlight *highlight = &painter->frame->highlight;
    return highlight->paths.count > 0 && highlight_has(highlight, drawable->frame);
}

/* This and the next are false when memory runs out. */
static bool draw_dot(struct tile_painter *painter, const struct drawable *drawable) {
    struct dot_shade shade;
    if (!dots_shade(&painter->dots, drawable, &shade)) {
        return false;
    }
    uint32_t color = paint_color(shade.color, shade.opacity, is_highlighted(painter, drawable));
    struct dot_pixels pixels = {color >> 24 > 0, {drawable->dot}};
    if (pixels.count > 0 && color >> 24 < OPAQUE) {
        const struct translucent_dot dot = {drawable,
                                            .footprint = dots_footprint(&painter->dots, drawable)};
        if (!dot_samples_cover(&painter->dot_samples, &painter->region, &dot, &pixels)) {
            return false;
        }
    }
    for (const struct dot *dot = pixels.items; dot < pixels.items + pixels.count; dot++) {
        if (region_contains(&painter->region, dot->x, dot->y)) {
            canvas_fill_pixel(&painter->canvas, dot->x, painter->frame->view->height - 1 - dot->y,
                              color);
        }
    }
    return true;
}

/* A compound's parts gather in the layer, to be blended together. */
static bool draw_shape(struct tile_painter *painter, const struct drawable *drawable) {
    const struct walk_frame *leaf = walk_leaf(drawable->frame);
    bool is_shared = leaf->opacity < 1 && leaf != drawable->frame && leaf->node->count > 1;
    if (is_shared) {
        canvas_open_layer(&painter->canvas);
        painter->layer_opacity = leaf->opacity;
    }
    return brush_draw_shape(&painter->brush, drawable, is_shared ? 1 : drawable->frame->opacity,
                            is_highlighted(painter, drawable));
}

static void finish_leaf(struct tile_painter *painter) {
    if (canvas_has_layer(&painter->canvas)) {
        canvas_close_layer(&painter->canvas, painter->layer_opacity);
    }
}

static scene_status draw_drawable(const struct drawable *drawable, void *context) {
    struct tile_painter *painter = context;
    if (!drawable->repeat) {
        finish_leaf(painter);
    }
    if (drawable->kind == DRAWABLE_BOX) {
        brush_draw_box(&painter->brush, &drawable->frame->state->box, &drawable->clip,
                       drawable->color, drawable->frame->opacity);
    } else if (!(drawable->kind == DRAWABLE_DOT ? draw_dot : draw_shape)(painter, drawable)) {
        return SCENE_ERROR_MEMORY;
    }
    return tile_check_work(painter);
}

scene_status tile_paint_subtree(struct tile_painter *painter, struct walk *walk) {
    scene_status status =
        cull_visit_tile(&painter->cull, &painter->region, walk, draw_drawable, painter);
    finish_leaf(painter);
    return status;
}

static scene_status draw_level_box(const struct drawable *drawable, void *context) {
    struct tile_painter *painter = context;
    brush_draw_box(&painter->brush, &drawable->frame->state->box, &drawable->clip, drawable->color,
                   1);
    return tile_check_work(painter);
}

static void begin_tile(struct tile_painter *painter, const struct raster_frame *frame,
                       struct region region) {
    scene_view *view = frame->view;
    painter->frame = frame;
    painter->region = region;
    painter->cull = frame->cull;
    painter->cull.max_nodes = frame->allowance;
    painter->cull.frames = painter->frames;
    painter->cull.children = painter->children;
    painter->cull.warnings = &painter->warnings;
    painter->cull.box_tests = &painter->box_tests;
    painter->brush.view = view;
    painter->brush.viewport = viewport_make(&painter->canvas, view->width, view->height);
    painter->dot_samples.pixels.count = 0;
    dots_begin(&painter->dots, view, NULL, &painter->brush.surfaces);
    region.y = view->height - region.y - region.height;
    canvas_clear(&painter->canvas, region, frame->background);
}

scene_status tile_paint(struct tile_painter *painter, const struct raster_frame *frame,
                        struct region region) {
    begin_tile(painter, frame, region);
    scene_status status = frame->descend(painter);
    if (status == SCENE_OK && frame->walks_levels) {
        status = cull_visit_tile_boxes(&painter->cull, &region, draw_level_box, painter);
    }
    boxes_draw(&frame->boxes, &painter->brush);
    return status;
}
