/* The file's images in the driver's memory, where each goes when it is first drawn. */
#ifndef PLAYER_RENDER_GL_SOLID_TEXTURES_H
#define PLAYER_RENDER_GL_SOLID_TEXTURES_H

#include "player/render/surface.h"

#include <glad/gl.h>

/* The forms in which an image is kept. Where alpha counts it is premultiplied, so that filtering
 * takes no colour from what is transparent. */
enum {
    TEXTURE_PLAIN,
    /* A cut-out's form is this plus the least alpha that is kept. The alpha of its smaller mipmaps
     * is the share of the texels that are, so thin things neither fade nor swell in the distance.
     */
    TEXTURE_PREMULTIPLIED,
    TEXTURE_FORMS = TEXTURE_PREMULTIPLIED + UINT8_MAX + 1
};

/* A texture, and how it is read. It has no padding. */
struct sampler {
    uint32_t texture; /* or none */
    uint16_t form;
    uint16_t nearest;
    uint16_t wrap[2];
};

struct textures {
    const struct fmt_tables *tables;
    GLuint (*names)[TEXTURE_FORMS];
};

/* False when memory runs out. textures_free is safe either way. */
bool textures_init(struct textures *textures, const struct fmt_tables *tables);
void textures_free(struct textures *textures);

/* On a sphere a texture does not go on past the poles. */
struct sampler sampler_of(const struct surface *surface, bool on_sphere);

/* False, after a message, if the driver or the memory cannot hold it. */
bool textures_bind(struct textures *textures, const struct sampler *sampler);

#endif
