#include "player/export/image/picture.h"

#include <errno.h>
#include <limits.h>
#include <png.h>
#include <stb/stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum {
    PNG_EFFORT = 3, /* zlib's level: the last that is fast */
    BMP_MOST_PIXELS = INT_MAX / 4
};

static void stop_png(png_structp png, png_const_charp message) {
    (void)message; /* errno says it better */
    png_longjmp(png, 1);
}

static bool encode_png(png_structp png, png_infop info, const struct picture *picture) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    png_set_IHDR(png, info, (png_uint_32)picture->width, (png_uint_32)picture->height, CHAR_BIT,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, PNG_EFFORT);
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < picture->height; y++) {
        png_write_row(png, (png_const_bytep)picture_row(picture, y));
    }
    png_write_end(png, NULL);
    return true;
}

static bool write_png(const struct picture *picture, FILE *stream) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, stop_png, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    bool written = info != NULL && encode_png(png, info, picture);
    png_destroy_write_struct(&png, &info);
    return written;
}

/* Three bytes a pixel, from the top row down. NULL when memory runs out. */
static uint8_t *pack(const struct picture *picture) {
    uint8_t *bytes = malloc(3 * picture_area(picture) + 1);
    uint8_t *at = bytes;
    for (int y = 0; bytes != NULL && y < picture->height; y++) {
        const uint32_t *row = picture_row(picture, y);
        for (int x = 0; x < picture->width; x++, at += 3) {
            memcpy(at, row + x, sizeof *row); /* the next pixel overwrites the fourth byte */
        }
    }
    return bytes;
}

static void write_bytes(void *stream, void *bytes, int size) {
    fwrite_unlocked(bytes, 1, (size_t)size, stream);
}

bool picture_write(const struct picture *picture, enum still_format format, FILE *stream) {
    if (format == STILL_PNG) {
        return write_png(picture, stream);
    }
    if (format == STILL_BMP && picture_area(picture) > BMP_MOST_PIXELS) {
        errno = EFBIG;
        return false;
    }
    uint8_t *bytes = pack(picture);
    if (bytes == NULL) {
        return false;
    }
    if (format == STILL_BMP) {
        stbi_write_bmp_to_func(write_bytes, stream, picture->width, picture->height, 3, bytes);
    } else {
        fprintf(stream, "P6\n%d %d\n255\n", picture->width, picture->height);
        fwrite(bytes, 3, picture_area(picture), stream);
    }
    free(bytes);
    return !ferror(stream) && fflush(stream) == 0;
}
