/* Textures, and their texels. */
#include "compiler/emit/emitter.h"

#include <string.h>

static struct fmt_texel mean_of(const struct fmt_texel *texels, size_t count) {
    uint64_t sums[4] = {0};
    for (size_t i = 0; i < count; i++) {
        for (int k = 0; k < 4; k++) {
            sums[k] += texels[i].rgba[k];
        }
    }
    struct fmt_texel mean = {{0}};
    for (int k = 0; k < 4 && count > 0; k++) {
        mean.rgba[k] = (uint8_t)((sums[k] + count / 2) / count);
    }
    return mean;
}

uint32_t emit_texture(struct emitter *e, uint32_t texture) {
    if (e->texture_of[texture] == FMT_NONE) {
        const struct texture *image = &e->graph->assets->textures.items[texture];
        size_t count = (size_t)image->width * image->height;
        e->texture_of[texture] = (uint32_t)e->textures.count;
        HEAP_PUSH(e->heap, &e->used_textures, texture);
        HEAP_PUSH(e->heap, &e->textures,
                  (struct fmt_texture){image->width, image->height, (uint32_t)e->texel_count,
                                       mean_of(image->texels, count)});
        e->texel_count += count;
    }
    return e->texture_of[texture];
}

/* A lone texture need not be copied. */
const struct fmt_texel *emit_texels(struct emitter *e) {
    const struct texture *images = e->graph->assets->textures.items;
    if (e->used_textures.count == 1) {
        return images[e->used_textures.items[0]].texels;
    }
    struct fmt_texel *texels = heap_resize(e->heap, NULL, e->texel_count, sizeof *texels);
    for (size_t i = 0; i < e->used_textures.count; i++) {
        const struct texture *image = &images[e->used_textures.items[i]];
        memcpy(texels + e->textures.items[i].first_texel, image->texels,
               (size_t)image->width * image->height * sizeof *texels);
    }
    return texels;
}
