#include "player/render/gl/solid/textures.h"

#include "player/complain.h"
#include "player/render/mipmap.h"

#include <inttypes.h>
#include <stdlib.h>

bool textures_init(struct textures *textures, const struct fmt_tables *tables) {
    textures->tables = tables;
    textures->names = calloc((size_t)tables->textures_count + 1, sizeof *textures->names);
    return textures->names != NULL;
}

void textures_free(struct textures *textures) {
    for (size_t i = 0; textures->names != NULL && i < textures->tables->textures_count; i++) {
        glDeleteTextures(TEXTURE_FORMS, textures->names[i]);
    }
    free(textures->names);
}

struct sampler sampler_of(const struct surface *surface, bool on_sphere) {
    const struct fmt_material_extension *extension = &surface->material.extension;
    uint16_t form = surface->takes_texture_alpha ? TEXTURE_PREMULTIPLIED : TEXTURE_PLAIN;
    if (surface->takes_texture_alpha && surface->alpha_mode == ALPHA_CUTOUT) {
        form += (uint16_t)clamp_to(ceilf(surface->cutoff * UINT8_MAX), 1, UINT8_MAX);
    }
    return (struct sampler){surface->material.texture,
                            form,
                            (extension->flags & FMT_MATERIAL_NEAREST) != 0,
                            {extension->wrap[0], on_sphere ? FMT_WRAP_CLAMP : extension->wrap[1]}};
}

/* ---- Mipmaps ---- */

/* `to` may be the image's own texels. */
static struct image halve(struct image image, struct fmt_texel *to) {
    struct image next = {half_side(image.width), half_side(image.height), to};
    for (uint32_t y = 0; y < next.height; y++) {
        for (uint32_t x = 0; x < next.width; x++) {
            to[(size_t)y * next.width + x] = mean_texel(&image, x, y);
        }
    }
    return next;
}

static void upload_level(GLint level, struct image image) {
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, (GLsizei)image.width, (GLsizei)image.height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, image.texels);
}

/* glGenerateMipmap would do, but Mesa's software renderer takes a tenth of a second to start it. */
static bool upload_mipmaps(struct image given, unsigned form) {
    size_t room = form == TEXTURE_PLAIN ? (size_t)half_side(given.width) * half_side(given.height)
                                        : (size_t)given.width * given.height;
    struct fmt_texel *scratch = malloc(room * sizeof *scratch);
    if (scratch == NULL) {
        COMPLAIN("out of memory");
        return false;
    }
    struct image image = form == TEXTURE_PLAIN ? given : premultiply(given, 0, scratch);
    upload_level(0, image);
    if (form > TEXTURE_PREMULTIPLIED) {
        image = premultiply(given, form - TEXTURE_PREMULTIPLIED, scratch);
    }
    for (GLint level = 1; image.width > 1 || image.height > 1; level++) {
        image = halve(image, scratch);
        upload_level(level, image);
    }
    free(scratch);
    return true;
}

/* ---- Binding ---- */

static bool upload(const struct fmt_tables *tables, const struct sampler *sampler, GLuint *name) {
    const struct fmt_texture *texture = &tables->textures[sampler->texture];
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    if (texture->width > (GLuint)most || texture->height > (GLuint)most) {
        COMPLAIN("a texture is %" PRIu32 "x%" PRIu32 ", and this OpenGL driver allows %d a side",
                 texture->width, texture->height, most);
        return false;
    }
    glGenTextures(1, name);
    glBindTexture(GL_TEXTURE_2D, *name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return upload_mipmaps(
        (struct image){texture->width, texture->height, tables->texels + texture->first_texel},
        sampler->form);
}

bool textures_bind(struct textures *textures, const struct sampler *sampler) {
    static const GLint wraps[FMT_WRAPS] = {[FMT_WRAP_REPEAT] = GL_REPEAT,
                                           [FMT_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                           [FMT_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint *name = &textures->names[sampler->texture][sampler->form];
    if (*name == 0 && !upload(textures->tables, sampler, name)) {
        return false;
    }
    glBindTexture(GL_TEXTURE_2D, *name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[sampler->wrap[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[sampler->wrap[1]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    sampler->nearest ? GL_NEAREST : GL_LINEAR);
    return true;
}
