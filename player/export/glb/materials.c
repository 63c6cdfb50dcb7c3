#include "player/export/glb/materials.h"

#include "player/render/cube.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILTER_NEAREST = 9728,
    FILTER_LINEAR = 9729,
    FILTER_TRILINEAR = 9987
};

static const int wrap_modes[FMT_WRAPS] = {
    [FMT_WRAP_REPEAT] = 10497, [FMT_WRAP_CLAMP] = 33071, [FMT_WRAP_MIRROR] = 33648};

/* ---- Textures ---- */

/* glTF blends by a texture's alpha whenever it blends at all, so one that is ignored is left out.
 */
static void write_png(struct asset *asset, const struct fmt_tables *tables, uint32_t texture,
                      bool has_alpha) {
    const struct fmt_texture *record = &tables->textures[texture];
    const struct fmt_texel *texels = tables->texels + record->first_texel;
    size_t count = (size_t)record->width * record->height;
    uint8_t *rgb = has_alpha ? NULL : malloc(3 * count);
    for (size_t i = 0; rgb != NULL && i < count; i++) {
        memcpy(rgb + 3 * i, texels[i].rgba, 3);
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = record->width,
                       .height = record->height,
                       .format = has_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB};
    asset_check(asset,
                (has_alpha || rgb != NULL) &&
                    png_image_write_to_stdio(&image, list_stream(&asset->lists[LIST_BUFFER]), 0,
                                             has_alpha ? (const void *)texels : rgb, 0, NULL));
    fflush(asset->stream);
    free(rgb);
}

static uint32_t image_for(struct exporter *e, const struct surface *surface) {
    const uint32_t key[] = {surface->material.texture, surface->takes_texture_alpha};
    struct memo *memo = asset_memo(&e->asset, MEMO_IMAGE, key, sizeof key);
    if (memo != NULL && memo->index == FMT_NONE) {
        size_t start = asset_offset(&e->asset);
        write_png(&e->asset, e->tables, surface->material.texture, surface->takes_texture_alpha);
        struct list *json = json_begin(&e->asset, LIST_IMAGES);
        json_put(json, "'mimeType':'image/png','bufferView':%u",
                 asset_view(&e->asset, start, TARGET_NONE));
        memo->index = json_end(json);
    }
    return memo == NULL ? FMT_NONE : memo->index;
}

static uint32_t texture_for(struct exporter *e, const struct surface *surface) {
    const struct fmt_material_extension *extension = &surface->material.extension;
    const struct {
        uint32_t image;
        int filter, wrap[2];
    } key = {image_for(e, surface),
             extension->flags & FMT_MATERIAL_NEAREST ? FILTER_NEAREST : FILTER_LINEAR,
             {wrap_modes[extension->wrap[0]], wrap_modes[extension->wrap[1]]}};
    struct memo *memo = asset_memo(&e->asset, MEMO_TEXTURE, &key, sizeof key);
    if (memo != NULL && memo->index == FMT_NONE) {
        struct list *sampler = json_begin(&e->asset, LIST_SAMPLERS);
        json_put(sampler, "'magFilter':%d,'minFilter':%d,'wrapS':%d,'wrapT':%d", key.filter,
                 FILTER_TRILINEAR, key.wrap[0], key.wrap[1]);
        struct list *json = json_begin(&e->asset, LIST_TEXTURES);
        json_put(json, "'source':%u,'sampler':%u", key.image, json_end(sampler));
        memo->index = json_end(json);
    }
    return memo == NULL ? FMT_NONE : memo->index;
}

/* ---- From Phong's model to glTF's ---- */

/* All that a material depends on. */
struct paint {
    vec3 color; /* unless the tuple is there */
    double opacity;
    uint64_t fading; /* a chain */
    uint32_t material;
    uint32_t mesh; /* only one whose attributes matter */
    fmt_tuple animated_color;
    uint16_t lod, for_faces;
};

enum paint_field {
    PAINT_BASE,
    PAINT_EMISSIVE,
    PAINT_METALLIC,
    PAINT_ROUGHNESS,
    PAINT_SPECULAR,
    PAINT_TRANSMISSION,
    PAINT_IOR,
    PAINT_FIELDS
};

static struct surface surface_of(struct exporter *e, const struct paint *paint) {
    struct shape_mesh mesh =
        paint->mesh < e->tables->meshes_count ? shape_mesh_at(e->pose, paint->mesh) : cube_shape;
    struct surface surface;
    surface_find(&surface, &e->surfaces, e->pose,
                 &(struct surface_query){&(struct fmt_node){.material = paint->material},
                                         paint->mesh == FMT_NONE ? NULL : &mesh,
                                         pose_color(e->pose, paint->animated_color, paint->color),
                                         paint->lod});
    return surface;
}

static bool is_lit(const struct exporter *e, const struct paint *paint,
                   const struct surface *surface) {
    return paint->for_faces && !view_is_flat(e->view) && !surface_is_unlit(surface);
}

/* A viewer that cannot animate a material would never show what fades in. So while a shape is
 * switched off for having no opacity at first, its material has the most that it ever has. */
static double fade_at_rest(struct exporter *e, const struct paint *paint) {
    struct link link = chain_now(e, (chain_id)paint->fading);
    return link.opacity > 0 ? link.opacity : link.most_opacity;
}

static void find_fields(struct exporter *e, const struct paint *paint, double fade,
                        vec4 fields[PAINT_FIELDS]) {
    struct surface surface = surface_of(e, paint);
    const double *k = surface.material.parameters;
    vec3 color = paint->for_faces ? surface.material.color : surface.line_color;
    double specular = clamp_to(k[FMT_MATERIAL_SPECULAR], 0, 1);
    double metal = specular * clamp_to(k[FMT_MATERIAL_METALNESS], 0, 1);
    double share = max_of(k[FMT_MATERIAL_DIFFUSE], 0) + metal;
    double through = surface.transmission;
    vec3 base = is_lit(e, paint, &surface)
                    ? vec3_add_scaled((vec3){through, through, through}, share, color)
                    : color;
    vec3 glow = vec3_scale(color_multiply(color, e->ambient), k[FMT_MATERIAL_AMBIENT]);
    fields[PAINT_BASE] =
        vec4_from(color_clamp(linear_color(base)), surface.alpha * paint->opacity * fade);
    fields[PAINT_EMISSIVE] = vec4_from(color_clamp(linear_color(glow)), 0);
    fields[PAINT_METALLIC].x = clamp_to(metal / share, 0, 1);
    /* Phong's exponent n is Blinn's 4n, whose lobe is that of a roughness⁴ of 2 / (4n + 2). On a
     * surface that is no metal, that lobe's peak is 1 / (100 roughness⁴). */
    double lobe = 1 / (2 * max_of(k[FMT_MATERIAL_EXPONENT], 0) + 1);
    /* Roughness also frosts what is seen through a surface, which our exponent does not. */
    fields[PAINT_ROUGHNESS].x = sqrt(sqrt(lobe)) * (1 - 0.8 * through);
    fields[PAINT_SPECULAR].x = min_of(100 * lobe * linear_channel(specular), specular);
    fields[PAINT_TRANSMISSION].x = through;
    fields[PAINT_IOR].x = max_of(k[FMT_MATERIAL_REFRACTION], 1);
}

static vec4 sample_paint(struct exporter *e, const struct property *property) {
    const struct paint *paint = property->subject;
    vec4 fields[PAINT_FIELDS] = {0};
    find_fields(e, paint, chain_now(e, (chain_id)paint->fading).opacity, fields);
    return fields[property->field];
}

/* ---- Materials ---- */

struct material_writer {
    struct exporter *exporter;
    struct list *json;
    const struct paint *paint;
    vec4 fields[PAINT_FIELDS];
    bool color_moves, parameters_move;
};

static void put_field(const struct material_writer *w, const char *path, enum paint_field field) {
    uint8_t width = field == PAINT_BASE ? 4 : field == PAINT_EMISSIVE ? 3 : 1;
    bool moves = w->parameters_move || (width > 1 && w->color_moves) ||
                 (field == PAINT_BASE && w->paint->fading != 0);
    put_value(w->json, path, w->fields[field], width);
    animate(w->exporter, w->json, path,
            &(struct property){sample_paint, w->paint, 0, field, VALUE_NUMBERS, width,
                               .animated = moves});
}

/* An extension that has one number, which `path` ends in. */
static void put_extension(const struct material_writer *w, enum extension extension,
                          const char *path, enum paint_field field) {
    json_begin_extension(w->json, extension);
    put_field(w, path, field);
    json_put(w->json, "},");
}

static void put_shading(const struct material_writer *w, const struct surface *surface,
                        uint32_t texture) {
    bool has_glow = w->color_moves || w->parameters_move ||
                    vec3_largest(vec4_xyz(w->fields[PAINT_EMISSIVE])) > 0;
    /* Vertex colours do not tint an emission. */
    if (has_glow && vec3_largest(w->exporter->ambient) > 0 && !surface->takes_vertex_colors) {
        put_field(w, "emissiveFactor", PAINT_EMISSIVE);
        if (texture != FMT_NONE) {
            json_put(w->json, "'emissiveTexture':{'index':%u},", texture);
        }
    }
    json_put(w->json, "'extensions':{");
    put_extension(w, EXTENSION_SPECULAR, "extensions/KHR_materials_specular/specularFactor",
                  PAINT_SPECULAR);
    if (surface->transmission > 0 || w->parameters_move) {
        put_extension(w, EXTENSION_TRANSMISSION,
                      "extensions/KHR_materials_transmission/transmissionFactor",
                      PAINT_TRANSMISSION);
    }
    if (surface->transmission > 0) {
        put_extension(w, EXTENSION_IOR, "extensions/KHR_materials_ior/ior", PAINT_IOR);
    }
    json_put(w->json, "},");
}

static void put_alpha_mode(struct list *json, const struct paint *paint,
                           const struct surface *surface) {
    if (surface->alpha * paint->opacity < 1 || paint->fading != 0 ||
        surface->alpha_mode == ALPHA_BLEND) {
        json_put(json, "'alphaMode':'BLEND',");
    } else if (surface->alpha_mode == ALPHA_CUTOUT) {
        json_put(json, "'alphaMode':'MASK','alphaCutoff':%.7g,", surface->cutoff);
    }
}

static uint32_t write_material(struct exporter *e, const struct paint *paint,
                               const struct surface *surface, const struct finish *finish) {
    uint32_t texture = finish->textured ? texture_for(e, surface) : FMT_NONE;
    struct list *json = json_begin(&e->asset, LIST_MATERIALS);
    struct material_writer w = {e, json, paint, .color_moves = paint->animated_color != FMT_NONE};
    find_fields(e, paint, fade_at_rest(e, paint), w.fields);
    if (paint->material != FMT_NONE) {
        const struct fmt_material *record = &e->tables->materials[paint->material];
        w.color_moves |= exporter_animates(e, record->color);
        w.parameters_move = exporter_animates(e, record->parameters);
        json_put_name(json, e->tables->strings + record->name);
    }
    put_alpha_mode(json, paint, surface);
    json_put(json, "'doubleSided':true,'pbrMetallicRoughness':{");
    put_field(&w, "pbrMetallicRoughness/baseColorFactor", PAINT_BASE);
    if (texture != FMT_NONE) {
        json_put(json, "'baseColorTexture':{'index':%u},", texture);
    }
    if (finish->lit) {
        put_field(&w, "pbrMetallicRoughness/metallicFactor", PAINT_METALLIC);
        put_field(&w, "pbrMetallicRoughness/roughnessFactor", PAINT_ROUGHNESS);
        json_put(json, "},");
        put_shading(&w, surface, texture);
    } else {
        json_put(json, "'metallicFactor':0},'extensions':{");
        json_begin_extension(json, EXTENSION_UNLIT);
        json_put(json, "}}");
    }
    return json_end(json);
}

/* The mesh, if it has more than the cube has, for which one past the last stands; or none for a
 * sphere. Shapes that differ only in form then share a material. */
static uint32_t mesh_that_matters(const struct fmt_tables *tables, const struct fmt_node *node) {
    bool has_texture =
        node->material != FMT_NONE && tables->materials[node->material].texture != FMT_NONE;
    if (node->kind == FMT_MESH && (tables->meshes[node->first].colors != FMT_NONE ||
                                   fmt_mesh_extension(tables, node->first).alphas != FMT_NONE)) {
        return node->first;
    }
    bool has_uvs = node->kind == FMT_SPHERE ||
                   (node->kind == FMT_MESH && tables->meshes[node->first].uvs != FMT_NONE);
    return has_texture && has_uvs ? FMT_NONE : tables->meshes_count;
}

struct finish material_for(struct exporter *e, const struct fmt_node *node,
                           const struct inheritance *inheritance, enum lod lod, bool for_faces) {
    const vec3 white = {1, 1, 1};
    uint32_t material = lod == LOD_BOX ? FMT_NONE : node->material;
    bool is_replaced = material != FMT_NONE && e->tables->materials[material].color != FMT_NONE;
    fmt_tuple color = is_replaced ? FMT_NONE : inheritance->color;
    bool moves = exporter_animates(e, color);
    struct paint paint = {moves ? white : pose_color(e->pose, color, white),
                          inheritance->opacity,
                          inheritance->fading,
                          material,
                          lod == LOD_BOX ? e->tables->meshes_count
                                         : mesh_that_matters(e->tables, node),
                          moves ? color : FMT_NONE,
                          lod == LOD_OUTLINE ? LOD_OUTLINE : LOD_FULL,
                          for_faces};
    struct surface surface = surface_of(e, &paint);
    struct finish finish = {FMT_NONE, is_lit(e, &paint, &surface),
                            for_faces && surface.material.texture != FMT_NONE,
                            surface.takes_vertex_colors, surface.takes_vertex_alphas};
    struct memo *memo = asset_memo(&e->asset, MEMO_PAINT, &paint, sizeof paint);
    if (memo != NULL && memo->index == FMT_NONE) {
        memo->index = write_material(e, memo->key, &surface, &finish);
    }
    finish.material = memo == NULL ? FMT_NONE : memo->index;
    return finish;
}
