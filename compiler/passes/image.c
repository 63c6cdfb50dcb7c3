/* libpng reads PNG, since it checks the file's checksums; stb_image reads JPEG and BMP. Each
 * allocates for itself, so nothing here may leave by the heap's escape while one is at work. */
#include "compiler/passes/image.h"

#include "format/limits.h"

#include <errno.h>
#include <png.h>
#include <stb/stb_image.h>
#include <string.h>

enum {
    CHANNELS = sizeof(struct fmt_texel)
};

struct decoding {
    const struct source *file;
    struct ast_image *image; /* with no texels, only its size is wanted */
    size_t offset;
    bool overran;
    char complaint[64];
};

static bool complain(struct decoding *d, const char *complaint) {
    snprintf(d->complaint, sizeof d->complaint, "%s", complaint);
    return false;
}

static bool decode_png(struct decoding *d) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    bool sound = png_image_begin_read_from_memory(&png, d->file->text, d->file->size);
    d->image->width = png.width;
    d->image->height = png.height;
    if (sound && d->image->texels != NULL) {
        png.format = PNG_FORMAT_RGBA;
        png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
        sound = png_image_finish_read(&png, NULL, d->image->texels, 0, NULL);
    }
    png_image_free(&png);
    return sound || complain(d, png.message);
}

/* stb_image makes up zeros past the end of a file, so these note when it gets there. */
static int read_bytes(void *user, char *bytes, int wanted) {
    struct decoding *d = user;
    size_t left = d->file->size - d->offset;
    size_t size = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(bytes, d->file->text + d->offset, size);
    d->offset += size;
    d->overran |= size == 0;
    return (int)size;
}

static void skip_bytes(void *user, int count) {
    struct decoding *d = user;
    size_t left = d->file->size - d->offset;
    d->offset += (size_t)count < left ? (size_t)count : left;
}

static int is_at_end(void *user) {
    const struct decoding *d = user;
    return d->offset == d->file->size;
}

static bool decode_with_stb(struct decoding *d) {
    struct ast_image *image = d->image;
    int width = 0;
    int height = 0;
    if (image->texels == NULL) {
        bool known = stbi_info_from_memory((const stbi_uc *)d->file->text, (int)d->file->size,
                                           &width, &height, NULL);
        image->width = (uint32_t)width;
        image->height = (uint32_t)labs(height); /* a BMP that runs from the top has it negative */
        return known ||
               complain(d, *d->file->text == 'B' ? "it is compressed, or its header is damaged"
                                                 : "its header is damaged or of an unusual kind");
    }
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    stbi_uc *texels = stbi_load_from_callbacks(&callbacks, d, &width, &height, NULL, CHANNELS);
    bool sound = texels != NULL && !d->overran && (uint32_t)width == image->width &&
                 (uint32_t)height == image->height;
    if (sound) {
        memcpy(image->texels, texels, (size_t)image->width * image->height * CHANNELS);
    }
    stbi_image_free(texels);
    return sound || complain(d, d->overran ? "it is cut short" : "its data is damaged");
}

static bool decode(struct compilation *c, struct decoding *d, struct span span) {
    const char *bytes = d->file->text;
    bool is_png = strncmp(bytes, "\x89PNG", 4) == 0;
    if (!is_png && strncmp(bytes, "\xFF\xD8", 2) != 0 && strncmp(bytes, "BM", 2) != 0) {
        diagnose(c, DIAG_BAD_IMAGE, span, "%s is not a PNG, JPEG or BMP image", QUOTE(c, span));
        return false;
    }
    errno = 0;
    if ((is_png ? decode_png : decode_with_stb)(d)) {
        return true;
    }
    if (errno == ENOMEM) {
        heap_exhausted(&c->heap);
    }
    diagnose(c, DIAG_BAD_IMAGE, span, "cannot decode %s: %s", QUOTE(c, span), d->complaint);
    return false;
}

bool decode_image(struct compilation *c, const struct source *file, struct span span,
                  struct ast_image *image) {
    struct decoding d = {.file = file, .image = image};
    *image = (struct ast_image){0};
    if (!decode(c, &d, span)) {
        return false;
    }
    if (image->width - 1 >= LIMIT_TEXTURE_SIDE || image->height - 1 >= LIMIT_TEXTURE_SIDE) {
        diagnose(c, DIAG_LIMIT, span,
                 "%s is %u by %u pixels; a side may have from 1 to the limit of %d", QUOTE(c, span),
                 image->width, image->height, LIMIT_TEXTURE_SIDE);
        return false;
    }
    size_t texel_count = (size_t)image->width * image->height;
    if ((c->ast.texel_count += texel_count) > LIMIT_FILE_BYTES / CHANNELS) {
        diagnose(c, DIAG_LIMIT, span,
                 "with %s, the textures pass the limit of %d bytes for a compiled scene",
                 QUOTE(c, span), LIMIT_FILE_BYTES);
        return false;
    }
    image->texels = heap_resize(&c->heap, NULL, texel_count, CHANNELS);
    return decode(c, &d, span);
}
