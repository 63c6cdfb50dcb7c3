#include "player/export/image/palette.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    GREEN = 1
};

static int compare_greens(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    int order = color_channel(a, GREEN) - color_channel(b, GREEN);
    return order != 0 ? order : (a > b) - (a < b);
}

void palette_choose(struct palette *palette, struct swatch *swatches, size_t count, unsigned most) {
    palette->count = quantize(swatches, count, palette->colors, most);
    qsort(palette->colors, palette->count, sizeof *palette->colors, compare_greens);
    memset(palette->recent, UINT8_MAX, sizeof palette->recent); /* no colour has its top byte set */
}

static int squared_difference(uint32_t a, uint32_t b, unsigned channel) {
    int difference = color_channel(a, channel) - color_channel(b, channel);
    return difference * difference;
}

static int first_as_green(const struct palette *palette, uint32_t color) {
    int low = 0;
    for (int high = (int)palette->count; low < high;) {
        int middle = (low + high) / 2;
        if (color_channel(palette->colors[middle], GREEN) < color_channel(color, GREEN)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* It looks both ways from the colour's own green, until green alone is too far off. */
struct palette_match palette_search(const struct palette *palette, uint32_t color) {
    int start = first_as_green(palette, color);
    int best = 0;
    int least = INT_MAX;
    for (int step = 1; step >= -1; step -= 2) {
        for (int i = step > 0 ? start : start - 1; i >= 0 && i < (int)palette->count; i += step) {
            uint32_t other = palette->colors[i];
            int error = squared_difference(color, other, GREEN);
            if (error >= least) {
                break;
            }
            error += squared_difference(color, other, 0) + squared_difference(color, other, 2);
            best = error < least ? i : best;
            least = error < least ? error : least;
        }
    }
    return (struct palette_match){color, (uint8_t)best, (uint32_t)least & 0xFFFFFFU};
}
