/* Decodes a PNG, JPEG or BMP file, which is told by its first bytes. There are two steps, so that
 * the caller can refuse an image that is too large before any memory is spent on it. */
#ifndef COMPILER_IMAGE_IMAGE_H
#define COMPILER_IMAGE_IMAGE_H

#include "compiler/base/heap.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    IMAGE_CHANNELS = 4 /* red, green, blue and alpha: a byte each, in sRGB, not premultiplied */
};

/* What an image uses its alpha for. */
enum image_alpha {
    IMAGE_OPAQUE,
    IMAGE_CUT_OUT, /* holes, perhaps with soft edges */
    IMAGE_TRANSLUCENT
};

/* What turns the stored texels upright, in this order. */
struct orientation {
    bool transposes;
    bool flips_x;
    bool flips_y;
};

struct image {
    const uint8_t *bytes; /* the whole file, which the caller keeps */
    size_t size;          /* at most INT_MAX */
    uint32_t width;       /* once it is upright */
    uint32_t height;
    struct orientation orientation;
    char complaint[80]; /* why the last step failed, to follow "cannot decode FILE: " */
};

/* Whether the bytes begin as one of the three formats does. */
bool image_is_recognised(const struct image *image);

/* Sets the width and the height, from the header alone. False, with a complaint, on failure. */
bool image_measure(struct heap *heap, struct image *image);

/* The texels of a measured image, top row first, in a new block of the heap. NULL, with a
 * complaint, if the file is damaged. */
void *image_decode(struct heap *heap, struct image *image);

#endif
