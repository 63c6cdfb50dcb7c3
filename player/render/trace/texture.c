#include "player/render/trace/texture.h"

#include "format/limits.h"
#include "player/render/mipmap.h"
#include "runtime/pose/sah.h"

#include <stdlib.h>

_Static_assert(1 << (MOST_MIPMAPS - 1) == LIMIT_TEXTURE_SIDE, "the last mipmap is one texel");

static uint32_t side_at(uint32_t side, int level) {
    return side >> level > 1 ? side >> level : 1;
}

static struct image image_at(const struct mipmaps *mipmaps, int level) {
    return (struct image){side_at(mipmaps->width, level), side_at(mipmaps->height, level),
                          mipmaps->levels[level]};
}

bool mipmaps_make(struct mipmaps *mipmaps, const struct fmt_tables *tables, uint32_t texture,
                  bool premultiplied, const atomic_bool *cancelled) {
    const struct fmt_texture *record = &tables->textures[texture];
    int count = 1;
    size_t texels = premultiplied ? (size_t)record->width * record->height : 1;
    for (; (record->width | record->height) >> count != 0; count++) {
        texels += (size_t)side_at(record->width, count) * side_at(record->height, count);
    }
    struct fmt_texel *next = calloc(texels, sizeof *next);
    free(mipmaps->memory); /* of an attempt that was cancelled */
    *mipmaps = (struct mipmaps){record->width, record->height,
                                .levels = {tables->texels + record->first_texel}, .memory = next};
    if (premultiplied && next != NULL) {
        const struct fmt_texel *row = mipmaps->levels[0];
        mipmaps->levels[0] = next;
        for (uint32_t y = 0; y < record->height && !is_cancelled(cancelled); y++) {
            premultiply((struct image){record->width, 1, row}, 0, next);
            row += record->width;
            next += record->width;
        }
    }
    for (int level = 1; next != NULL && level < count; level++) {
        struct image larger = image_at(mipmaps, level - 1);
        mipmaps->levels[level] = next;
        for (uint32_t y = 0; y < half_side(larger.height) && !is_cancelled(cancelled); y++) {
            for (uint32_t x = 0; x < half_side(larger.width); x++) {
                *next++ = mean_texel(&larger, x, y);
            }
        }
    }
    mipmaps->count = next == NULL || is_cancelled(cancelled) ? 0 : count;
    return mipmaps->count > 0;
}

/* `index` is whole. */
static size_t wrap(double index, double size, enum fmt_wrap mode) {
    if (mode != FMT_WRAP_CLAMP && !(index >= 0 && index < size)) {
        double period = mode == FMT_WRAP_MIRROR ? 2 * size : size;
        index -= period * floor(index / period);
        index = index < size ? index : period - 1 - index;
    }
    return (size_t)clamp_to(index, 0, size - 1);
}

static vec4 sample_level(struct image image, const uint16_t modes[2], const double uv[2],
                         bool nearest) {
    double x = uv[0] * image.width;
    double y = (1 - uv[1]) * image.height;
    x = nearest ? floor(x) : x - 0.5;
    y = nearest ? floor(y) : y - 0.5;
    double left = floor(x);
    double top = floor(y);
    const double across[] = {1 - clamp_to(x - left, 0, 1), clamp_to(x - left, 0, 1)};
    const double down[] = {1 - clamp_to(y - top, 0, 1), clamp_to(y - top, 0, 1)};
    vec4 sum = {0, 0, 0, 0};
    for (int i = 0; i < 4; i++) {
        size_t column = wrap(left + (i & 1), image.width, modes[0]);
        size_t row = wrap(top + (i >> 1), image.height, modes[1]);
        const uint8_t *rgba = image.texels[row * image.width + column].rgba;
        sum = vec4_add_scaled(sum, across[i & 1] * down[i >> 1] / UINT8_MAX,
                              (vec4){rgba[0], rgba[1], rgba[2], rgba[3]});
    }
    return sum;
}

vec4 texture_sample(const struct mipmaps *mipmaps, const struct fmt_material_extension *material,
                    const struct texture_place *place) {
    double longest = 0; /* the square of a step, in texels */
    for (size_t i = 0; i < 2; i++) {
        double x = place->steps[i][0] * mipmaps->width;
        double y = place->steps[i][1] * mipmaps->height;
        longest = max_of(x * x + y * y, longest);
    }
    if (longest <= 1) {
        return sample_level(image_at(mipmaps, 0), material->wrap, place->uv,
                            (material->flags & FMT_MATERIAL_NEAREST) != 0);
    }
    double detail = min_of(0.5 * log2(longest), mipmaps->count - 1);
    int level = (int)detail;
    vec4 fine = sample_level(image_at(mipmaps, level), material->wrap, place->uv, false);
    if (detail == level) {
        return fine;
    }
    vec4 coarse = sample_level(image_at(mipmaps, level + 1), material->wrap, place->uv, false);
    return vec4_add_scaled(vec4_scale(fine, 1 - (detail - level)), detail - level, coarse);
}
