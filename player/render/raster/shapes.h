/* Draws a shape or a box on a canvas. */
#ifndef PLAYER_RENDER_RASTER_SHAPES_H
#define PLAYER_RENDER_RASTER_SHAPES_H

#include "player/render/raster/assets.h"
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

#endif
