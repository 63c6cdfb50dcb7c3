/* The rasteriser's inner loops. They are compiled twice, with and without AVX2, and give the same
 * bytes either way. Each may read, and write back unchanged, MOST_LANES past its last sample. */
#ifndef PLAYER_RENDER_RASTER_KERNELS_H
#define PLAYER_RENDER_RASTER_KERNELS_H

#include "player/render/raster/boundary.h"
#include "player/render/raster/viewport.h"

/* An affine map to clip space, by the x and y of each column. */
struct placement {
    double columns[4][2];
};

struct kernels {
    /* Each of these three lays something over `count` samples. */
    void (*fill)(uint32_t *samples, int count, uint32_t color);
    void (*blend)(uint32_t *samples, int count, const uint32_t *colors);
    void (*composite)(uint32_t *samples, int count, uint32_t *layer,
                      unsigned alpha); /* clears it */

    /* Replaces the first of 2^bits scanlines by the mean of them all. */
    void (*average)(uint32_t *samples, int count, size_t stride, int bits);

    /* Fills a convex polygon that meets the tile, or is false if that is not a small one. */
    bool (*fill_small)(struct canvas *canvas, const struct point *corners, size_t count,
                       const struct point_bounds *bounds, uint32_t color);

    /* Fills a boundary, or is false if it reaches outside the guard band. `scratch` has room for
     * its points. */
    bool (*fill_boundary)(const struct viewport *viewport, const struct boundary *boundary,
                          const struct placement *clip, struct point *scratch, uint32_t color);
};

extern const struct kernels kernels_plain, kernels_avx2;

/* Adding this rounds a double to a whole number, and taking it away again leaves that. */
#define ROUNDER 0x1.8p52

#endif
