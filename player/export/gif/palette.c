#include "player/export/gif/palette.h"

#include "runtime/math/lanes.h"

#include <stdlib.h>

enum {
    GREEN = 1,
    WINDOW = 32, /* colours that are compared at once */
    LAST_WINDOW = PALETTE_COLORS - WINDOW,
    /* Channels are scaled, which leaves room under a squared distance for a place in a window. The
     * sum is below 2^24, and so exact in a float. */
    SCALE = 8,
    PLACES = SCALE * SCALE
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
    for (unsigned i = 0; i < PALETTE_COLORS; i++) {
        uint32_t color = palette->colors[i < palette->count ? i : palette->count - 1];
        for (unsigned channel = 0; channel < 3; channel++) {
            palette->channels[channel][i] = (float)(SCALE * color_channel(color, channel));
        }
    }
    for (int green = 0, first = 0; green <= UINT8_MAX; green++) {
        while (first + WINDOW < (int)palette->count &&
               palette->channels[GREEN][first + WINDOW / 2] < (float)(SCALE * green)) {
            first++;
        }
        palette->near_green[green] = (uint8_t)first;
    }
}

/* The nearest of a window of colours; or of several as near, the first. */
ALWAYS_INLINE struct palette_match search_window(const struct palette *palette, int first,
                                                 const floats wanted[3]) {
    floats least = floats_all(INFINITY);
    floats places = {0};
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        places[lane] = (float)lane;
    }
#pragma GCC unroll WINDOW
    for (int i = 0; i < WINDOW; i += FLOAT_LANES) {
        floats red = floats_load(&palette->channels[0][first + i]) - wanted[0];
        floats green = floats_load(&palette->channels[1][first + i]) - wanted[1];
        floats blue = floats_load(&palette->channels[2][first + i]) - wanted[2];
        least =
            floats_min(least, (red * red + green * green) + (blue * blue + (places + (float)i)));
    }
    float best = least[0];
    for (int lane = 1; lane < FLOAT_LANES; lane++) {
        best = least[lane] < best ? least[lane] : best;
    }
    return (struct palette_match){(uint32_t)first + (uint32_t)best % PLACES,
                                  (uint32_t)best / PLACES};
}

static bool may_be_nearer(const struct palette *palette, int index, uint32_t color,
                          struct palette_match best) {
    int apart = color_channel(palette->colors[index], GREEN) - color_channel(color, GREEN);
    return (uint32_t)(apart * apart) < best.error;
}

static struct palette_match nearer(struct palette_match a, struct palette_match b) {
    return b.error < a.error ? b : a;
}

/* It looks both ways from the colour's own green, until green alone is too far off. */
struct palette_match palette_match(const struct palette *palette, uint32_t color) {
    const floats wanted[] = {floats_all((float)(SCALE * color_channel(color, 0))),
                             floats_all((float)(SCALE * color_channel(color, 1))),
                             floats_all((float)(SCALE * color_channel(color, 2)))};
    const int start = palette->near_green[color_channel(color, GREEN)];
    struct palette_match best = search_window(palette, start, wanted);
    for (int end = start; end > 0 && may_be_nearer(palette, end - 1, color, best); end -= WINDOW) {
        best = nearer(best, search_window(palette, end > WINDOW ? end - WINDOW : 0, wanted));
    }
    for (int next = start + WINDOW;
         next < (int)palette->count && may_be_nearer(palette, next, color, best); next += WINDOW) {
        best =
            nearer(best, search_window(palette, next < LAST_WINDOW ? next : LAST_WINDOW, wanted));
    }
    return best;
}
