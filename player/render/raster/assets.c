#include "player/render/raster/assets.h"

#include <stdlib.h>

bool assets_init(struct assets *assets, const struct fmt_tables *tables) {
    *assets = (struct assets){tables, PTHREAD_MUTEX_INITIALIZER,
                              calloc((size_t)tables->meshes_count + 1, sizeof *assets->boundaries),
                              calloc((size_t)tables->textures_count + 1, sizeof *assets->mipmaps)};
    return assets->boundaries != NULL && assets->mipmaps != NULL;
}

void assets_free(struct assets *assets) {
    for (size_t i = 0; assets->boundaries != NULL && i < assets->tables->meshes_count; i++) {
        free(assets->boundaries[i]);
    }
    for (size_t i = 0; assets->mipmaps != NULL && i < assets->tables->textures_count; i++) {
        free(assets->mipmaps[i][false].memory);
        free(assets->mipmaps[i][true].memory);
    }
    free((void *)assets->boundaries);
    free(assets->mipmaps);
}

const struct boundary *assets_make_boundary(struct assets *assets, const struct pose *pose,
                                            uint32_t mesh) {
    pthread_mutex_lock(&assets->lock);
    struct boundary *boundary = assets->boundaries[mesh];
    if (boundary == NULL) {
        struct shape_mesh shape = shape_mesh_at(pose, mesh);
        assets->boundaries[mesh] = boundary = boundary_of(&shape);
    }
    pthread_mutex_unlock(&assets->lock);
    return boundary;
}

const struct mipmaps *assets_mipmaps(struct assets *assets, const struct surface *surface) {
    uint32_t texture = surface->material.texture;
    bool premultiplied = surface->takes_texture_alpha;
    struct mipmaps *mipmaps = &assets->mipmaps[texture][premultiplied];
    pthread_mutex_lock(&assets->lock);
    bool is_made =
        mipmaps->count > 0 || mipmaps_make(mipmaps, assets->tables, texture, premultiplied, NULL);
    pthread_mutex_unlock(&assets->lock);
    return is_made ? mipmaps : NULL;
}

struct shape_mesh assets_form(struct assets *assets, struct pose *pose, const struct fmt_node *node,
                              uint32_t mesh) {
    bool is_coarser = mesh != node->first;
    if (is_coarser && pose_deformed(pose, mesh) != NULL) {
        pthread_mutex_lock(&assets->lock);
        is_coarser = deform_mesh(pose, mesh);
        pthread_mutex_unlock(&assets->lock);
    }
    return is_coarser ? shape_mesh_at(pose, mesh) : shape_mesh(pose, node);
}
