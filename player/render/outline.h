/* The lines and points that stand for a drawable, in its own frame. They are unlit, and one pixel
 * wide. */
#ifndef PLAYER_RENDER_OUTLINE_H
#define PLAYER_RENDER_OUTLINE_H

#include "runtime/pose/shape.h"
#include "runtime/walk/walk.h"

struct pen {
    /* Each is given a mesh's vertices, or FMT_NONE for a line that is not a mesh's. */
    void (*line)(const struct pen *pen, const vec3 ends[2], const uint32_t vertices[2]);
    void (*point)(const struct pen *pen, vec3 at, uint32_t vertex);
};

/* A mesh's own. */
void outline_lines_and_points(const struct pen *pen, const struct shape_mesh *mesh);

/* The outline of each source face of a mesh, with its own lines and points; a cube's edges; or a
 * sphere's parallels and meridians. */
void outline_shape(const struct pen *pen, const struct walk_frame *frame,
                   const struct shape_mesh *mesh);

void outline_box(const struct pen *pen, const struct box *box);

#endif
