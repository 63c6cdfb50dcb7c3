#include "player/render/texture.h"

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

static size_t wrap(int64_t index, int64_t size, enum fmt_wrap mode) {
    if (mode == FMT_WRAP_CLAMP) {
        return (size_t)(index < 0 ? 0 : index < size ? index : size - 1);
    }
    int64_t period = mode == FMT_WRAP_MIRROR ? 2 * size : size;
    index %= period;
    index += index < 0 ? period : 0;
    return (size_t)(index < size ? index : period - 1 - index);
}

/* The two texels that a place lies between, along one side, and the second one's share. */
struct neighbours {
    size_t first, second;
    float share;
};

/* `place` is in texels from the first one's centre. */
ALWAYS_INLINE struct neighbours neighbours_of(double place, uint32_t size, enum fmt_wrap mode) {
    if (place >= 0 && place < size - 1) {
        int first = (int)place;
        return (struct neighbours){(size_t)first, (size_t)first + 1, (float)(place - first)};
    }
    place = clamp_to(place, -0x1p52, 0x1p52);
    int64_t first = (int64_t)place;
    first -= (double)first > place;
    return (struct neighbours){wrap(first, size, mode), wrap(first + 1, size, mode),
                               (float)(place - (double)first)};
}

ALWAYS_INLINE float_quad channels_of(const struct fmt_texel *texel) {
    typedef uint32_t words __attribute__((vector_size(sizeof(float_quad))));
    typedef int32_t numbers __attribute__((vector_size(sizeof(float_quad))));
    uint32_t bytes = 0;
    memcpy(&bytes, texel, sizeof bytes);
    words apart =
        (words){bytes, bytes, bytes >> 16, bytes >> 16} & (words){0xFF, 0xFF00, 0xFF, 0xFF00};
    return __builtin_convertvector((numbers)apart, float_quad) *
           (float_quad){1, 0x1p-8F, 1, 0x1p-8F};
}

ALWAYS_INLINE float_quad between(float_quad first, float_quad second, float share) {
    return first + (second - first) * share;
}

ALWAYS_INLINE float_quad filter_level(struct image image, const uint16_t modes[2],
                                      const double uv[2], bool nearest) {
    double centre = nearest ? 0 : 0.5;
    struct neighbours x = neighbours_of(uv[0] * image.width - centre, image.width, modes[0]);
    struct neighbours y =
        neighbours_of((1 - uv[1]) * image.height - centre, image.height, modes[1]);
    const struct fmt_texel *upper = image.texels + y.first * image.width;
    const struct fmt_texel *lower = image.texels + y.second * image.width;
    if (nearest) {
        return channels_of(upper + x.first);
    }
    return between(between(channels_of(upper + x.first), channels_of(upper + x.second), x.share),
                   between(channels_of(lower + x.first), channels_of(lower + x.second), x.share),
                   y.share);
}

double texture_detail(const struct mipmaps *mipmaps, const struct texture_place *place) {
    double longest = 0; /* the square of a step, in texels */
    for (size_t i = 0; i < 2; i++) {
        double x = place->steps[i][0] * mipmaps->width;
        double y = place->steps[i][1] * mipmaps->height;
        longest = max_of(x * x + y * y, longest);
    }
    return longest <= 1 ? 0 : min_of(0.5 * log2(longest), mipmaps->count - 1);
}

float_quad texture_filter(const struct mipmaps *mipmaps,
                          const struct fmt_material_extension *material, const double uv[2],
                          double detail) {
    int level = (int)detail;
    bool nearest = detail == 0 && (material->flags & FMT_MATERIAL_NEAREST) != 0;
    float_quad fine = filter_level(image_at(mipmaps, level), material->wrap, uv, nearest);
    if (detail == level) {
        return fine;
    }
    float_quad coarse = filter_level(image_at(mipmaps, level + 1), material->wrap, uv, false);
    return between(fine, coarse, (float)(detail - level));
}

vec4 texture_sample(const struct mipmaps *mipmaps, const struct fmt_material_extension *material,
                    const struct texture_place *place) {
    float_quad texel =
        texture_filter(mipmaps, material, place->uv, texture_detail(mipmaps, place)) / UINT8_MAX;
    return (vec4){texel[0], texel[1], texel[2], texel[3]};
}
