/* The edges round a mesh that lies in a plane. Filling those costs less than filling its triangles,
 * which for a disc are long and thin. */
#ifndef PLAYER_RENDER_RASTER_BOUNDARY_H
#define PLAYER_RENDER_RASTER_BOUNDARY_H

#include "runtime/pose/shape.h"

/* It winds round each point as many times as triangles cover that. */
struct boundary {
    size_t count;       /* of points; it is even, and 0 if the mesh has no boundary to offer */
    bool is_convex;     /* they are one polygon's corners, in order; else each two are an edge */
    double z;           /* of them all */
    double points[][2]; /* in the frame of the mesh's node */
};

/* A mesh offers none if it moves or is not level. The caller frees it. NULL when memory runs out.
 */
struct boundary *boundary_of(const struct shape_mesh *mesh);

#endif
