/* How an MTL material is drawn, allowing for what exporters mean by what they write. */
#include "compiler/obj/mtl.h"
#include "compiler/obj/words.h"

enum {
    FIRST_SHINY_ILLUM = 2,
    USUAL_EXPONENT = 30
};

static double brightest(const double color[3]) {
    return clamp_to(max_of(color[0], max_of(color[1], color[2])), 0, 1);
}

static uint32_t load_map(const struct model_reader *reader, const struct mtl_map *map) {
    if (map->file.source == NULL || span_size(map->file) == 0) {
        return FMT_NONE;
    }
    char *name = obj_file_name(&reader->c->heap, map->file);
    uint32_t texture =
        model_add_texture(reader, &(struct model_image){.reference = {map->file, name, true}});
    heap_free(name);
    return texture;
}

/* Maya writes a black Kd where a texture takes its place. */
static void set_color(const struct mtl_material *given, struct model_material *material) {
    bool is_white = isnan(given->diffuse[0]) ||
                    (given->map.file.source != NULL && brightest(given->diffuse) == 0);
    material->has_color = !isnan(given->diffuse[0]) || material->texture != FMT_NONE;
    for (size_t i = 0; i < COUNT_OF(material->color); i++) {
        material->color[i] = is_white ? 1 : clamp_to(given->diffuse[i], 0, 1);
    }
}

/* With an Ns below 1 the highlight would wash out the whole surface. */
static void set_highlight(const struct mtl_material *given, struct model_material *material) {
    double exponent = isnan(given->exponent) ? USUAL_EXPONENT : given->exponent;
    if (exponent >= 1 && !(given->illumination < FIRST_SHINY_ILLUM)) {
        material->parameters[FMT_MATERIAL_SPECULAR] = brightest(given->specular);
        material->parameters[FMT_MATERIAL_EXPONENT] = exponent;
    }
}

/* Some exporters write Tr 1 for an opaque material, and nobody exports an invisible one. */
static double opacity_of(const struct mtl_material *given) {
    return !isnan(given->opacity)    ? given->opacity
           : given->transparency < 1 ? 1 - given->transparency
                                     : 1;
}

struct model_material mtl_convert(const struct model_reader *reader,
                                  const struct mtl_material *given) {
    struct model_material material = MODEL_PLAIN_MATERIAL;
    struct fmt_material_extension *extension = &material.extension;
    material.texture = load_map(reader, &given->map);
    uint32_t mask = load_map(reader, &given->mask);
    if (mask != FMT_NONE && mask != material.texture) {
        material.texture = model_mask_texture(reader, material.texture, mask, given->mask.file);
    }
    set_color(given, &material);
    set_highlight(given, &material);
    extension->flags = material.has_color ? FMT_MATERIAL_TINTED : 0;
    extension->alpha = (float)clamp_to(opacity_of(given), 0, 1);
    extension->wrap[0] = extension->wrap[1] =
        mtl_mapping(given)->clamps ? FMT_WRAP_CLAMP : FMT_WRAP_REPEAT;
    enum image_alpha alpha = model_texture_alpha(reader, material.texture);
    if (alpha == IMAGE_CUT_OUT && extension->alpha == 1) {
        extension->flags |= FMT_MATERIAL_MASKED;
        extension->cutoff = 0.5F;
    } else if (alpha != IMAGE_OPAQUE) {
        extension->flags |= FMT_MATERIAL_BLENDED;
    }
    return material;
}
