/* Draws a shape or a box on a canvas. */
#ifndef PLAYER_RENDER_RASTER_SHAPES_H
#define PLAYER_RENDER_RASTER_SHAPES_H

#include "player/render/approximation.h"
#include "player/render/raster/assets.h"
#include "player/render/raster/kernels.h"
#include "player/render/raster/viewport.h"
#include "runtime/view.h"

/* What one thread draws with. */
struct brush {
    scene_view *view;
    struct assets *assets;
    struct viewport viewport;
    struct surfaces surfaces;
    ARRAY(struct point) points; /* scratch */
};

/* Blends a DRAWABLE_SHAPE, as a whole, with that opacity. False when memory runs out. */
bool brush_draw_shape(struct brush *brush, const struct drawable *drawable, double opacity,
                      bool highlighted);

void brush_draw_box(const struct brush *brush, const struct box *box, const mat4 *clip, vec3 color,
                    double opacity);

/* Which of a mesh node's forms is drawn. */
static inline uint32_t brush_choose_form(const struct brush *brush, const struct fmt_node *node,
                                         const struct pose_node *state, const mat4 *clip) {
    const scene_view *view = brush->view;
    return view->exact || !approximation_exists(view->tables, node)
               ? node->first
               : approximation_choose(view->tables, node->first, &state->hull, clip,
                                      &(struct approximation_target){view->width, view->height, 0});
}

/* Fills a mesh's faces, if it has a boundary that needs no clipping, and there is memory. */
static inline bool brush_fill_boundary(struct brush *brush, uint32_t mesh,
                                       const struct placement *clip, uint32_t color) {
    const struct boundary *boundary = assets_boundary(brush->assets, &brush->view->pose, mesh);
    return boundary != NULL && boundary->count > 0 &&
           ARRAY_RESERVE(&brush->points, boundary->count) &&
           brush->viewport.canvas->kernels->fill_boundary(&brush->viewport, boundary, clip,
                                                          brush->points.items, color);
}

#endif
