/* Paints whose colour varies: by a mesh's vertices, or by a texture. */
#ifndef PLAYER_RENDER_RASTER_SHADING_H
#define PLAYER_RENDER_RASTER_SHADING_H

#include "player/render/highlight.h"
#include "player/render/raster/canvas.h"
#include "player/render/surface.h"
#include "player/render/texture.h"

/* What is the same all over a shape. */
struct finish {
    const struct surface *surface;
    const struct mipmaps *mipmaps; /* NULL without a texture */
    vec3 color;                    /* which the vertices and the texture multiply */
    double alpha;
    bool highlighted;
};

/* A colour and an alpha within 0..1, as a paint holds them. */
static inline uint32_t paint_color(vec3 color, double alpha, bool highlighted) {
    vec3 bytes =
        vec3_add_scaled((vec3){0.5, 0.5, 0.5}, UINT8_MAX, highlight_tint(color, highlighted));
    return (uint32_t)(int)bytes.x | (uint32_t)(int)bytes.y << 8 | (uint32_t)(int)bytes.z << 16 |
           (uint32_t)(int)(0.5 + OPAQUE * alpha) << 24;
}

/* The colour at a place that has this tint of the vertices'. The rest are as texture_filter's, and
 * count only with a texture. */
uint32_t finish_color(const struct finish *finish, vec4 tint, const double uv[2], double detail);

/* Values that are linear in the picture: each is [0]·x + [1]·y + [2], in pixels. */
struct gradient {
    struct paint paint; /* first, so that its function can find the rest */
    const struct finish *finish;
    vec4 tint[3]; /* these two are to be divided by the z of the second */
    vec3 uv[3];
    bool is_affine; /* that z is the same everywhere */
};

/* Interpolates, in perspective, between three vertices of a mesh. They lie at `corners`, which are
 * as viewport_pixels gives them. */
void gradient_init(struct gradient *gradient, const struct finish *finish,
                   const struct shape_mesh *mesh, const uint32_t vertices[3],
                   const vec3 corners[3]);

#endif
