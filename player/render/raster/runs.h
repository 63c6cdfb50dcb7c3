/* Culls a mesh to a tile by its BVH. Otherwise each tile would pay for all of a large one. */
#ifndef PLAYER_RENDER_RASTER_RUNS_H
#define PLAYER_RENDER_RASTER_RUNS_H

#include "player/render/raster/viewport.h"
#include "runtime/pose/shape.h"

/* Runs of triangles, in order. They hold each whose face or outline may reach the tile. */
struct triangle_runs {
    size_t first, end; /* the one at hand */

    const struct viewport *viewport;
    const mat4 *clip;
    const struct fmt_mesh *record;
    const struct fmt_bound *bounds; /* NULL if there is one run, of everything */
    double overshoot;               /* how far the morph's weight lies outside 0..1 */
    uint32_t next_bound;
};

/* It stands before the first. */
struct triangle_runs runs_start(const struct viewport *viewport, const struct pose *pose,
                                const struct shape_mesh *mesh, const mat4 *clip);

/* False at the end. */
bool runs_next(struct triangle_runs *runs);

#endif
