#include "player/export/image/matte.h"

enum {
    OPAQUE = UINT8_MAX,
    BLEED_PIXELS = 4
};

/* Where channels disagree, as under a tinted mirror, the most opaque one keeps the colour in range.
 */
static uint32_t extract(uint32_t black, uint32_t white) {
    uint32_t alpha = 0;
    for (unsigned i = 0; i < 3; i++) {
        uint32_t low = (uint32_t)color_channel(black, i);
        uint32_t high = (uint32_t)color_channel(white, i);
        uint32_t own = high > low ? OPAQUE - (high - low) : OPAQUE;
        alpha = own > alpha ? own : alpha;
    }
    uint32_t pixel = alpha << PICTURE_ALPHA_SHIFT;
    for (unsigned i = 0; alpha > 0 && i < 3; i++) {
        pixel |= ((uint32_t)color_channel(black, i) * OPAQUE + alpha / 2) / alpha << 8 * i;
    }
    return pixel;
}

void matte_extract(uint32_t *over_black, const uint32_t *over_white, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t difference = (over_black[i] ^ over_white[i]) & PICTURE_COLOR_BITS;
        over_black[i] = difference == 0 ? over_black[i] | ~(uint32_t)PICTURE_COLOR_BITS
                                        : extract(over_black[i], over_white[i]);
    }
}

/* Carries colours a few pixels on along a line, into those that have none. */
static void bleed_line(uint32_t *pixel, int count, ptrdiff_t stride) {
    uint32_t carried = 0;
    for (ptrdiff_t i = 0, reach = 0; i < count; i++) {
        if (pixel[i * stride] != 0) {
            carried = pixel[i * stride] & PICTURE_COLOR_BITS;
            reach = BLEED_PIXELS;
        } else if (reach > 0) {
            pixel[i * stride] = carried;
            reach--;
        }
    }
}

void matte_bleed(const struct picture *picture) {
    ptrdiff_t width = picture->width;
    for (int y = 0; y < picture->height; y++) {
        bleed_line(picture->pixels + y * width, picture->width, 1);
        bleed_line(picture->pixels + (y + 1) * width - 1, picture->width, -1);
    }
    for (int x = 0; x < picture->width; x++) {
        bleed_line(picture->pixels + x, picture->height, width);
        bleed_line(picture->pixels + (picture->height - 1) * width + x, picture->height, -width);
    }
}
