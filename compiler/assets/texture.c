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

/* A cut-out has few texels between clear and solid: only those along its edges. */
static enum image_alpha judge_alpha(const struct texture *texture) {
    const int margin = 16;
    size_t count = (size_t)texture->width * texture->height;
    size_t clear = 0;
    size_t solid = 0;
    for (size_t i = 0; i < count; i++) {
        clear += texture->texels[i].rgba[3] < margin;
        solid += texture->texels[i].rgba[3] > UINT8_MAX - margin;
    }
    size_t between = count - clear - solid;
    return solid == count                             ? IMAGE_OPAQUE
           : 2 * between <= clear && between <= solid ? IMAGE_CUT_OUT
                                                      : IMAGE_TRANSLUCENT;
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
    texture->alpha = judge_alpha(texture);
    return true;
}

/* A mask with no alpha of its own is a grey image. */
static uint8_t coverage_at(const struct texture *mask, struct fmt_texel texel) {
    const uint8_t *rgba = texel.rgba;
    return mask->alpha != IMAGE_OPAQUE ? rgba[3] : (uint8_t)((rgba[0] + rgba[1] + rgba[2]) / 3);
}

static struct fmt_texel sample(const struct texture *from, const struct image *size, size_t x,
                               size_t y) {
    return from
        ->texels[y * from->height / size->height * from->width + x * from->width / size->width];
}

bool mask_texture(struct compilation *c, const struct texture *colors, const struct texture *mask,
                  struct span at, size_t *texel_count, struct texture *texture) {
    static const struct fmt_texel white = {{UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    static const struct texture blank = {1, 1, &white, IMAGE_OPAQUE};
    colors = colors == NULL ? &blank : colors;
    struct image size = {.width = colors->width > mask->width ? colors->width : mask->width,
                         .height = colors->height > mask->height ? colors->height : mask->height};
    if (!is_within_limits(c, &size, &(struct file_reference){at, QUOTE(at), true}, texel_count)) {
        return false;
    }
    struct fmt_texel *texels =
        heap_resize(&c->heap, NULL, (size_t)size.width * size.height, sizeof *texels);
    *texture = (struct texture){size.width, size.height, .texels = texels};
    for (size_t y = 0; y < size.height; y++) {
        for (size_t x = 0; x < size.width; x++, texels++) {
            *texels = sample(colors, &size, x, y);
            texels->rgba[3] = coverage_at(mask, sample(mask, &size, x, y));
        }
    }
    texture->alpha = judge_alpha(texture);
    return true;
}
