#include "compiler/gltf/materials.h"

#include "compiler/gltf/buffers.h"

#include <string.h>

/* A sampler's values, which are OpenGL's. */
enum {
    SAMPLER_NEAREST = 9728,
    SAMPLER_CLAMP = 33071,
    SAMPLER_MIRROR = 33648
};

double gltf_srgb_of(double linear) {
    return linear >= 1          ? 1
           : linear > 0.0031308 ? 1.055 * pow(linear, 1 / 2.4) - 0.055
                                : max_of(12.92 * linear, 0);
}

/* ---- Textures ---- */

static uint32_t load_image(struct gltf *g, uint32_t index) {
    const json_t *object = gltf_entry(g, "images", index);
    struct gltf_place view = gltf_member(object, "bufferView");
    struct gltf_resource resource = gltf_value(view) != NULL
                                        ? (struct gltf_resource){gltf_view(g, view), NULL}
                                        : gltf_resolve_uri(g, gltf_member(object, "uri"));
    if (resource.bytes.start == NULL && resource.name == NULL) {
        diagnose(g->c, DIAG_SKIPPED_FILE, g->reader->whole,
                 "images[%u].uri is a URL, and nothing is fetched; name a file beside the model",
                 index);
        return FMT_NONE;
    }
    const char *name =
        resource.name != NULL ? resource.name : heap_format(g->heap, "images[%u]", index);
    return model_add_texture(g->reader,
                             &(struct model_image){{g->reader->whole, name, .is_optional = true},
                                                   resource.bytes.start,
                                                   (uint32_t)resource.bytes.size});
}

static uint16_t read_wrap(struct gltf *g, const json_t *sampler, const char *key) {
    uint32_t wrap = gltf_whole(g, gltf_member(sampler, key), 0);
    return wrap == SAMPLER_CLAMP    ? FMT_WRAP_CLAMP
           : wrap == SAMPLER_MIRROR ? FMT_WRAP_MIRROR
                                    : FMT_WRAP_REPEAT;
}

/* A texture with no source has an image only for those that know some extension. */
static void read_texture(struct gltf *g, const json_t *use, struct model_material *material) {
    const json_t *texture = gltf_entry(
        g, "textures", gltf_index(g, gltf_required(g, gltf_member(use, "index")), "textures"));
    const json_t *sampler =
        gltf_entry(g, "samplers", gltf_index(g, gltf_member(texture, "sampler"), "samplers"));
    uint32_t image = gltf_index(g, gltf_member(texture, "source"), "images");
    if (image == FMT_NONE) {
        return;
    }
    if (!g->images[image].is_read) {
        g->images[image] = (struct gltf_image){true, load_image(g, image)};
    }
    material->texture = g->images[image].texture;
    material->extension.wrap[0] = read_wrap(g, sampler, "wrapS");
    material->extension.wrap[1] = read_wrap(g, sampler, "wrapT");
    if (gltf_whole(g, gltf_member(sampler, "magFilter"), 0) == SAMPLER_NEAREST) {
        material->extension.flags |= FMT_MATERIAL_NEAREST;
    }
}

/* Scales, turns and moves. Then it turns v over, since glTF's runs down from the image's top. */
static void read_mapping(struct gltf *g, const json_t *use, struct gltf_material *material) {
    const json_t *transform = gltf_extension(g, use, "KHR_texture_transform");
    double offset[2] = {0, 0};
    double scale[2] = {1, 1};
    double angle = gltf_number(g, gltf_member(transform, "rotation"), 0);
    gltf_numbers(g, gltf_member(transform, "offset"), offset, COUNT_OF(offset));
    gltf_numbers(g, gltf_member(transform, "scale"), scale, COUNT_OF(scale));
    material->uv_set = gltf_whole(g, gltf_member(transform, "texCoord"),
                                  gltf_whole(g, gltf_member(use, "texCoord"), 0));
    const double rows[2][3] = {{scale[0] * cos(angle), scale[1] * sin(angle), offset[0]},
                               {scale[0] * sin(angle), -scale[1] * cos(angle), 1 - offset[1]}};
    memcpy(material->uv_rows, rows, sizeof rows);
}

/* ---- Materials ---- */

static void read_alpha(struct gltf *g, const json_t *object, double alpha,
                       struct fmt_material_extension *extension) {
    struct gltf_place place = gltf_member(object, "alphaMode");
    const char *mode = gltf_string(g, place);
    if (mode == NULL || strcmp(mode, "OPAQUE") == 0) {
        return;
    }
    extension->alpha = (float)clamp_to(alpha, 0, 1);
    if (strcmp(mode, "BLEND") == 0) {
        extension->flags |= FMT_MATERIAL_BLENDED;
    } else if (strcmp(mode, "MASK") == 0) {
        double cutoff = gltf_number(g, gltf_member(object, "alphaCutoff"), 0.5);
        extension->flags |= FMT_MATERIAL_MASKED;
        extension->cutoff = (float)clamp_to(cutoff, 0, 1);
        extension->alpha = cutoff > 1 ? 0 : extension->alpha;
    } else {
        gltf_refuse(g, place, "must be OPAQUE, MASK or BLEND");
    }
}

static struct gltf_material read_material(struct gltf *g, const json_t *object) {
    const json_t *glossy = gltf_extension(g, object, "KHR_materials_pbrSpecularGlossiness");
    const json_t *surface =
        glossy != NULL ? glossy : gltf_object(g, gltf_member(object, "pbrMetallicRoughness"));
    const json_t *use = gltf_object(
        g, gltf_member(surface, glossy != NULL ? "diffuseTexture" : "baseColorTexture"));
    double factor[4] = {1, 1, 1, 1};
    gltf_numbers(g, gltf_member(surface, glossy != NULL ? "diffuseFactor" : "baseColorFactor"),
                 factor, COUNT_OF(factor));

    struct model_material material = MODEL_PLAIN_MATERIAL;
    material.has_color = true;
    for (size_t i = 0; i < COUNT_OF(material.color); i++) {
        material.color[i] = gltf_srgb_of(factor[i]);
    }
    read_alpha(g, object, factor[3], &material.extension);
    struct gltf_material read = {true, (uint32_t)g->reader->model->materials.count,
                                 .uses_alpha = material.extension.flags != 0};
    material.extension.flags |= FMT_MATERIAL_TINTED;
    if (gltf_extension(g, object, "KHR_materials_unlit") != NULL) {
        material.extension.flags |= FMT_MATERIAL_UNLIT;
    }
    read_mapping(g, use, &read);
    if (use != NULL) {
        read_texture(g, use, &material);
    }
    HEAP_PUSH(&g->c->heap, &g->reader->model->materials, material);
    return read;
}

const struct gltf_material *gltf_material(struct gltf *g, struct gltf_place place) {
    static const struct gltf_material plain = {true, FMT_NONE, .uv_rows = {{1, 0, 0}, {0, -1, 1}}};
    uint32_t index = gltf_index(g, place, "materials");
    if (index == FMT_NONE) {
        return &plain;
    }
    if (!g->materials[index].is_read) {
        g->materials[index] = read_material(g, gltf_entry(g, "materials", index));
    }
    return &g->materials[index];
}
