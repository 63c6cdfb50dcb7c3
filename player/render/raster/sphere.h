/* A sphere in a flat scene. It is worked out for each scanline, and so is round at any size. */
#ifndef PLAYER_RENDER_RASTER_SPHERE_H
#define PLAYER_RENDER_RASTER_SPHERE_H

#include "player/render/raster/shading.h"
#include "player/render/raster/viewport.h"

void sphere_draw(const struct viewport *viewport, const struct drawable *drawable,
                 const struct finish *finish);

#endif
