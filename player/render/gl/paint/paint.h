/* Puts on the batch whatever is drawn without light. */
#ifndef PLAYER_RENDER_GL_PAINT_PAINT_H
#define PLAYER_RENDER_GL_PAINT_PAINT_H

#include "player/render/gl/paint/batch.h"
#include "runtime/pose/shape.h"
#include "runtime/view.h"

/* What is being painted, and in what colour. */
struct brush {
    struct batch *batch;
    const scene_view *view;
    const struct drawable *drawable;
    mat4 clip; /* the drawable's, with depth.h's z, or in a flat scene its place in the order */
    uint32_t color;
    bool highlighted; /* `color` shows that already, and a mesh's face colours must too */
};

/* Whether paint_faces takes the mesh. A larger one is cheaper to keep in the driver's memory. */
bool paint_suits(const struct fmt_mesh *mesh);

void paint_faces(const struct brush *brush, const struct shape_mesh *mesh);
void paint_lines_and_points(const struct brush *brush, const struct shape_mesh *mesh);

/* The outline of each source face of a mesh, a cube's edges, or a sphere's parallels and
 * meridians. */
void paint_outline(const struct brush *brush);

void paint_box(const struct brush *brush);
void paint_dot(const struct brush *brush);

#endif
