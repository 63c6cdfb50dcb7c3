#include "player/export/image/indexer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A palette is renewed when its errors pass these, and also what they were when it was new, with
 * some slack. The mean is a PSNR of 44 dB over what moves. */
static const struct palette_fit GOOD_FIT = {.mean = 3 * 2.6, .worst = 3 * 16 * 16};
static const double MEAN_SLACK = 1.5;
static const uint32_t WORST_SLACK = 2;

struct indexer *indexer_create(int width, int height) {
    struct indexer *indexer = calloc(1, sizeof *indexer);
    if (indexer == NULL) {
        return NULL;
    }
    indexer->previous = (struct picture){.width = width, .height = height};
    indexer->previous.pixels = calloc(picture_area(&indexer->previous), sizeof(uint32_t));
    indexer->indices = malloc(picture_area(&indexer->previous));
    if (indexer->previous.pixels == NULL || indexer->indices == NULL) {
        indexer_destroy(indexer);
        return NULL;
    }
    return indexer;
}

void indexer_destroy(struct indexer *indexer) {
    if (indexer != NULL) {
        free(indexer->previous.pixels);
        free(indexer->indices);
        free(indexer->swatches.items);
        free(indexer);
    }
}

static inline bool same_color(uint32_t a, uint32_t b) {
    return ((a ^ b) & PICTURE_COLOR_BITS) == 0;
}

/* How many of the first `count` pixels are alike before any differ. Most of a frame is such runs.
 */
static inline size_t count_alike(const uint32_t *a, const uint32_t *b, size_t count) {
    enum {
        STRIDE = 16
    };
    size_t alike = 0;
    for (; alike + STRIDE <= count; alike += STRIDE) {
        uint32_t difference = 0;
        for (size_t i = 0; i < STRIDE; i++) {
            difference |= a[alike + i] ^ b[alike + i];
        }
        if ((difference & PICTURE_COLOR_BITS) != 0) {
            break;
        }
    }
    while (alike < count && same_color(a[alike], b[alike])) {
        alike++;
    }
    return alike;
}

/* Lists the picture's colours, but stops at one more than a palette holds. */
static unsigned list_colors(const struct picture *picture,
                            struct swatch colors[PALETTE_COLORS + 1]) {
    enum {
        SLOTS = 4 * PALETTE_COLORS
    };
    uint32_t seen[SLOTS];
    memset(seen, UINT8_MAX, sizeof seen);
    unsigned count = 0;
    const uint32_t *at = picture->pixels;
    const uint32_t *end = at + picture_area(picture);
    for (; at < end && count <= PALETTE_COLORS;
         at += 1 + count_alike(at, at + 1, (size_t)(end - at - 1))) {
        uint32_t color = *at & PICTURE_COLOR_BITS;
        uint32_t slot = color_hash(color) / (COLOR_HASHES / SLOTS);
        while (seen[slot] != color && seen[slot] != UINT32_MAX) {
            slot = (slot + 1) % SLOTS;
        }
        if (seen[slot] != color) {
            seen[slot] = color;
            colors[count++] = (struct swatch){color, 1};
        }
    }
    return count;
}

/* How many pixels, from these on, are left as they show. */
static inline size_t count_staying(bool is_partial, const uint32_t *pixels, const uint32_t *before,
                                   size_t count) {
    return is_partial && same_color(*pixels, *before) ? count_alike(pixels, before, count) : 0;
}

/* Where two colours share a hash, one may get several swatches, which does no harm. */
static bool add_swatch(struct indexer *indexer, uint32_t color) {
    uint32_t *place = &indexer->places[color_hash(color)];
    if (*place < indexer->swatches.count && indexer->swatches.items[*place].color == color) {
        indexer->swatches.items[*place].weight++;
        return true;
    }
    *place = (uint32_t)indexer->swatches.count;
    return ARRAY_PUSH(&indexer->swatches, (struct swatch){color, 1});
}

static bool gather_swatches(struct indexer *indexer, const struct picture *picture) {
    indexer->swatches.count = 0;
    for (size_t i = 0, area = picture_area(picture); i < area;) {
        size_t staying = count_staying(indexer->is_partial, picture->pixels + i,
                                       indexer->previous.pixels + i, area - i);
        i += staying;
        if (staying == 0 && !add_swatch(indexer, picture->pixels[i++] & PICTURE_COLOR_BITS)) {
            return false;
        }
    }
    return true;
}

/* It gives up at the end of a row in which an error is past `worst_allowed`. */
static struct palette_fit map_pixels(struct indexer *indexer, const struct picture *picture,
                                     uint32_t worst_allowed) {
    const bool is_partial = indexer->is_partial;
    const uint8_t as_before = (uint8_t)indexer->palette.count;
    const size_t width = (size_t)picture->width;
    uint8_t *index = indexer->indices;
    uint64_t drawn = 0;
    uint64_t total = 0;
    uint32_t worst = 0;
    for (int y = 0; y < picture->height && worst <= worst_allowed; y++) {
        const uint32_t *row = picture_row(picture, y);
        const uint32_t *before = picture_row(&indexer->previous, y);
        for (size_t x = 0; x < width;) {
            size_t staying = count_staying(is_partial, row + x, before + x, width - x);
            if (staying > 0) {
                memset(index, as_before, staying);
                index += staying;
                x += staying;
                continue;
            }
            struct palette_match match =
                palette_match(&indexer->palette, row[x++] & PICTURE_COLOR_BITS);
            *index++ = match.index;
            drawn++;
            total += match.error;
            worst = match.error > worst ? match.error : worst;
        }
    }
    return (struct palette_fit){drawn == 0 ? 0 : (double)total / (double)drawn, worst};
}

static void renew_palette(struct indexer *indexer, const struct picture *picture,
                          struct swatch *swatches, size_t count, unsigned most) {
    palette_choose(&indexer->palette, swatches, count, most);
    struct palette_fit fit = map_pixels(indexer, picture, UINT32_MAX);
    indexer->tolerance.mean = fmax(GOOD_FIT.mean, MEAN_SLACK * fit.mean);
    indexer->tolerance.worst = (uint32_t)fmax(GOOD_FIT.worst, WORST_SLACK * fit.worst);
}

static bool try_palette(struct indexer *indexer, const struct picture *picture,
                        struct palette_fit tolerance) {
    struct palette_fit fit = map_pixels(indexer, picture, tolerance.worst);
    return fit.mean <= tolerance.mean && fit.worst <= tolerance.worst;
}

/* A clear pixel is given as one that has not changed, and any other as one that has. */
static void mark_clear_pixels(struct indexer *indexer, const struct picture *picture) {
    for (size_t i = 0; i < picture_area(picture); i++) {
        indexer->previous.pixels[i] = picture->pixels[i] == 0 ? 0 : ~picture->pixels[i];
    }
}

bool indexer_convert(struct indexer *indexer, const struct picture *picture) {
    struct swatch colors[PALETTE_COLORS + 1];
    unsigned count = list_colors(picture, colors);
    bool exact = count + picture->has_alpha <= PALETTE_COLORS;
    indexer->is_partial =
        picture->has_alpha ||
        (indexer->has_previous && (!exact || (indexer->shows_exactly && count < PALETTE_COLORS)));
    if (picture->has_alpha) {
        mark_clear_pixels(indexer, picture);
    }
    unsigned most = exact && !indexer->is_partial ? PALETTE_COLORS : PALETTE_COLORS - 1;
    bool kept = indexer->has_previous && indexer->palette.count <= most &&
                try_palette(indexer, picture, exact ? (struct palette_fit){0} : indexer->tolerance);
    if (!kept && exact) {
        renew_palette(indexer, picture, colors, count, most);
    } else if (!kept) {
        if (!gather_swatches(indexer, picture)) {
            return false;
        }
        renew_palette(indexer, picture, indexer->swatches.items, indexer->swatches.count, most);
    }
    memcpy(indexer->previous.pixels, picture->pixels, picture_area(picture) * sizeof(uint32_t));
    indexer->has_previous = true;
    indexer->shows_exactly = exact;
    return true;
}
