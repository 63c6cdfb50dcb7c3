/* A camera stores a photograph as its sensor lay, and notes in EXIF data how to turn it upright. */
#include "compiler/image/decoders.h"

#include <errno.h>
#include <libexif/exif-data.h>
#include <string.h>

/* JPEG's markers. */
enum {
    SOS = 0xDA,
    APP1 = 0xE1
};

/* EXIF's values, from 1. */
static const struct orientation orientations[] = {
    {0},
    {.flips_x = true},
    {.flips_x = true, .flips_y = true},
    {.flips_y = true},
    {.transposes = true},
    {.transposes = true, .flips_x = true},
    {.transposes = true, .flips_x = true, .flips_y = true},
    {.transposes = true, .flips_y = true},
};

/* 0 if the tag is missing or damaged. */
static ExifLong orientation_tag(ExifData *data) {
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    ExifByteOrder order = exif_data_get_byte_order(data);
    if (entry == NULL || entry->data == NULL || entry->components == 0) {
        return 0;
    }
    return entry->format == EXIF_FORMAT_SHORT  ? exif_get_short(entry->data, order)
           : entry->format == EXIF_FORMAT_LONG ? exif_get_long(entry->data, order)
                                               : 0;
}

/* The EXIF segment's contents, or NULL. libexif's own search gives up at a comment. */
static const uint8_t *find_exif(const struct image *image, unsigned *size) {
    static const char header[6] = "Exif";
    const uint8_t *bytes = image->bytes;
    for (size_t at = 2; at + 4 <= image->size && bytes[at] == 0xFF && bytes[at + 1] != SOS;) {
        size_t length = (size_t)bytes[at + 2] << 8 | bytes[at + 3]; /* which counts itself */
        if (bytes[at + 1] == APP1 && length >= 2 + sizeof header &&
            at + 2 + length <= image->size && memcmp(bytes + at + 4, header, sizeof header) == 0) {
            *size = (unsigned)length - 2;
            return bytes + at + 4;
        }
        at += bytes[at + 1] == 0xFF ? 1 : 2 + length; /* a marker may be padded */
    }
    return NULL;
}

bool read_orientation(struct image *image) {
    unsigned size = 0;
    const uint8_t *exif = find_exif(image, &size);
    if (exif == NULL) {
        return true;
    }
    errno = 0;
    ExifData *data = exif_data_new();
    if (data == NULL) {
        return false;
    }
    exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(data, exif, size);
    bool is_whole = errno != ENOMEM; /* libexif leaves out what it has no memory for */
    ExifLong tag = orientation_tag(data);
    exif_data_unref(data);
    image->orientation = orientations[tag - 1 < COUNT_OF(orientations) ? tag - 1 : 0];
    return is_whole;
}

void copy_upright(const struct image *image, const uint8_t *stored, uint8_t *texels) {
    struct orientation turn = image->orientation;
    size_t width = image->width;
    size_t height = image->height;
    for (size_t y = 0; y < height; y++) {
        size_t row = turn.flips_y ? height - 1 - y : y;
        for (size_t x = 0; x < width; x++, texels += IMAGE_CHANNELS) {
            size_t column = turn.flips_x ? width - 1 - x : x;
            size_t from = turn.transposes ? column * height + row : row * width + column;
            memcpy(texels, stored + from * IMAGE_CHANNELS, IMAGE_CHANNELS);
        }
    }
}
