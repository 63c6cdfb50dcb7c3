#include "compiler/assets/decode.h"
#include "compiler/image/image.h"
#include "format/limits.h"

_Static_assert(sizeof(struct fmt_texel) == IMAGE_CHANNELS, "decoded texels are stored as they are");

static bool is_within_limits(struct compilation *c, const struct image *image, struct span span,
                             size_t *texel_count) {
    if (image->width - 1 >= LIMIT_TEXTURE_SIDE || image->height - 1 >= LIMIT_TEXTURE_SIDE) {
        diagnose(c, DIAG_LIMIT, span,
                 "%s is %u by %u pixels; a side may have from 1 to the limit of %d", QUOTE(span),
                 image->width, image->height, LIMIT_TEXTURE_SIDE);
        return false;
    }
    *texel_count += (size_t)image->width * image->height;
    if (*texel_count > LIMIT_FILE_BYTES / IMAGE_CHANNELS) {
        diagnose(c, DIAG_LIMIT, span,
                 "with %s, the textures pass the limit of %d bytes for a compiled scene",
                 QUOTE(span), LIMIT_FILE_BYTES);
        return false;
    }
    return true;
}

bool decode_texture(struct compilation *c, const struct source *file, size_t *texel_count,
                    struct texture *texture) {
    struct span span = file->named_at;
    struct image image = {.bytes = (const uint8_t *)file->text, .size = file->size};
    *texture = (struct texture){0};
    if (!image_is_recognised(&image)) {
        diagnose(c, DIAG_BAD_IMAGE, span, "%s is not a PNG, JPEG or BMP image", QUOTE(span));
        return false;
    }
    if (image_measure(&c->heap, &image)) {
        if (!is_within_limits(c, &image, span, texel_count)) {
            return false;
        }
        *texture = (struct texture){image.width, image.height, image_decode(&c->heap, &image)};
    }
    if (texture->texels == NULL) {
        diagnose(c, DIAG_BAD_IMAGE, span, "cannot decode %s: %s", QUOTE(span), image.complaint);
    }
    return texture->texels != NULL;
}
