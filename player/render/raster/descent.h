/* The walk of a tile, cut down to what most of a flat scene is: affine groups, plain meshes and
 * plain dots. It makes no frames or drawables for those, and so is several times as quick. Anything
 * else goes to the general walk, whose arithmetic it repeats, so the picture is the same. */
#ifndef PLAYER_RENDER_RASTER_DESCENT_H
#define PLAYER_RENDER_RASTER_DESCENT_H

#include "runtime/math/lanes.h"
#include "runtime/pose/pose.h"
#include "runtime/scene.h"

/* A node of the tree. The first level is the world, and its only child is the root. */
struct descent_level {
    double_quad world[4]; /* the columns of an affine matrix */
    double opacity;
    fmt_tuple color; /* its own or inherited; none for white */
    uint32_t instance;
    uint32_t next, end; /* its instances that are to come */
    bool is_cut;        /* it may reach outside the tile */
};

struct tile_painter;
typedef scene_status descent_function(struct tile_painter *painter);

/* It is compiled twice, as the kernels are. */
descent_function descend, descend_avx2;

#endif
