/* What the reader of a model's format is given. A format is two functions: one tells its files by
 * their bytes, and the other fills in the model, and is false after an error. */
#ifndef COMPILER_MODEL_READER_H
#define COMPILER_MODEL_READER_H

#include "compiler/files/search.h"
#include "compiler/image/image.h"
#include "compiler/model/model.h"

/* An image in a file that the model refers to or, with `bytes`, within the model. The reference's
 * name is then only for messages. */
struct model_image {
    struct file_reference reference;
    const void *bytes;
    uint32_t size;
};

struct model_reader {
    struct compilation *c;
    struct source *file; /* as it was read: a span in it can be reported once it is normalised */
    struct span whole;   /* stands for the file and shows none of it, so it suits a binary one */
    struct model *model; /* empty at first, and discarded after an error */

    uint32_t (*add_texture)(void *context, const struct model_image *image);
    enum image_alpha (*texture_alpha)(const void *context, uint32_t texture);
    uint32_t (*add_masked_texture)(void *context, uint32_t colors, uint32_t mask, struct span at);
    void *context;
};

/* Gives a texture for a material, or none after a diagnostic. A file is decoded once however often
 * it is asked for, and bytes each time. Other files are read with search_read_reference. */
static inline uint32_t model_add_texture(const struct model_reader *reader,
                                         const struct model_image *image) {
    return reader->add_texture(reader->context, image);
}

/* Whether every texel's alpha is 1, so that blending would only cost time. */
static inline enum image_alpha model_texture_alpha(const struct model_reader *reader,
                                                   uint32_t texture) {
    return texture == FMT_NONE ? IMAGE_OPAQUE : reader->texture_alpha(reader->context, texture);
}

static inline bool model_texture_is_opaque(const struct model_reader *reader, uint32_t texture) {
    return model_texture_alpha(reader, texture) == IMAGE_OPAQUE;
}

/* Gives a texture with the colours of one, or white for none, and the alpha of another. */
static inline uint32_t model_mask_texture(const struct model_reader *reader, uint32_t colors,
                                          uint32_t mask, struct span at) {
    return reader->add_masked_texture(reader->context, colors, mask, at);
}

#endif
