/* Winds a convex mesh's triangles anticlockwise as they are seen from outside, whatever its file
 * says, so that its back can be culled. */
#ifndef PLAYER_RENDER_WINDING_H
#define PLAYER_RENDER_WINDING_H

#include "format/tables.h"
#include "runtime/math/vector.h"

/* A mesh's first form, without its origin. */
struct winding {
    const struct fmt_float3 *positions;
    const uint32_t *indices;
    vec3 centroid; /* of its vertices */
};

struct winding winding_of(const struct fmt_tables *tables, const struct fmt_mesh *mesh);

/* A triangle's corners, wound to face away from the centroid. The last stays last. */
void winding_corners(const struct winding *winding, size_t triangle, uint32_t corners[3]);

#endif
