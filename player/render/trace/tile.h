/* The squares in which a picture is traced, and the places in each pixel that are sampled. */
#ifndef PLAYER_RENDER_TRACE_TILE_H
#define PLAYER_RENDER_TRACE_TILE_H

#include "runtime/walk/frustum.h"

#include <stdint.h>

enum {
    TILE_SIDE = 16
};

/* From a pixel's top left corner. */
struct sample_place {
    double x, y;
};

struct tile {
    size_t index; /* by rows, from the top left */
    struct region region;
    int samples;
    const struct sample_place *places;
};

static inline size_t tiles_across(int pixels) {
    return ((size_t)pixels + TILE_SIDE - 1) / TILE_SIDE;
}

/* Counts the samples of a tile. `x` and `y` are of the picture. */
static inline size_t tile_sample(const struct tile *tile, int x, int y, int sample) {
    int index = ((y - tile->region.y) * TILE_SIDE + x - tile->region.x) * tile->samples + sample;
    return (size_t)index;
}

/* A colour within 0..1, with red as the lowest byte. */
static inline uint32_t pack_color(vec3 color) {
    vec3 bytes = vec3_add_scaled((vec3){0.5, 0.5, 0.5}, UINT8_MAX, color);
    return (uint32_t)bytes.x | (uint32_t)bytes.y << 8 | (uint32_t)bytes.z << 16;
}

static inline vec3 unpack_color(uint32_t color) {
    return vec3_scale((vec3){color & UINT8_MAX, color >> 8 & UINT8_MAX, color >> 16 & UINT8_MAX},
                      1.0 / UINT8_MAX);
}

#endif
