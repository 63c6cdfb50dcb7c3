/* Chooses a few colours to stand for many. */
#ifndef PLAYER_EXPORT_GIF_QUANTIZE_H
#define PLAYER_EXPORT_GIF_QUANTIZE_H

#include "player/export/image/picture.h"

enum {
    PALETTE_COLORS = 256
};

/* A colour, with red in its lowest byte, and how many pixels have it. */
struct swatch {
    uint32_t color;
    uint32_t weight;
};

/* A number below `count`. */
static inline size_t color_hash(uint32_t color, size_t count) {
    return (size_t)((uint64_t)(color * UINT32_C(0x9E3779B1)) * count >> 32);
}

/* Cuts the swatches, which it reorders, into at most `most` clusters: always where that lessens the
 * squared error most. Writes each cluster's mean, and says how many there are. With room for every
 * distinct colour, they come out exact. */
unsigned quantize(struct swatch *swatches, size_t count, uint32_t *colors, unsigned most);

#endif
