/* A rendered frame, and the formats that hold one. */
#ifndef PLAYER_EXPORT_IMAGE_PICTURE_H
#define PLAYER_EXPORT_IMAGE_PICTURE_H

#include "common/array.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* As a renderer gives it: from the bottom row up, with red in a pixel's lowest byte. */
struct picture {
    int width, height;
    uint32_t *pixels;
    bool has_alpha; /* straight, in the top byte; otherwise that byte means nothing */
};

/* A file, or a piece of one, that waits to be written. */
typedef ARRAY(uint8_t) byte_array;

enum {
    PICTURE_COLOR_BITS = 0xFFFFFF,
    PICTURE_ALPHA_SHIFT = 24
};

enum still_format {
    STILL_PNG,
    STILL_BMP,
    STILL_PPM
};

static inline int color_channel(uint32_t color, unsigned channel) {
    return (int)(color >> 8 * channel & UINT8_MAX);
}

static inline size_t picture_area(const struct picture *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

/* `y` counts from the top. */
static inline const uint32_t *picture_row(const struct picture *picture, int y) {
    return picture->pixels + (size_t)(picture->height - 1 - y) * (size_t)picture->width;
}

/* False, with errno set, on failure. */
bool picture_write(const struct picture *picture, enum still_format format, FILE *stream);

#endif
