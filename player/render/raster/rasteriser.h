/* Draws flat scenes on the CPU. It gives the same bytes for any number of threads, and with any
 * vector instructions. */
#ifndef PLAYER_RENDER_RASTER_RASTERISER_H
#define PLAYER_RENDER_RASTER_RASTERISER_H

#include "player/render/renderer.h"

struct raster_settings {
    int samples; /* in each pixel; more than 1 is rounded up to a power of two, and to at least 4 */
    int threads;
};

/* It serves any view of a flat file, at any size, and its pixels are opaque. NULL, after a message,
 * when memory runs out. */
struct renderer *rasteriser_create(const scene_file *file, struct raster_settings settings);

#endif
