#include "player/export/gif/gif.h"

#include "player/export/gif/lzw.h"

#include <math.h>
#include <stdlib.h>

enum {
    EIGHT_BITS_A_CHANNEL = 7 << 4,
    LEAVE_IN_PLACE = 1 << 2,
    CLEAR_AFTERWARDS = 2 << 2,
    HAS_LOCAL_TABLE = 1 << 7,
    BLOCK_BYTES = 255
};

static bool has_transparent_index(const struct color_table *table) {
    return table->count < PALETTE_COLORS;
}

static unsigned index_bits(const struct color_table *table) {
    unsigned bits = 2;
    while (1U << bits < table->count + has_transparent_index(table)) {
        bits++;
    }
    return bits;
}

/* ---- Compressing ---- */

/* A frame with alpha is cleared afterwards, which decoders agree on only if it is whole. */
static struct gif_window find_window(const struct changes *changes, const struct picture *picture) {
    if (picture->has_alpha) {
        return (struct gif_window){0, 0, (uint16_t)picture->width, (uint16_t)picture->height};
    }
    if (changes->spans.count == 0) {
        return (struct gif_window){0, 0, 1, 1};
    }
    const struct span *first = changes->spans.items;
    const struct span *last = first + changes->spans.count - 1;
    int left = picture->width;
    int right = 0;
    for (const struct span *span = first; span <= last; span++) {
        left = span->x < left ? span->x : left;
        right = span->x + span->length > right ? span->x + span->length : right;
    }
    return (struct gif_window){(uint16_t)left, first->y, (uint16_t)(right - left),
                               (uint16_t)(last->y + 1 - first->y)};
}

static void paint_spans(struct gif_frame *frame) {
    const struct gif_window window = frame->window;
    const uint8_t *index_of = frame->table.indices.items;
    const uint32_t *swatch = frame->changes.pixels.items;
    for (size_t i = 0; i < frame->changes.spans.count; i++) {
        struct span span = frame->changes.spans.items[i];
        uint8_t *indices = frame->indices.items + (size_t)(span.y - window.top) * window.width +
                           (span.x - window.left);
        for (size_t x = 0; x < span.length; x++) {
            indices[x] = index_of[*swatch++];
        }
    }
}

bool gif_compress(struct gif_frame *frame, const struct picture *picture) {
    frame->window = find_window(&frame->changes, picture);
    const size_t area = (size_t)frame->window.width * frame->window.height;
    const uint8_t transparent = (uint8_t)frame->table.count;
    if (!ARRAY_RESERVE(&frame->indices, area)) {
        return false;
    }
    memset(frame->indices.items, transparent, area);
    paint_spans(frame);
    return lzw_compress(&frame->codes, frame->indices.items, area, index_bits(&frame->table),
                        transparent);
}

void gif_frame_free(struct gif_frame *frame) {
    changes_free(&frame->changes);
    free(frame->table.indices.items);
    free(frame->indices.items);
    free(frame->codes.items);
}

/* ---- Writing ---- */

static void write_header(const struct picture *picture, FILE *stream) {
    static const char loop_forever[] = "!\xFF\x0BNETSCAPE2.0\3\1\0\0";
    fputs("GIF89a", stream);
    fwrite((uint16_t[]){(uint16_t)picture->width, (uint16_t)picture->height}, 2, 2, stream);
    fwrite((uint8_t[]){EIGHT_BITS_A_CHANNEL, 0, 0}, 1, 3, stream);
    fwrite(loop_forever, sizeof loop_forever, 1, stream);
}

/* Rounding each picture's end, and not its length, keeps true time: 3, 4, 3, 3, 4, 3... */
static uint16_t delay_of(const struct timeline *timeline, int64_t number) {
    return (uint16_t)(llround(100 * timeline_seconds(timeline, number + 1)) -
                      llround(100 * timeline_seconds(timeline, number)));
}

static void write_control(const struct color_table *table, bool has_alpha, uint16_t delay,
                          FILE *stream) {
    fputs("!\xF9\4", stream);
    fputc((has_alpha ? CLEAR_AFTERWARDS : LEAVE_IN_PLACE) | has_transparent_index(table), stream);
    fwrite(&delay, sizeof delay, 1, stream);
    fwrite((uint8_t[]){(uint8_t)table->count, 0}, 1, 2, stream);
}

static void write_image(const struct gif_frame *frame, FILE *stream) {
    const unsigned bits = index_bits(&frame->table);
    uint8_t colors[PALETTE_COLORS][3] = {0};
    for (unsigned i = 0; i < frame->table.count; i++) {
        memcpy(colors[i], &frame->table.colors[i], sizeof *colors);
    }
    fputc(',', stream);
    fwrite(&frame->window, sizeof frame->window, 1, stream);
    fputc(HAS_LOCAL_TABLE | (int)(bits - 1), stream);
    fwrite(colors, sizeof *colors, (size_t)1 << bits, stream);
    fputc((int)bits, stream);
    for (size_t at = 0; at < frame->codes.count; at += BLOCK_BYTES) {
        size_t left = frame->codes.count - at;
        size_t size = left < BLOCK_BYTES ? left : BLOCK_BYTES;
        fputc((int)size, stream);
        fwrite(frame->codes.items + at, 1, size, stream);
    }
    fputc(0, stream);
}

bool gif_write(const struct gif_frame *frame, const struct picture *picture,
               const struct timeline *timeline, int64_t number, FILE *stream) {
    if (number == 0) {
        write_header(picture, stream);
    }
    write_control(&frame->table, picture->has_alpha, delay_of(timeline, number), stream);
    write_image(frame, stream);
    if (number == timeline->count - 1) {
        fputc(';', stream);
    }
    return !ferror(stream);
}
