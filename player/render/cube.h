/* The unit cube, as a file with one mesh would hold it. */
#ifndef PLAYER_RENDER_CUBE_H
#define PLAYER_RENDER_CUBE_H

#include "runtime/pose/shape.h"

/* Its triangles are anticlockwise from outside. The first half are the faces at +x +y +z. */
extern const struct fmt_tables cube_tables;
extern const struct shape_mesh cube_shape;

#endif
