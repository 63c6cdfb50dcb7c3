#include "compiler/passes/image.h"

#include "compiler/image/image.h"
#include "format/limits.h"

_Static_assert(sizeof(struct fmt_texel) == IMAGE_CHANNELS, "decoded texels are stored as they are");

static bool is_within_limits(struct compilation *c, const struct image *image, struct span span) {
    if (image->width - 1 >= LIMIT_TEXTURE_SIDE || image->height - 1 >= LIMIT_TEXTURE_SIDE) {
        diagnose(c, DIAG_LIMIT, span,
                 "%s is %u by %u pixels; a side may have from 1 to the limit of %d", QUOTE(c, span),
                 image->width, image->height, LIMIT_TEXTURE_SIDE);
        return false;
    }
    c->ast.texel_count += (size_t)image->width * image->height;
    if (c->ast.texel_count > LIMIT_FILE_BYTES / IMAGE_CHANNELS) {
        diagnose(c, DIAG_LIMIT, span,
                 "with %s, the textures pass the limit of %d bytes for a compiled scene",
                 QUOTE(c, span), LIMIT_FILE_BYTES);
        return false;
    }
    return true;
}

bool decode_image(struct compilation *c, const struct source *file, struct span span,
                  struct ast_image *decoded) {
    struct image image = {.bytes = (const uint8_t *)file->text, .size = file->size};
    *decoded = (struct ast_image){0};
    if (!image_is_recognised(&image)) {
        diagnose(c, DIAG_BAD_IMAGE, span, "%s is not a PNG, JPEG or BMP image", QUOTE(c, span));
        return false;
    }
    if (image_measure(&c->heap, &image)) {
        if (!is_within_limits(c, &image, span)) {
            return false;
        }
        *decoded = (struct ast_image){image.width, image.height, image_decode(&c->heap, &image)};
    }
    if (decoded->texels == NULL) {
        diagnose(c, DIAG_BAD_IMAGE, span, "cannot decode %s: %s", QUOTE(c, span), image.complaint);
    }
    return decoded->texels != NULL;
}
