/* Textures for the CPU's renderers, filtered as OpenGL's are: linearly, within and between mipmaps.
 */
#ifndef PLAYER_RENDER_TEXTURE_H
#define PLAYER_RENDER_TEXTURE_H

#include "format/tables.h"
#include "runtime/math/lanes.h"

#include <stdatomic.h>

enum {
    MOST_MIPMAPS = 15
};

struct mipmaps {
    uint32_t width, height;
    int count; /* 0 until they are made */
    const struct fmt_texel *levels[MOST_MIPMAPS];
    struct fmt_texel *memory; /* of those that are not the file's */
};

/* A place in an image, with v from its bottom to its top, and how it changes from one pixel of the
 * picture to the next, to the right and upwards. */
struct texture_place {
    double uv[2];
    double steps[2][2];
};

/* They start out zeroed. False when memory runs out, or it is cancelled. */
bool mipmaps_make(struct mipmaps *mipmaps, const struct fmt_tables *tables, uint32_t texture,
                  bool premultiplied, const atomic_bool *cancelled);

/* The level of detail for a place's steps. It is 0 where the image is magnified. */
double texture_detail(const struct mipmaps *mipmaps, const struct texture_place *place);

/* Red, green, blue and alpha, from 0 to 255. */
float_quad texture_filter(const struct mipmaps *mipmaps,
                          const struct fmt_material_extension *material, const double uv[2],
                          double detail);

/* Both those steps, giving values from 0 to 1. */
vec4 texture_sample(const struct mipmaps *mipmaps, const struct fmt_material_extension *material,
                    const struct texture_place *place);

#endif
