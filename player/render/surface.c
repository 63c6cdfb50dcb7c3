#include "player/render/surface.h"

#include <stdlib.h>

static const vec3 WHITE = {1, 1, 1};

enum mesh_alphas {
    ALPHAS_UNKNOWN,
    ALPHAS_ALL_OPAQUE,
    ALPHAS_VARY
};

bool surfaces_init(struct surfaces *surfaces, const struct fmt_tables *tables) {
    surfaces->textures = calloc((size_t)tables->textures_count + 1, sizeof *surfaces->textures);
    surfaces->meshes = calloc((size_t)tables->meshes_count + 1, sizeof *surfaces->meshes);
    return surfaces->textures != NULL && surfaces->meshes != NULL;
}

void surfaces_free(struct surfaces *surfaces) {
    free(surfaces->textures);
    free(surfaces->meshes);
}

static struct texture_summary summarize(const struct fmt_texel *texels, size_t count) {
    uint64_t sums[3] = {0};
    uint64_t alpha = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *rgba = texels[i].rgba;
        for (size_t k = 0; k < 3; k++) {
            sums[k] += (uint64_t)rgba[k] * rgba[3];
        }
        alpha += rgba[3];
    }
    vec3 sum = {(double)sums[0], (double)sums[1], (double)sums[2]};
    return (struct texture_summary){true, alpha == (uint64_t)count * UINT8_MAX,
                                    vec3_scale(sum, 1 / (max_of((double)alpha, 1) * UINT8_MAX)),
                                    (double)alpha / ((double)count * UINT8_MAX)};
}

static const struct texture_summary *summary_of(struct surfaces *surfaces,
                                                const struct fmt_tables *tables, uint32_t texture) {
    struct texture_summary *summary = &surfaces->textures[texture];
    if (!summary->is_known) {
        const struct fmt_texture *record = &tables->textures[texture];
        *summary =
            summarize(tables->texels + record->first_texel, (size_t)record->width * record->height);
    }
    return summary;
}

static bool alphas_vary(struct surfaces *surfaces, const struct shape_mesh *mesh) {
    if (mesh == NULL || mesh->alphas == NULL) {
        return false;
    }
    uint8_t *known = &surfaces->meshes[mesh->index];
    if (*known == ALPHAS_UNKNOWN) {
        uint32_t opaque = 0;
        while (opaque < mesh->record->vertex_count && mesh->alphas[opaque] >= 1) {
            opaque++;
        }
        *known = opaque == mesh->record->vertex_count ? ALPHAS_ALL_OPAQUE : ALPHAS_VARY;
    }
    return *known == ALPHAS_VARY;
}

static void ignore_alphas(struct surface *surface, float alpha) {
    surface->takes_vertex_alphas = surface->takes_texture_alpha = false;
    surface->alpha_mode = ALPHA_UNIFORM;
    surface->alpha = alpha;
}

static void apply_cutoff(struct surface *surface, float cutoff) {
    if (surface->alpha_mode == ALPHA_UNIFORM || cutoff == 0 || surface->alpha < cutoff) {
        ignore_alphas(surface, surface->alpha < cutoff ? 0 : 1);
        return;
    }
    surface->alpha_mode = ALPHA_CUTOUT;
    surface->cutoff = cutoff / surface->alpha;
    surface->alpha = 1;
}

/* For a blended or masked material. `summary` is NULL without a texture. */
static void take_alphas(struct surface *surface, const struct texture_summary *summary,
                        bool vertices_vary) {
    const struct shape_material *material = &surface->material;
    if (summary != NULL && material->texture == FMT_NONE) {
        surface->alpha *= (float)summary->alpha;
    } else if (summary != NULL) {
        surface->takes_texture_alpha = !summary->is_opaque;
    }
    surface->takes_vertex_alphas = vertices_vary;
    if (vertices_vary || surface->takes_texture_alpha) {
        surface->alpha_mode = ALPHA_BLEND;
    }
    if (material->extension.flags & FMT_MATERIAL_MASKED) {
        apply_cutoff(surface, material->extension.cutoff);
    }
}

/* A texture's mean is the colour of lines, and of a mesh on which it cannot be placed. */
static void take_colors(struct surface *surface, const struct shape_mesh *mesh, vec3 mean) {
    struct shape_material *material = &surface->material;
    bool tinted = material->extension.flags & FMT_MATERIAL_TINTED;
    bool has_texture = material->texture != FMT_NONE;
    bool is_placed = has_texture && (mesh == NULL || mesh->uvs != NULL);
    surface->takes_vertex_colors = mesh != NULL && mesh->colors != NULL && (tinted || !is_placed);
    if (!tinted && (has_texture || surface->takes_vertex_colors)) {
        material->color = WHITE;
    }
    surface->line_color =
        color_multiply(material->color, tinted || !surface->takes_vertex_colors ? mean : WHITE);
    if (!is_placed) {
        material->texture = FMT_NONE;
        material->color = surface->line_color;
    }
}

static void apply_material(struct surface *surface, struct surfaces *surfaces,
                           const struct fmt_tables *tables, const struct surface_query *query) {
    const struct shape_material *material = &surface->material;
    bool has_alphas = material->extension.flags & (FMT_MATERIAL_BLENDED | FMT_MATERIAL_MASKED);
    const struct texture_summary *summary = NULL;
    vec3 mean = WHITE;
    if (material->texture != FMT_NONE) {
        summary = has_alphas ? summary_of(surfaces, tables, material->texture) : NULL;
        mean = has_alphas ? summary->color : texel_color(tables->textures[material->texture].mean);
    }
    take_colors(surface, query->mesh, mean);
    if (query->lod == LOD_OUTLINE) {
        return;
    }
    surface->alpha = material->extension.alpha;
    if (has_alphas) {
        take_alphas(surface, summary, alphas_vary(surfaces, query->mesh));
    }
    if (!(tables->scene->flags & FMT_SCENE_FLAT)) {
        surface->transmission =
            (float)clamp_to(material->parameters[FMT_MATERIAL_TRANSPARENCY], 0, 1);
    }
}

void surface_find(struct surface *surface, struct surfaces *surfaces, const struct pose *pose,
                  const struct surface_query *query) {
    surface->material = shape_material(pose, query->node, query->inherited);
    surface->cutoff = surface->transmission = 0;
    ignore_alphas(surface, 1);
    if (query->node->material == FMT_NONE) {
        take_colors(surface, query->mesh, WHITE);
    } else {
        apply_material(surface, surfaces, pose->tables, query);
    }
}
