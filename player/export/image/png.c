#include "player/export/image/png.h"

#include <endian.h>
#include <libdeflate.h>
#include <limits.h>
#include <stdlib.h>

enum {
    EFFORT = 2, /* libdeflate's level */
    FILTER_UP = 2,
    COLOR_TYPE_RGB = 2,
    COLOR_TYPE_RGBA = 6,
    CHUNK_BYTES = 1 << 22, /* some readers refuse a chunk of over 8 MB */
    QUAD = 4
};

/* ---- Encoding ---- */

typedef uint8_t quad_bytes __attribute__((vector_size(QUAD * sizeof(uint32_t))));
typedef uint64_t quad_pairs __attribute__((vector_size(sizeof(quad_bytes))));

/* Writes up to four pixels less those above them, and may spoil the 16 bytes from `to`. */
static inline void filter_quad(uint8_t *to, const uint32_t *row, const uint32_t *above,
                               size_t count, bool has_alpha) {
    quad_bytes own = {0};
    quad_bytes upper = {0};
    memcpy(&own, row, count * sizeof *row);
    if (above != NULL) {
        memcpy(&upper, above, count * sizeof *above);
    }
    quad_pairs pairs = (quad_pairs)(own - upper);
    if (!has_alpha) {
        const uint64_t color = PICTURE_COLOR_BITS;
        pairs = (pairs & color) | (pairs >> CHAR_BIT & color << 3 * CHAR_BIT);
    }
    memcpy(to, &(uint64_t){pairs[0]}, sizeof(uint64_t));
    memcpy(to + (has_alpha ? 8 : 6), &(uint64_t){pairs[1]}, sizeof(uint64_t));
}

static size_t pixel_size(const struct picture *picture) {
    return picture->has_alpha ? 4 : 3;
}

static void filter_row(uint8_t *to, const struct picture *picture, int y) {
    const uint32_t *row = picture_row(picture, y);
    const uint32_t *above = y == 0 ? NULL : picture_row(picture, y - 1);
    const size_t width = (size_t)picture->width;
    const bool has_alpha = picture->has_alpha;
    *to++ = FILTER_UP;
    size_t x = 0;
    for (; x + QUAD <= width; x += QUAD, to += QUAD * pixel_size(picture)) {
        filter_quad(to, row + x, above == NULL ? NULL : above + x, QUAD, has_alpha);
    }
    filter_quad(to, row + x, above == NULL ? NULL : above + x, width - x, has_alpha);
}

bool png_encode(struct png_encoder *encoder, const struct picture *picture) {
    const size_t row_size = 1 + pixel_size(picture) * (size_t)picture->width;
    const size_t size = row_size * (size_t)picture->height;
    if (encoder->compressor == NULL) {
        encoder->compressor = libdeflate_alloc_compressor(EFFORT);
    }
    encoder->deflated.count = 0;
    if (encoder->compressor == NULL ||
        !ARRAY_RESERVE(&encoder->filtered, size + sizeof(quad_bytes)) ||
        !ARRAY_RESERVE(&encoder->deflated,
                       libdeflate_zlib_compress_bound(encoder->compressor, size))) {
        return false;
    }
    for (int y = 0; y < picture->height; y++) {
        filter_row(encoder->filtered.items + (size_t)y * row_size, picture, y);
    }
    encoder->deflated.count =
        libdeflate_zlib_compress(encoder->compressor, encoder->filtered.items, size,
                                 encoder->deflated.items, encoder->deflated.capacity);
    return true;
}

void png_encoder_free(struct png_encoder *encoder) {
    libdeflate_free_compressor(encoder->compressor);
    free(encoder->filtered.items);
    free(encoder->deflated.items);
}

/* ---- Writing ---- */

static void write_chunk(FILE *stream, const char *type, const void *data, size_t size) {
    uint32_t sum = libdeflate_crc32(libdeflate_crc32(0, type, strlen(type)), data, size);
    fwrite(&(uint32_t){htobe32((uint32_t)size)}, sizeof(uint32_t), 1, stream);
    fputs(type, stream);
    fwrite(data, 1, size, stream);
    fwrite(&(uint32_t){htobe32(sum)}, sizeof(uint32_t), 1, stream);
}

bool png_write(const struct png_encoder *encoder, const struct picture *picture, FILE *stream) {
    const struct __attribute__((packed)) {
        uint32_t width, height;
        uint8_t bits, color_type, compression, filtering, interlacing;
    } header = {.width = htobe32((uint32_t)picture->width),
                .height = htobe32((uint32_t)picture->height),
                .bits = CHAR_BIT,
                .color_type = picture->has_alpha ? COLOR_TYPE_RGBA : COLOR_TYPE_RGB};
    fputs("\x89PNG\r\n\x1A\n", stream);
    write_chunk(stream, "IHDR", &header, sizeof header);
    for (size_t at = 0; at < encoder->deflated.count; at += CHUNK_BYTES) {
        size_t left = encoder->deflated.count - at;
        write_chunk(stream, "IDAT", encoder->deflated.items + at,
                    left < CHUNK_BYTES ? left : CHUNK_BYTES);
    }
    write_chunk(stream, "IEND", "", 0);
    return !ferror(stream) && fflush(stream) == 0;
}
