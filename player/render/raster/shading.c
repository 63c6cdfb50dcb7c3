#include "player/render/raster/shading.h"

ALWAYS_INLINE float_quad within_unit(float_quad values) {
    return float_quad_min(float_quad_max(values, (float_quad){0}), 1 + (float_quad){0});
}

/* A cut-out is decided at each sample by the finest texels, so a pattern too fine to see covers as
 * much as it would close up. */
static bool is_kept(const struct finish *finish, float alpha, const double uv[2]) {
    if (finish->mipmaps != NULL && finish->surface->takes_texture_alpha) {
        alpha *= texture_filter(finish->mipmaps, &finish->surface->material.extension, uv, 0)[3] /
                 UINT8_MAX;
    }
    return alpha >= finish->surface->cutoff;
}

/* From 0 to 1, and not premultiplied. Its alpha is 1 unless that is to be blended. */
ALWAYS_INLINE float_quad texel_at(const struct finish *finish, const double uv[2], double detail) {
    const struct surface *surface = finish->surface;
    float_quad texel = texture_filter(finish->mipmaps, &surface->material.extension, uv, detail);
    float alpha = surface->takes_texture_alpha ? texel[3] : UINT8_MAX;
    texel[3] = surface->takes_texture_alpha && !surface_has_holes(surface) ? alpha : UINT8_MAX;
    return within_unit(texel / (float_quad){alpha, alpha, alpha, UINT8_MAX});
}

/* `own` is the finish's colour and alpha, and `tint` is within 0..1. */
ALWAYS_INLINE uint32_t shade_place(const struct finish *finish, float_quad own, float_quad tint,
                                   const double uv[2], double detail) {
    if (surface_has_holes(finish->surface)) {
        if (!is_kept(finish, tint[3], uv)) {
            return 0;
        }
        tint[3] = 1;
    }
    float_quad color = own * tint;
    if (finish->mipmaps != NULL) {
        color *= texel_at(finish, uv, detail);
    }
    return paint_color((vec3){color[0], color[1], color[2]}, color[3], finish->highlighted);
}

static float_quad quad_of(vec4 values) {
    return (float_quad){(float)values.x, (float)values.y, (float)values.z, (float)values.w};
}

static float_quad own_color(const struct finish *finish) {
    return quad_of((vec4){finish->color.x, finish->color.y, finish->color.z, finish->alpha});
}

uint32_t finish_color(const struct finish *finish, vec4 tint, const double uv[2], double detail) {
    return shade_place(finish, own_color(finish), quad_of(tint), uv, detail);
}

/* `scale` is 1 over the z of the gradient's uv, at the place. */
static double detail_at(const struct gradient *gradient, const double uv[2], double scale) {
    struct texture_place place;
    for (size_t axis = 0; axis < 2; axis++) {
        vec3 slope = gradient->uv[axis];
        place.steps[axis][0] = (slope.x - uv[0] * slope.z) * scale;
        place.steps[axis][1] = (slope.y - uv[1] * slope.z) * scale;
    }
    return texture_detail(gradient->finish->mipmaps, &place);
}

static void shade_gradient(const struct paint *paint, double x, double y, int count,
                           uint32_t *colors) {
    const struct gradient *gradient = (const struct gradient *)paint;
    const struct finish *finish = gradient->finish;
    vec4 first_tint = vec4_add_scaled(gradient->tint[2], y, gradient->tint[1]);
    vec3 first_uv = vec3_add_scaled(gradient->uv[2], y, gradient->uv[1]);
    float_quad own = own_color(finish);
    double detail = 0;
    for (int i = 0; i < count; i++) {
        vec3 place = vec3_add_scaled(first_uv, x + i, gradient->uv[0]);
        double scale = 1 / place.z;
        const double uv[] = {place.x * scale, place.y * scale};
        if (finish->mipmaps != NULL && (i == 0 || !gradient->is_affine)) {
            detail = detail_at(gradient, uv, scale);
        }
        vec4 tint = vec4_scale(vec4_add_scaled(first_tint, x + i, gradient->tint[0]), scale);
        colors[i] = shade_place(finish, own, within_unit(quad_of(tint)), uv, detail);
    }
}

/* A corner's weight is zero along the opposite edge, which is the cross product of its ends. */
void gradient_init(struct gradient *gradient, const struct finish *finish,
                   const struct shape_mesh *mesh, const uint32_t vertices[3],
                   const vec3 corners[3]) {
    *gradient = (struct gradient){
        {.shade = shade_gradient, .per_sample = surface_has_holes(finish->surface)},
        .finish = finish};
    for (size_t i = 0; i < 3; i++) {
        vec3 edge = vec3_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]);
        const double weights[] = {edge.x, edge.y, edge.z};
        vec4 tint = surface_tint(finish->surface, mesh, vertices[i]);
        vec3 uv = {0, 0, 1};
        if (finish->mipmaps != NULL) {
            uv = (vec3){mesh->uvs[vertices[i]].v[0], mesh->uvs[vertices[i]].v[1], 1};
        }
        for (size_t k = 0; k < 3; k++) {
            gradient->tint[k] = vec4_add_scaled(gradient->tint[k], weights[k], tint);
            gradient->uv[k] = vec3_add_scaled(gradient->uv[k], weights[k], uv);
        }
    }
    gradient->is_affine = corners[0].z == corners[1].z && corners[1].z == corners[2].z;
    if (gradient->is_affine) { /* whatever rounding has left */
        gradient->uv[0].z = gradient->uv[1].z = 0;
    }
}
