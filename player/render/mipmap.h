/* How one mipmap is made from the one before. */
#ifndef PLAYER_RENDER_MIPMAP_H
#define PLAYER_RENDER_MIPMAP_H

#include "common/array.h"
#include "format/records.h"

#include <math.h>

struct image {
    uint32_t width, height;
    const struct fmt_texel *texels;
};

static inline uint32_t half_side(uint32_t side) {
    return side > 1 ? side / 2 : 1;
}

/* The mean of the texels that one of the next mipmap stands for: of an odd side, the last has
 * three.
 */
static inline struct fmt_texel mean_texel(const struct image *image, uint32_t x, uint32_t y) {
    uint32_t right = x + 1 == half_side(image->width) ? image->width : 2 * x + 2;
    uint32_t bottom = y + 1 == half_side(image->height) ? image->height : 2 * y + 2;
    float share = 1.0F / (float)((right - 2 * x) * (bottom - 2 * y));
    float sums[4] = {0};
    for (size_t row = 2 * (size_t)y; row < bottom; row++) {
        for (size_t column = 2 * (size_t)x; column < right; column++) {
            for (size_t i = 0; i < COUNT_OF(sums); i++) {
                sums[i] += (float)image->texels[row * image->width + column].rgba[i];
            }
        }
    }
    struct fmt_texel mean;
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        mean.rgba[i] = (uint8_t)lrintf(sums[i] * share);
    }
    return mean;
}

/* With a `least_kept` alpha, each texel is first made opaque or clear. */
static inline struct image premultiply(struct image image, unsigned least_kept,
                                       struct fmt_texel *to) {
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        const uint8_t *rgba = image.texels[i].rgba;
        unsigned alpha = least_kept == 0 ? rgba[3] : rgba[3] < least_kept ? 0 : UINT8_MAX;
        for (size_t k = 0; k < 3; k++) {
            to[i].rgba[k] = (uint8_t)((rgba[k] * alpha + UINT8_MAX / 2) / UINT8_MAX);
        }
        to[i].rgba[3] = (uint8_t)alpha;
    }
    return (struct image){image.width, image.height, to};
}

#endif
