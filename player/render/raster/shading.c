#include "player/render/raster/shading.h"

/* A cut-out is decided at each sample by the finest texels, so a pattern too fine to see covers as
 * much as it would close up. */
static bool is_kept(const struct finish *finish, double alpha, const struct texture_place *place) {
    if (finish->mipmaps != NULL && finish->surface->takes_texture_alpha) {
        const struct texture_place point = {.uv = {place->uv[0], place->uv[1]}};
        alpha *= texture_sample(finish->mipmaps, &finish->surface->material.extension, &point).w;
    }
    return alpha >= finish->surface->cutoff;
}

uint32_t finish_color(const struct finish *finish, vec4 tint, const struct texture_place *place) {
    const struct surface *surface = finish->surface;
    vec3 color = color_multiply(finish->color, color_clamp(vec4_xyz(tint)));
    double alpha = clamp_to(tint.w, 0, 1);
    if (surface_has_holes(surface)) {
        if (!is_kept(finish, alpha, place)) {
            return 0;
        }
        alpha = 1;
    }
    if (finish->mipmaps != NULL) {
        vec4 texel = texture_sample(finish->mipmaps, &surface->material.extension, place);
        if (surface->takes_texture_alpha) {
            alpha *= surface_has_holes(surface) ? 1 : texel.w;
            texel = vec4_scale(texel, 1 / texel.w);
        }
        color = color_multiply(color, color_clamp(vec4_xyz(texel)));
    }
    return paint_color(color, alpha * finish->alpha, finish->highlighted);
}

static void shade_gradient(const struct paint *paint, double x, double y, int count,
                           uint32_t *colors) {
    const struct gradient *gradient = (const struct gradient *)paint;
    const vec3 *uv = gradient->uv;
    vec4 first_tint = vec4_add_scaled(gradient->tint[2], y, gradient->tint[1]);
    vec3 first_uv = vec3_add_scaled(uv[2], y, uv[1]);
    for (int i = 0; i < count; i++) {
        vec3 own = vec3_add_scaled(first_uv, x + i, uv[0]);
        double scale = 1 / own.z;
        struct texture_place place = {.uv = {own.x * scale, own.y * scale}};
        for (size_t axis = 0; axis < 2; axis++) {
            place.steps[axis][0] = (uv[axis].x - place.uv[0] * uv[axis].z) * scale;
            place.steps[axis][1] = (uv[axis].y - place.uv[1] * uv[axis].z) * scale;
        }
        vec4 tint = vec4_scale(vec4_add_scaled(first_tint, x + i, gradient->tint[0]), scale);
        colors[i] = finish_color(gradient->finish, tint, &place);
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
}
