/* Up to 256 colours, and the nearest of them to any other. */
#ifndef PLAYER_EXPORT_GIF_PALETTE_H
#define PLAYER_EXPORT_GIF_PALETTE_H

#include "player/export/gif/quantize.h"

struct palette {
    unsigned count;
    uint32_t colors[PALETTE_COLORS];   /* in order of their green */
    float channels[3][PALETTE_COLORS]; /* the same, for searching; the last fills any room */
    uint8_t near_green[UINT8_MAX + 1]; /* where a search for a colour of each green begins */
};

struct palette_match {
    uint32_t index;
    uint32_t error; /* the squared distance */
};

/* Makes the palette anew, of at most `most` colours. It reorders the swatches. */
void palette_choose(struct palette *palette, struct swatch *swatches, size_t count, unsigned most);

struct palette_match palette_match(const struct palette *palette, uint32_t color);

#endif
