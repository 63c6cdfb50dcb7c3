#include "player/export/gif/indexer.h"

#include <math.h>
#include <stdlib.h>

/* A palette is renewed when its errors pass these, and also what they were when it was new, with
 * some slack. The mean is a PSNR of 44 dB over what moves. */
static const struct palette_fit GOOD_FIT = {.mean = 3 * 2.6, .worst = 3 * 16 * 16};
static const double MEAN_SLACK = 1.5;
static const uint32_t WORST_SLACK = 2;

/* Whether the whole picture's colours fit a table. It stops as soon as they do not. */
static bool has_few_colors(const struct picture *picture) {
    enum {
        SLOTS = 4 * PALETTE_COLORS
    };
    uint32_t seen[SLOTS];
    memset(seen, UINT8_MAX, sizeof seen);
    unsigned count = 0;
    for (size_t i = 0, area = picture_area(picture); i < area && count <= PALETTE_COLORS; i++) {
        uint32_t color = picture->pixels[i] & PICTURE_COLOR_BITS;
        size_t slot = color_hash(color, SLOTS);
        for (; seen[slot] != color; slot = (slot + 1) % SLOTS) {
            if (seen[slot] == UINT32_MAX) {
                seen[slot] = color;
                count++;
                break;
            }
        }
    }
    return count <= PALETTE_COLORS;
}

/* A picture of few colours cannot be made exact by its changes alone if what shows is rough, or if
 * they leave no index to be transparent. */
static bool needs_every_pixel(const struct indexer *indexer, const struct picture *picture,
                              const struct changes *changes) {
    size_t count = changes->swatches.count;
    return !picture->has_alpha && count <= PALETTE_COLORS &&
           (indexer->shows_roughly || count == PALETTE_COLORS) && has_few_colors(picture);
}

static void take_exactly(const struct changes *changes, struct color_table *table) {
    table->count = (unsigned)changes->swatches.count;
    for (unsigned i = 0; i < table->count; i++) {
        table->colors[i] = changes->swatches.items[i].color;
        table->indices.items[i] = (uint8_t)i;
    }
}

/* It gives up at an error past `worst_allowed`. */
static struct palette_fit match_swatches(const struct palette *palette,
                                         const struct changes *changes, uint8_t *indices,
                                         uint32_t worst_allowed) {
    const struct swatch *swatches = changes->swatches.items;
    uint64_t total = 0;
    uint32_t worst = 0;
    for (size_t i = 0, count = changes->swatches.count; i < count && worst <= worst_allowed; i++) {
        struct palette_match match = palette_match(palette, swatches[i].color);
        indices[i] = (uint8_t)match.index;
        total += (uint64_t)match.error * swatches[i].weight;
        worst = match.error > worst ? match.error : worst;
    }
    return (struct palette_fit){(double)total / (double)changes->pixels.count, worst};
}

static bool try_palette(struct indexer *indexer, const struct changes *changes, uint8_t *indices) {
    const struct palette_fit *tolerance = &indexer->tolerance;
    struct palette_fit fit = match_swatches(&indexer->palette, changes, indices, tolerance->worst);
    return fit.mean <= tolerance->mean && fit.worst <= tolerance->worst;
}

static bool renew_palette(struct indexer *indexer, const struct changes *changes,
                          uint8_t *indices) {
    if (!ARRAY_COPY(&indexer->shuffled, &changes->swatches)) {
        return false;
    }
    palette_choose(&indexer->palette, indexer->shuffled.items, indexer->shuffled.count,
                   PALETTE_COLORS - 1);
    struct palette_fit fit = match_swatches(&indexer->palette, changes, indices, UINT32_MAX);
    indexer->tolerance.mean = fmax(GOOD_FIT.mean, MEAN_SLACK * fit.mean);
    indexer->tolerance.worst = (uint32_t)fmax(GOOD_FIT.worst, WORST_SLACK * fit.worst);
    return true;
}

static bool take_roughly(struct indexer *indexer, const struct changes *changes,
                         struct color_table *table) {
    bool kept = indexer->palette.count > 0 && try_palette(indexer, changes, table->indices.items);
    if (!kept && !renew_palette(indexer, changes, table->indices.items)) {
        return false;
    }
    table->count = indexer->palette.count;
    memcpy(table->colors, indexer->palette.colors, sizeof table->colors);
    indexer->shows_roughly = true;
    return true;
}

bool indexer_choose(struct indexer *indexer, const struct picture *picture, struct changes *changes,
                    struct color_table *table) {
    bool is_whole = needs_every_pixel(indexer, picture, changes);
    if ((is_whole && !changes_find(changes, picture, NULL)) ||
        !ARRAY_RESERVE(&table->indices, changes->swatches.count)) {
        return false;
    }
    if (!is_whole && changes->swatches.count >= PALETTE_COLORS) {
        return take_roughly(indexer, changes, table);
    }
    take_exactly(changes, table);
    indexer->shows_roughly &= !is_whole;
    return true;
}

void indexer_free(struct indexer *indexer) {
    free(indexer->shuffled.items);
}
