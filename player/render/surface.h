/* What a shape's material, texture and vertices make of its colour and its alpha. */
#ifndef PLAYER_RENDER_SURFACE_H
#define PLAYER_RENDER_SURFACE_H

#include "runtime/pose/shape.h"

/* What becomes of an alpha that varies across a surface. */
enum alpha_mode {
    ALPHA_UNIFORM, /* it does not vary */
    ALPHA_BLEND,
    ALPHA_CUTOUT, /* what is below the cutoff is left out, and the rest is opaque */
    ALPHA_CORE    /* likewise, for just the opaque part of a surface that is then blended */
};

/* Its colour is the product of the material's, the vertices' if it takes them, and the texture's.
 * One that another replaces is white. Its alpha is such a product too. */
struct surface {
    struct shape_material material; /* with no texture, if that cannot be placed */
    vec3 line_color;                /* the material's colour, times its texture's mean */
    bool takes_vertex_colors, takes_vertex_alphas, takes_texture_alpha;
    enum alpha_mode alpha_mode;
    float alpha;
    float cutoff;       /* for the vertices' alpha times the texture's */
    float transmission; /* the share of what lies behind that it adds to its own shade */
};

struct texture_summary {
    bool is_known, is_opaque;
    vec3 color; /* the mean of what shows */
    double alpha;
};

/* What has been found out about one file's alphas, each when it was first asked for. */
struct surfaces {
    struct texture_summary *textures;
    uint8_t *meshes;
};

/* False when memory runs out. surfaces_free is safe either way. */
bool surfaces_init(struct surfaces *surfaces, const struct fmt_tables *tables);
void surfaces_free(struct surfaces *surfaces);

/* A shape, as it is drawn. */
struct surface_query {
    const struct fmt_node *node;
    const struct shape_mesh *mesh; /* NULL for a sphere */
    vec3 inherited;
    enum lod lod; /* an outline is opaque, whatever its material */
};

void surface_find(struct surface *surface, struct surfaces *surfaces, const struct pose *pose,
                  const struct surface_query *query);

/* Whether it has to be blended with what lies behind it. */
static inline bool surface_is_translucent(const struct surface *surface) {
    return surface->alpha < 1 || surface->alpha_mode == ALPHA_BLEND || surface->transmission > 0;
}

static inline bool surface_has_holes(const struct surface *surface) {
    return surface->alpha_mode == ALPHA_CUTOUT || surface->alpha_mode == ALPHA_CORE;
}

static inline bool surface_is_unlit(const struct surface *surface) {
    return (surface->material.extension.flags & FMT_MATERIAL_UNLIT) != 0;
}

static inline vec3 color_multiply(vec3 a, vec3 b) {
    return (vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

/* What a vertex multiplies the surface's colour and alpha by. */
static inline vec4 surface_tint(const struct surface *surface, const struct shape_mesh *mesh,
                                uint32_t vertex) {
    vec3 color = surface->takes_vertex_colors
                     ? color_clamp(vec3_from_floats(mesh->colors[vertex].v))
                     : (vec3){1, 1, 1};
    return (vec4){color.x, color.y, color.z,
                  surface->takes_vertex_alphas ? clamp_to(mesh->alphas[vertex], 0, 1) : 1};
}

static inline vec3 texel_color(struct fmt_texel texel) {
    const float most = UINT8_MAX;
    const uint8_t *rgba = texel.rgba;
    return (vec3){(float)rgba[0] / most, (float)rgba[1] / most, (float)rgba[2] / most};
}

#endif
