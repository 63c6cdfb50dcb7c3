#include "compiler/assets/loader.h"

#include "compiler/assets/decode.h"
#include "compiler/files/search.h"
#include "compiler/mesh/faces.h"

#include <inttypes.h>
#include <string.h>

#define UNTRIED (FMT_NONE - 1)

enum asset_kind {
    ASSET_POLYGONS,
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
    const struct polygons *all = loader->assets->polygons.items;
    const struct polygons *from = &all[shape.polygons];
    const struct polygons *to = shape.morph == FMT_NONE ? NULL : &all[shape.morph];
    shape.size = max_of(polygons_size(from), to == NULL ? 0 : polygons_size(to));
    shape.is_flat =
        polygons_are_flat(from, shape.size) && (to == NULL || polygons_are_flat(to, shape.size));
    HEAP_PUSH(&loader->c->heap, &loader->assets->shapes, shape);
    return (uint32_t)loader->assets->shapes.count - 1;
}

static uint32_t decode(struct asset_loader *loader, enum asset_kind kind, struct source *file) {
    struct polygons polygons;
    struct texture texture;
    if (kind == ASSET_POLYGONS) {
        return decode_model(loader->c, file, &polygons) ? add_polygons(loader, polygons) : FMT_NONE;
    }
    if (!decode_texture(loader->c, file, &loader->texel_count, &texture)) {
        return FMT_NONE;
    }
    HEAP_PUSH(&loader->c->heap, &loader->assets->textures, texture);
    return (uint32_t)loader->assets->textures.count - 1;
}

static uint32_t read_and_decode(struct asset_loader *loader, enum asset_kind kind,
                                struct span string) {
    struct file_identity identity;
    struct source *file = search_read(loader->c, string, kind == ASSET_TEXTURE, &identity);
    if (file == NULL) {
        return FMT_NONE;
    }
    uint32_t key =
        find_result(loader, "file %d %" PRIu64 " %" PRIu64, kind, identity.device, identity.serial);
    if (loader->results.items[key] == UNTRIED) {
        loader->results.items[key] = decode(loader, kind, file);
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

static uint32_t add_morphing_shape(struct asset_loader *loader, struct shape shape,
                                   struct span string, struct span morph) {
    struct compilation *c = loader->c;
    const struct polygons *from = &loader->assets->polygons.items[shape.polygons];
    const struct polygons *to = &loader->assets->polygons.items[shape.morph];
    if (!have_same_faces(from, to)) {
        diagnose(c, DIAG_MORPH_MISMATCH, morph, "%s does not have the same faces as %s",
                 QUOTE(morph), QUOTE(string));
        diagnose_hint(c,
                      "a morph only moves vertices, so both files need the same f, l and p lines");
        return FMT_NONE;
    }
    shape.joint_cuts = add_polygons(loader, cut_for_morph(c, from, to, morph));
    return add_shape(loader, shape);
}

uint32_t load_shape(struct asset_loader *loader, struct span string, struct span morph) {
    struct shape shape = {load(loader, ASSET_POLYGONS, string), FMT_NONE, .joint_cuts = FMT_NONE};
    if (morph.source != NULL) {
        shape.morph = load(loader, ASSET_POLYGONS, morph);
    }
    if (shape.polygons == FMT_NONE) {
        return FMT_NONE;
    }
    uint32_t key = find_result(loader, "shape %" PRIu32 " %" PRIu32, shape.polygons, shape.morph);
    if (loader->results.items[key] == UNTRIED) {
        loader->results.items[key] = shape.morph == FMT_NONE
                                         ? add_shape(loader, shape)
                                         : add_morphing_shape(loader, shape, string, morph);
    }
    return loader->results.items[key];
}

uint32_t load_written_shape(struct asset_loader *loader, const struct syntax *element) {
    struct polygons polygons;
    if (!decode_written_shape(loader->c, element, &polygons)) {
        return FMT_NONE;
    }
    return add_shape(
        loader, (struct shape){add_polygons(loader, polygons), FMT_NONE, .joint_cuts = FMT_NONE});
}

void asset_loader_discard(struct asset_loader *loader) {
    names_discard(&loader->keys);
    HEAP_DISCARD(&loader->results);
}
