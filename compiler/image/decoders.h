/* The decoders behind image.h. Each sets the image's size if `texels` is NULL, and otherwise fills
 * them. Libraries allocate for themselves, so no decoder may leave by the heap's escape: one that
 * runs out of memory fails with ENOMEM in errno. */
#ifndef COMPILER_IMAGE_DECODERS_H
#define COMPILER_IMAGE_DECODERS_H

#include "compiler/image/image.h"

#include <stdio.h>

#define IMAGE_CUT_SHORT "it is cut short"
#define IMAGE_BAD_HEADER "its header is damaged or of an unusual kind"

typedef bool image_decoder(struct image *image, uint8_t *texels);

image_decoder decode_png;
image_decoder decode_rle_bmp;
image_decoder decode_with_stb; /* JPEG, and every other BMP */

bool is_jpeg(const struct image *image);
bool is_rle_bmp(const struct image *image);

/* Sets a JPEG's orientation. Damaged EXIF data is ignored, so this fails only for want of memory.
 */
bool read_orientation(struct image *image);

void copy_upright(const struct image *image, const uint8_t *stored, uint8_t *texels);

/* Always false, for a decoder to return. */
static inline bool image_complain(struct image *image, const char *complaint) {
    snprintf(image->complaint, sizeof image->complaint, "%s", complaint);
    return false;
}

#endif
