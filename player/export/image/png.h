/* Writes a PNG in two steps, so that any thread may take the slow one. libpng would deflate with
 * zlib, which takes several times as long as libdeflate. */
#ifndef PLAYER_EXPORT_IMAGE_PNG_H
#define PLAYER_EXPORT_IMAGE_PNG_H

#include "player/export/image/picture.h"

/* A zeroed one is ready. It keeps its memory from one picture to the next. */
struct png_encoder {
    struct libdeflate_compressor *compressor;
    byte_array filtered, deflated;
};

/* False when memory runs out. */
bool png_encode(struct png_encoder *encoder, const struct picture *picture);

/* Writes the picture that was last encoded. False, with errno set, on failure. */
bool png_write(const struct png_encoder *encoder, const struct picture *picture, FILE *stream);

void png_encoder_free(struct png_encoder *encoder);

#endif
