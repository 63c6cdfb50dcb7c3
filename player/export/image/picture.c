#include "player/export/image/picture.h"

#include "format/limits.h"
#include "player/export/image/png.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    BMP_INFO_SIZE = 40,
    BMP_HEADERS_SIZE = 14 + BMP_INFO_SIZE
};

static bool write_png(const struct picture *picture, FILE *stream) {
    struct png_encoder encoder = {0};
    bool written = png_encode(&encoder, picture) && png_write(&encoder, picture, stream);
    png_encoder_free(&encoder);
    return written;
}

/* Three bytes a pixel. BMP runs from the bottom row up, and has blue first. */
static bool write_rows(const struct picture *picture, bool for_bmp, size_t row_size, FILE *stream) {
    uint8_t *bytes = calloc(row_size + 1, 1);
    if (bytes == NULL) {
        return false;
    }
    const size_t width = (size_t)picture->width;
    for (int y = 0; y < picture->height && !ferror(stream); y++) {
        const uint32_t *row = picture_row(picture, for_bmp ? picture->height - 1 - y : y);
        for (size_t x = 0; x < width; x++) {
            uint32_t pixel = for_bmp ? __builtin_bswap32(row[x]) >> CHAR_BIT : row[x];
            memcpy(bytes + 3 * x, &pixel, sizeof pixel); /* the next overwrites the fourth byte */
        }
        fwrite(bytes, 1, row_size, stream);
    }
    free(bytes);
    return !ferror(stream) && fflush(stream) == 0;
}

static bool write_bmp(const struct picture *picture, FILE *stream) {
    _Static_assert(3ULL * LIMIT_PICTURE_SIDE * LIMIT_PICTURE_SIDE < UINT32_MAX, "sizes fit a BMP");
    uint32_t width = (uint32_t)picture->width;
    uint32_t height = (uint32_t)picture->height;
    uint32_t row_size = (3 * width + 3) / 4 * 4;
    const struct {
        uint32_t file_size, reserved, pixels_at, info_size, width, height;
        uint16_t planes, bits;
        uint32_t unused[6];
    } headers = {BMP_HEADERS_SIZE + row_size * height,
                 0,
                 BMP_HEADERS_SIZE,
                 BMP_INFO_SIZE,
                 width,
                 height,
                 1,
                 3 * CHAR_BIT,
                 {0}};
    fputs("BM", stream);
    fwrite(&headers, sizeof headers, 1, stream);
    return write_rows(picture, true, row_size, stream);
}

static bool write_ppm(const struct picture *picture, FILE *stream) {
    fprintf(stream, "P6\n%d %d\n255\n", picture->width, picture->height);
    return write_rows(picture, false, 3 * (size_t)picture->width, stream);
}

bool picture_write(const struct picture *picture, enum still_format format, FILE *stream) {
    static bool (*const writers[])(const struct picture *, FILE *) = {
        [STILL_PNG] = write_png, [STILL_BMP] = write_bmp, [STILL_PPM] = write_ppm};
    return writers[format](picture, stream);
}
