/* Chooses a few colours to stand for many. */
#ifndef PLAYER_EXPORT_IMAGE_QUANTIZE_H
#define PLAYER_EXPORT_IMAGE_QUANTIZE_H

#include <stddef.h>
#include <stdint.h>

enum {
    PALETTE_COLORS = 256
};

/* A colour, with red in its lowest byte, and how many pixels have it. */
struct swatch {
    uint32_t color;
    uint32_t weight;
};

static inline int color_channel(uint32_t color, unsigned channel) {
    return (int)(color >> 8 * channel & UINT8_MAX);
}

/* Cuts the swatches, which it reorders, into at most `most` clusters: always where that lessens the
 * squared error most. Writes each cluster's mean, and says how many there are. With room for every
 * distinct colour, they come out exact. */
unsigned quantize(struct swatch *swatches, size_t count, uint32_t *colors, unsigned most);

#endif
