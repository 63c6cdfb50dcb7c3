/* Puts on the batch whatever is drawn without light. */
#ifndef PLAYER_RENDER_GL_PAINT_PAINT_H
#define PLAYER_RENDER_GL_PAINT_PAINT_H

#include "player/render/gl/item.h"
#include "player/render/gl/paint/batch.h"
#include "player/render/gl/paint/point_layer.h"
#include "player/render/highlight.h"
#include "runtime/pose/shape.h"
#include "runtime/view.h"

/* What is being painted, and in what colour. */
struct brush {
    struct batch *batch;
    const scene_view *view;
    const struct drawable *drawable;
    mat4 clip; /* the drawable's, with depth.h's z */
    uint32_t color;
    struct style style; /* `color` shows that already, and a mesh's vertex colours must too */
    const struct draw_item *tinted; /* the mesh, if its vertices change its colour or alpha */
};

/* A colour within 0..1, as the batch takes it. */
static inline uint32_t paint_color(vec3 color, struct style style) {
    return batch_color(highlight_tint(color, style.highlighted)) |
           (uint32_t)(ALPHA_OPAQUE - style.alpha) << 24;
}

/* Whether paint_faces takes the mesh. A larger one is cheaper to keep in the driver's memory. */
bool paint_suits(const struct fmt_mesh *mesh);

void paint_faces(const struct brush *brush, const struct shape_mesh *mesh);

/* `layer` is NULL, or has admitted the points. */
void paint_lines_and_points(const struct brush *brush, const struct shape_mesh *mesh,
                            struct point_layer *layer);

/* The outline of each source face of a mesh, a cube's edges, or a sphere's parallels and
 * meridians. */
void paint_outline(const struct brush *brush, const struct draw_item *item);

void paint_box(const struct brush *brush);

/* The point that fills a pixel, counted from the top left, at the depth of the brush's dot. */
struct batch_vertex paint_dot_vertex(const struct brush *brush, int x, int y);

#endif
