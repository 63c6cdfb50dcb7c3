#include "compiler/assets/decode.h"
#include "compiler/image/image.h"
#include "format/limits.h"

_Static_assert(sizeof(struct fmt_texel) == IMAGE_CHANNELS, "decoded texels are stored as they are");

static bool is_within_limits(struct compilation *c, const struct image *image,
                             const struct file_reference *file, size_t *texel_count) {
    if (image->width - 1 >= LIMIT_TEXTURE_SIDE || image->height - 1 >= LIMIT_TEXTURE_SIDE) {
        diagnose(c, DIAG_LIMIT, file->at,
                 "\"%.*s\" is %u by %u pixels; a side may have from 1 to the limit of %d",
                 FILE_SHOWN_NAME_BYTES, file->name, image->width, image->height,
                 LIMIT_TEXTURE_SIDE);
        return false;
    }
    *texel_count += (size_t)image->width * image->height;
    if (*texel_count > LIMIT_FILE_BYTES / IMAGE_CHANNELS) {
        diagnose(c, DIAG_LIMIT, file->at,
                 "with \"%.*s\", the textures pass the limit of %d bytes for a compiled scene",
                 FILE_SHOWN_NAME_BYTES, file->name, LIMIT_FILE_BYTES);
        return false;
    }
    return true;
}

static bool is_opaque(const struct texture *texture) {
    for (size_t i = 0; i < (size_t)texture->width * texture->height; i++) {
        if (texture->texels[i].rgba[3] != UINT8_MAX) {
            return false;
        }
    }
    return true;
}

bool decode_texture(struct compilation *c, const struct model_image *file, size_t *texel_count,
                    struct texture *texture) {
    const struct file_reference *name = &file->reference;
    enum diagnostic_code code = name->is_optional ? DIAG_SKIPPED_FILE : DIAG_BAD_IMAGE;
    struct image image = {.bytes = file->bytes, .size = file->size};
    *texture = (struct texture){0};
    if (!image_is_recognised(&image)) {
        diagnose(c, code, name->at, "\"%.*s\" is not a PNG, JPEG or BMP image",
                 FILE_SHOWN_NAME_BYTES, name->name);
        return false;
    }
    if (image_measure(&c->heap, &image)) {
        if (!is_within_limits(c, &image, name, texel_count)) {
            return false;
        }
        *texture =
            (struct texture){image.width, image.height, .texels = image_decode(&c->heap, &image)};
    }
    if (texture->texels == NULL) {
        diagnose(c, code, name->at, "cannot decode \"%.*s\": %s", FILE_SHOWN_NAME_BYTES, name->name,
                 image.complaint);
        return false;
    }
    texture->is_opaque = is_opaque(texture);
    return true;
}
