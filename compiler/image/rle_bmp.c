/* Run-length encoded BMP, which stb_image does not read.
 *
 * The pixels are indices into a palette, of 8 bits (RLE8) or 4 (RLE4), from the bottom row up.
 * They come as pairs of bytes: a count and the byte to repeat, or a zero and an escape. */
#include "compiler/image/decoders.h"

#include <stdlib.h>
#include <string.h>

/* The file's header, and the 40 bytes that every later version of the info header starts with. */
struct __attribute__((packed)) bmp_headers {
    char signature[2];
    uint32_t file_size;
    uint32_t reserved;
    uint32_t data_offset;
    uint32_t info_size;
    uint32_t width;
    int32_t height; /* negative if the top row is first */
    uint16_t planes;
    uint16_t bits;
    uint32_t compression;
    uint32_t data_size;
    uint32_t resolution[2];
    uint32_t colors; /* in the palette; 0 for as many as the bits can name */
    uint32_t important_colors;
};

enum {
    FILE_HEADER_SIZE = offsetof(struct bmp_headers, info_size),
    PALETTE_ENTRY_SIZE = 4, /* blue, green, red, unused */
    COMPRESSION_RLE8 = 1,
    COMPRESSION_RLE4 = 2
};

/* Any higher escape is a count of pixels that follow as they are, padded to a pair of bytes. */
enum escape {
    END_OF_ROW,
    END_OF_BITMAP,
    DELTA /* the next pair moves right, and on by rows */
};

struct rle_decoder {
    struct image *image;
    uint8_t *texels;
    struct bmp_headers headers;
    const uint8_t *palette;
    size_t colors;
    size_t offset; /* of the next byte to read */
    size_t x, y;   /* of the next pixel, with rows in the file's order */
};

bool is_rle_bmp(const struct image *image) {
    struct bmp_headers headers;
    if (image->size < sizeof headers) {
        return false;
    }
    memcpy(&headers, image->bytes, sizeof headers);
    return headers.info_size >= sizeof headers - FILE_HEADER_SIZE &&
           (headers.compression == COMPRESSION_RLE8 || headers.compression == COMPRESSION_RLE4);
}

static bool read_headers(struct rle_decoder *d) {
    struct bmp_headers *headers = &d->headers;
    memcpy(headers, d->image->bytes, sizeof *headers);
    size_t palette_offset = FILE_HEADER_SIZE + (size_t)headers->info_size;
    if (headers->bits != (headers->compression == COMPRESSION_RLE8 ? 8 : 4) ||
        headers->data_offset < palette_offset + PALETTE_ENTRY_SIZE) {
        return image_complain(d->image, IMAGE_BAD_HEADER);
    }
    if (headers->data_offset > d->image->size) {
        return image_complain(d->image, IMAGE_CUT_SHORT);
    }
    size_t room = (headers->data_offset - palette_offset) / PALETTE_ENTRY_SIZE;
    d->colors = headers->colors != 0 && headers->colors < room ? headers->colors : room;
    d->palette = d->image->bytes + palette_offset;
    d->offset = headers->data_offset;
    d->image->width = headers->width;
    d->image->height = (uint32_t)labs(headers->height);
    return true;
}

/* The next bytes of the file; NULL, with a complaint, if it has too few. */
static const uint8_t *take(struct rle_decoder *d, size_t size) {
    if (size > d->image->size - d->offset) {
        image_complain(d->image, IMAGE_CUT_SHORT);
        return NULL;
    }
    d->offset += size;
    return d->image->bytes + d->offset - size;
}

static void set_texel(const struct rle_decoder *d, size_t texel, size_t color) {
    const uint8_t *bgr = d->palette + color * PALETTE_ENTRY_SIZE;
    const uint8_t rgba[IMAGE_CHANNELS] = {bgr[2], bgr[1], bgr[0], UINT8_MAX};
    memcpy(d->texels + texel * IMAGE_CHANNELS, rgba, sizeof rgba);
}

/* Paints pixels from `bytes`, whose first is repeated if `stride` is 0. Some programs encode a
 * row's padding too, so pixels past its end are dropped. */
static bool paint(struct rle_decoder *d, const uint8_t *bytes, size_t stride, size_t count) {
    size_t row = d->headers.height < 0 ? d->y : d->image->height - 1 - d->y;
    for (size_t i = 0; i < count && d->x < d->image->width; i++, d->x++) {
        size_t color = d->headers.bits == 8 ? bytes[i * stride]
                       : i % 2 == 0         ? bytes[i / 2 * stride] >> 4
                                            : bytes[i / 2 * stride] & 0xF;
        if (color >= d->colors) {
            return image_complain(d->image, "a pixel's colour is not in its palette");
        }
        set_texel(d, row * d->image->width + d->x, color);
    }
    return true;
}

static bool follow_escape(struct rle_decoder *d, size_t escape) {
    const uint8_t *bytes = NULL;
    switch (escape) {
    case END_OF_ROW:
        d->x = 0;
        d->y++;
        return true;
    case END_OF_BITMAP:
        d->y = d->image->height;
        return true;
    case DELTA:
        bytes = take(d, 2);
        if (bytes != NULL) {
            d->x += bytes[0];
            d->y += bytes[1];
        }
        return bytes != NULL;
    default:
        bytes = take(d, (escape * d->headers.bits + 15) / 16 * 2);
        return bytes != NULL && paint(d, bytes, 1, escape);
    }
}

static bool read_pixels(struct rle_decoder *d) {
    const struct image *image = d->image;
    /* A pixel that an escape skips has the palette's first colour. */
    for (size_t texel = 0; texel < (size_t)image->width * image->height; texel++) {
        set_texel(d, texel, 0);
    }
    bool sound = true;
    while (sound && d->y < image->height) {
        const uint8_t *pair = take(d, 2);
        sound = pair != NULL &&
                (pair[0] != 0 ? paint(d, &pair[1], 0, pair[0]) : follow_escape(d, pair[1]));
    }
    return sound;
}

bool decode_rle_bmp(struct image *image, uint8_t *texels) {
    struct rle_decoder d = {.image = image, .texels = texels};
    return read_headers(&d) && (texels == NULL || read_pixels(&d));
}
