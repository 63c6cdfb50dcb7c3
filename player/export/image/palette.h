/* Up to 256 colours, and the nearest of them to any other. */
#ifndef PLAYER_EXPORT_IMAGE_PALETTE_H
#define PLAYER_EXPORT_IMAGE_PALETTE_H

#include "player/export/image/quantize.h"

enum {
    COLOR_HASH_BITS = 16,
    COLOR_HASHES = 1 << COLOR_HASH_BITS
};

struct palette_match {
    uint32_t color;
    uint32_t index : 8;
    uint32_t error : 24; /* the squared distance */
};

struct palette {
    unsigned count;
    uint32_t colors[PALETTE_COLORS];           /* in order of their green */
    struct palette_match recent[COLOR_HASHES]; /* by the colour's hash */
};

/* Makes the palette anew, of at most `most` colours. It reorders the swatches. */
void palette_choose(struct palette *palette, struct swatch *swatches, size_t count, unsigned most);

/* palette_match, without its memory. */
struct palette_match palette_search(const struct palette *palette, uint32_t color);

static inline uint32_t color_hash(uint32_t color) {
    return color * UINT32_C(0x9E3779B1) >> (32 - COLOR_HASH_BITS);
}

static inline struct palette_match palette_match(struct palette *palette, uint32_t color) {
    struct palette_match *recent = &palette->recent[color_hash(color)];
    if (recent->color != color) {
        *recent = palette_search(palette, color);
    }
    return *recent;
}

#endif
