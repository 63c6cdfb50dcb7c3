#include "compiler/assets/loader.h"

#include "compiler/assets/decode.h"
#include "compiler/files/search.h"
#include "compiler/mesh/faces.h"

#include <inttypes.h>
#include <string.h>

#define UNTRIED (FMT_NONE - 1)
#define SKIPPED (FMT_NONE - 2) /* with a warning */

enum asset_kind {
    ASSET_SHAPE,
    ASSET_SHAPE_WITH_MATERIALS,
    ASSET_TEXTURE
};

/* The number of the result that a key stands for, which is UNTRIED at first. */
PRINTF_AT(2) static uint32_t find_result(struct asset_loader *loader, const char *format, ...) {
    struct heap *heap = &loader->c->heap;
    va_list arguments;
    va_start(arguments, format);
    char *text = heap_vformat(heap, format, arguments);
    va_end(arguments);
    uint32_t key = names_intern(heap, &loader->keys, text, strlen(text));
    heap_free(text);
    if (key == loader->results.count) {
        HEAP_PUSH(heap, &loader->results, UNTRIED);
    }
    return key;
}

static uint32_t add_polygons(struct asset_loader *loader, struct polygons polygons) {
    HEAP_PUSH(&loader->c->heap, &loader->assets->polygons, polygons);
    return (uint32_t)loader->assets->polygons.count - 1;
}

static uint32_t add_shape(struct asset_loader *loader, struct shape shape) {
    shape.is_flat =
        extent_is_empty(shape.extent) || (is_negligible(shape.extent.low.z, shape.size) &&
                                          is_negligible(shape.extent.high.z, shape.size));
    HEAP_PUSH(&loader->c->heap, &loader->assets->shapes, shape);
    return (uint32_t)loader->assets->shapes.count - 1;
}

static uint32_t add_polygons_shape(struct asset_loader *loader, struct polygons polygons) {
    return add_shape(loader, (struct shape){.polygons = add_polygons(loader, polygons),
                                            .morph = FMT_NONE,
                                            .joint_cuts = FMT_NONE,
                                            .extent = polygons_extent(&polygons),
                                            .size = polygons_size(&polygons)});
}

static uint32_t add_model_shape(struct asset_loader *loader, const struct model *model) {
    struct model *kept = heap_resize(&loader->c->heap, NULL, 1, sizeof *kept);
    struct extent extent = model_extent(&loader->c->heap, model);
    *kept = *model;
    HEAP_PUSH(&loader->c->heap, &loader->assets->models, kept);
    return add_shape(loader, (struct shape){kept, FMT_NONE, FMT_NONE, FMT_NONE, extent,
                                            .size = extent_longest_side(extent)});
}

static uint32_t add_texture(struct asset_loader *loader, const struct model_image *image) {
    struct texture texture;
    if (!decode_texture(loader->c, image, &loader->texel_count, &texture)) {
        return FMT_NONE;
    }
    HEAP_PUSH(&loader->c->heap, &loader->assets->textures, texture);
    return (uint32_t)loader->assets->textures.count - 1;
}

static uint32_t find_file_result(struct asset_loader *loader, enum asset_kind kind,
                                 struct file_identity identity) {
    return find_result(loader, "file %d %" PRIu64 " %" PRIu64, kind, identity.device,
                       identity.serial);
}

/* This discards the file. A fault that was only a warning for one user is an error for the next. */
static uint32_t add_texture_file(struct asset_loader *loader, struct source *file,
                                 struct file_identity identity,
                                 const struct file_reference *reference) {
    uint32_t key = find_file_result(loader, ASSET_TEXTURE, identity);
    uint32_t *result = &loader->results.items[key];
    if (*result == UNTRIED || (*result == SKIPPED && !reference->is_optional)) {
        *result = add_texture(loader, &(struct model_image){*reference, file->text, file->size});
        *result = *result == FMT_NONE && reference->is_optional ? SKIPPED : *result;
    }
    source_discard(file);
    return *result == SKIPPED ? FMT_NONE : *result;
}

static uint32_t add_model_texture(void *context, const struct model_image *image) {
    struct asset_loader *loader = context;
    const struct file_reference *reference = &image->reference;
    if (image->bytes != NULL) {
        return add_texture(loader, image);
    }
    uint32_t key =
        find_result(loader, "reference %p %s", (const void *)reference->at.source, reference->name);
    if (loader->results.items[key] == UNTRIED) {
        struct file_identity identity;
        struct source *file = search_read_reference(loader->c, reference, &identity);
        uint32_t texture =
            file == NULL ? FMT_NONE : add_texture_file(loader, file, identity, reference);
        loader->results.items[key] = texture;
    }
    return loader->results.items[key];
}

static enum image_alpha texture_alpha(const void *context, uint32_t texture) {
    const struct asset_loader *loader = context;
    return loader->assets->textures.items[texture].alpha;
}

static uint32_t add_masked_texture(void *context, uint32_t colors, uint32_t mask, struct span at) {
    struct asset_loader *loader = context;
    struct assets *assets = loader->assets;
    uint32_t key = find_result(loader, "mask %" PRIu32 " %" PRIu32, colors, mask);
    uint32_t *result = &loader->results.items[key];
    if (*result == UNTRIED) {
        struct texture masked;
        *result = FMT_NONE;
        if (mask_texture(loader->c, colors == FMT_NONE ? NULL : &assets->textures.items[colors],
                         &assets->textures.items[mask], at, &loader->texel_count, &masked)) {
            *result = (uint32_t)assets->textures.count;
            HEAP_PUSH(&loader->c->heap, &assets->textures, masked);
        }
    }
    return *result;
}

static uint32_t add_shape_file(struct asset_loader *loader, struct source *file,
                               bool wants_materials) {
    struct source *unshown = heap_resize(&loader->c->heap, NULL, 1, sizeof *unshown);
    *unshown = (struct source){file->name, .named_at = file->named_at, .naming = file->naming};
    struct model model = {0};
    struct polygons polygons;
    struct model_reader reader = {loader->c,         file,          span_of_file(unshown), &model,
                                  add_model_texture, texture_alpha, add_masked_texture,    loader};
    switch (decode_model(&reader, wants_materials, &polygons)) {
    case DECODED_POLYGONS:
        return add_polygons_shape(loader, polygons);
    case DECODED_MODEL:
        return add_model_shape(loader, &model);
    default:
        return FMT_NONE;
    }
}

static uint32_t read_and_decode(struct asset_loader *loader, enum asset_kind kind,
                                struct span string) {
    struct file_identity identity;
    struct source *file = search_read(loader->c, string, kind == ASSET_TEXTURE, &identity);
    if (file == NULL) {
        return FMT_NONE;
    }
    if (kind == ASSET_TEXTURE) {
        char *name = search_unquote(&loader->c->heap, string);
        uint32_t texture =
            add_texture_file(loader, file, identity, &(struct file_reference){string, name, false});
        heap_free(name);
        return texture;
    }
    uint32_t key = find_file_result(loader, kind, identity);
    if (loader->results.items[key] == UNTRIED) {
        uint32_t shape = add_shape_file(loader, file, kind == ASSET_SHAPE_WITH_MATERIALS);
        loader->results.items[key] = shape;
    }
    source_discard(file);
    return loader->results.items[key];
}

/* A spelling means one file only within the scene file that holds it. */
static uint32_t load(struct asset_loader *loader, enum asset_kind kind, struct span string) {
    uint32_t key = find_result(loader, "spelling %d %p %.*s", kind, (const void *)string.source,
                               (int)span_size(string), span_text(string));
    if (loader->results.items[key] == UNTRIED) {
        uint32_t asset = read_and_decode(loader, kind, string);
        loader->results.items[key] = asset;
    }
    return loader->results.items[key];
}

uint32_t load_texture(struct asset_loader *loader, struct span string) {
    return load(loader, ASSET_TEXTURE, string);
}

static uint32_t add_two_forms(struct asset_loader *loader, struct shape shape,
                              struct shape target) {
    shape.extent = extent_join(shape.extent, target.extent);
    shape.size = max_of(shape.size, target.size);
    return add_shape(loader, shape);
}

static uint32_t add_morphing_model(struct asset_loader *loader, struct shape shape,
                                   struct shape target, struct span string, struct span morph) {
    struct compilation *c = loader->c;
    if (shape.model == NULL || target.model == NULL ||
        !model_can_morph(shape.model, target.model)) {
        diagnose(c, DIAG_MORPH_MISMATCH, morph, "%s does not have the same faces as %s",
                 QUOTE(morph), QUOTE(string));
        diagnose_hint(c, "a morph only moves vertices, so both files need the same format, and the "
                         "same triangles between the same vertices");
        return FMT_NONE;
    }
    struct model *both = heap_resize(&c->heap, NULL, 1, sizeof *both);
    *both = model_morph(&c->heap, shape.model, target.model);
    shape.model = both;
    return add_two_forms(loader, shape, target);
}

static uint32_t add_morphing_shape(struct asset_loader *loader, struct shape shape,
                                   struct shape target, struct span string, struct span morph) {
    struct compilation *c = loader->c;
    if (shape.model != NULL || target.model != NULL) {
        return add_morphing_model(loader, shape, target, string, morph);
    }
    const struct polygons *from = &loader->assets->polygons.items[shape.polygons];
    const struct polygons *to = &loader->assets->polygons.items[target.polygons];
    if (from->is_cloud && to->is_cloud && !have_same_faces(from, to)) {
        diagnose(c, DIAG_EMPTY_MESH, morph,
                 "%s has no faces, and not as many vertices as %s, so nothing moves", QUOTE(morph),
                 QUOTE(string));
        target = shape;
        to = from;
    } else if (!have_same_faces(from, to)) {
        diagnose(c, DIAG_MORPH_MISMATCH, morph, "%s does not have the same faces as %s",
                 QUOTE(morph), QUOTE(string));
        diagnose_hint(c,
                      "a morph only moves vertices, so both files need the same f, l and p lines");
        return FMT_NONE;
    }
    shape.morph = target.polygons;
    shape.joint_cuts = add_polygons(loader, cut_for_morph(c, from, to, morph));
    return add_two_forms(loader, shape, target);
}

uint32_t load_shape(struct asset_loader *loader, struct span string, struct span morph,
                    bool wants_materials) {
    enum asset_kind kind = wants_materials ? ASSET_SHAPE_WITH_MATERIALS : ASSET_SHAPE;
    uint32_t shape = load(loader, kind, string);
    uint32_t target = morph.source == NULL ? FMT_NONE : load(loader, kind, morph);
    if (shape == FMT_NONE || target == FMT_NONE) {
        return shape;
    }
    uint32_t key = find_result(loader, "morph %" PRIu32 " %" PRIu32, shape, target);
    if (loader->results.items[key] == UNTRIED) {
        const struct shape *all = loader->assets->shapes.items;
        loader->results.items[key] =
            add_morphing_shape(loader, all[shape], all[target], string, morph);
    }
    return loader->results.items[key];
}

uint32_t load_written_shape(struct asset_loader *loader, const struct syntax *element) {
    struct polygons polygons;
    return decode_written_shape(loader->c, element, &polygons)
               ? add_polygons_shape(loader, polygons)
               : FMT_NONE;
}

void asset_loader_discard(struct asset_loader *loader) {
    names_discard(&loader->keys);
    HEAP_DISCARD(&loader->results);
}
