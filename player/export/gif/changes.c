#include "player/export/gif/changes.h"

#include "format/limits.h"

#include <stdlib.h>

_Static_assert(LIMIT_PICTURE_SIDE <= UINT16_MAX, "a row fits a span");

enum {
    FEWEST_SLOTS = 1 << 10,
    SLOTS_PER_SWATCH = 2 /* at least */
};

static const uint32_t NO_COLOR = UINT32_MAX;
static const uint32_t HALF_OPAQUE = UINT32_C(0x80) << PICTURE_ALPHA_SHIFT;

/* ---- A hash table of the swatches ---- */

/* An empty one has every bit set. */
struct color_slot {
    uint32_t color, swatch;
};

/* The colour's slot, or the empty one that it would take. Only those have their top bit set. */
static inline struct color_slot *find_slot(struct color_slot *slots, size_t count, uint32_t color) {
    size_t at = color_hash(color, count);
    while ((int32_t)(slots[at].color ^ color) > 0) {
        at = (at + 1) & (count - 1);
    }
    return &slots[at];
}

/* Makes the table anew, with room for `room` swatches. */
static bool rebuild_table(struct changes *changes, size_t room) {
    size_t count = FEWEST_SLOTS;
    while (count < SLOTS_PER_SWATCH * room) {
        count *= 2;
    }
    changes->table.count = 0;
    if (!ARRAY_RESERVE(&changes->table, count)) {
        return false;
    }
    changes->table.count = count;
    memset(changes->table.items, UINT8_MAX, count * sizeof *changes->table.items);
    for (uint32_t i = 0; i < changes->swatches.count; i++) {
        uint32_t color = changes->swatches.items[i].color;
        *find_slot(changes->table.items, count, color) = (struct color_slot){color, i};
    }
    return true;
}

/* Each pixel of a row may have a new colour. */
static bool make_room_for_row(struct changes *changes, size_t width) {
    size_t room = changes->swatches.count + width;
    return ARRAY_RESERVE(&changes->spans, width) && ARRAY_RESERVE(&changes->pixels, width) &&
           ARRAY_RESERVE(&changes->swatches, width) &&
           (SLOTS_PER_SWATCH * room <= changes->table.count || rebuild_table(changes, room));
}

/* ---- Comparing rows ---- */

/* A pixel has changed if it differs from the one `before` in any bit of the `mask`. */
struct rows {
    const uint32_t *pixels, *before;
    uint32_t mask;
    size_t width;
};

static inline bool has_changed(const struct rows *rows, size_t x) {
    return ((rows->pixels[x] ^ rows->before[x]) & rows->mask) != 0;
}

/* Most of a frame is passed over here. */
static inline size_t next_change(const struct rows *rows, size_t x) {
    typedef uint64_t pairs __attribute__((vector_size(16), aligned(4), may_alias));
    enum {
        STRIDE = 16
    };
    for (; x + STRIDE <= rows->width; x += STRIDE) {
        const pairs *a = (const pairs *)(rows->pixels + x);
        const pairs *b = (const pairs *)(rows->before + x);
        pairs differences = (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]);
        uint64_t pair = differences[0] | differences[1];
        if (((pair | pair >> 32) & rows->mask) != 0) {
            break;
        }
    }
    while (x < rows->width && !has_changed(rows, x)) {
        x++;
    }
    return x;
}

/* Takes pixels from `x` on, for as long as they have changed or `takes_all`. Returns their end. */
static inline size_t add_span(struct changes *changes, const struct rows *rows, size_t x, int y,
                              bool takes_all) {
    struct color_slot *slots = changes->table.items;
    struct swatch *swatches = changes->swatches.items;
    uint32_t *numbers = changes->pixels.items + changes->pixels.count;
    const size_t slot_count = changes->table.count;
    uint32_t swatch_count = (uint32_t)changes->swatches.count;
    size_t end = x;
    do {
        uint32_t color = rows->pixels[end] & PICTURE_COLOR_BITS;
        struct color_slot *slot = find_slot(slots, slot_count, color);
        bool is_new = slot->color == NO_COLOR; /* no branch could predict it */
        uint32_t number = slot->swatch < swatch_count ? slot->swatch : swatch_count;
        swatches[swatch_count] = (struct swatch){color, 0};
        swatch_count += is_new;
        *slot = (struct color_slot){color, number};
        *numbers++ = number;
        swatches[number].weight++;
    } while (++end < rows->width && (takes_all || has_changed(rows, end)));
    changes->swatches.count = swatch_count;
    changes->pixels.count += end - x;
    changes->spans.items[changes->spans.count++] =
        (struct span){(uint16_t)x, (uint16_t)y, (uint16_t)(end - x)};
    return end;
}

bool changes_find(struct changes *changes, const struct picture *picture,
                  const struct picture *previous) {
    static uint32_t
        clear_row[LIMIT_PICTURE_SIDE]; /* not const, which would take room in the file */
    struct rows rows = {.before = clear_row,
                        .mask = picture->has_alpha ? HALF_OPAQUE : PICTURE_COLOR_BITS,
                        .width = (size_t)picture->width};
    size_t likely_swatches = changes->swatches.count;
    changes->spans.count = changes->pixels.count = changes->swatches.count = 0;
    if (!rebuild_table(changes, likely_swatches + rows.width)) {
        return false;
    }
    for (int y = 0; y < picture->height; y++) {
        if (!make_room_for_row(changes, rows.width)) {
            return false;
        }
        rows.pixels = picture_row(picture, y);
        if (!picture->has_alpha && previous == NULL) {
            add_span(changes, &rows, 0, y, true);
            continue;
        }
        rows.before = picture->has_alpha ? clear_row : picture_row(previous, y);
        for (size_t x = 0; (x = next_change(&rows, x)) < rows.width;) {
            x = add_span(changes, &rows, x, y, false);
        }
    }
    return true;
}

void changes_free(struct changes *changes) {
    free(changes->spans.items);
    free(changes->pixels.items);
    free(changes->swatches.items);
    free(changes->table.items);
}
