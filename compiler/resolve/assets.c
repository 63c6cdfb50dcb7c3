/* Reads the meshes and the textures that definitions name or hold. */
#include "compiler/resolve/resolver.h"

/* The string that a node holds, or zero. */
static struct span string_in(struct syntax node) {
    return node.kind == SYNTAX_NONE ? (struct span){0} : syntax_find(&node, SYNTAX_STRING).span;
}

static uint32_t load_asset(struct asset_loader *loader, const struct syntax *definition) {
    struct span string = {0};
    switch (definition->kind) {
    case SYNTAX_INCLUDE:
        string = string_in(*definition);
        return string.source == NULL
                   ? FMT_NONE
                   : load_shape(loader, string, string_in(syntax_find(definition, SYNTAX_MORPH)),
                                syntax_find(definition, SYNTAX_MATERIALS).kind != SYNTAX_NONE);
    case SYNTAX_MATERIAL:
        string = string_in(syntax_find(definition, SYNTAX_TEXTURE));
        return string.source == NULL ? FMT_NONE : load_texture(loader, string);
    case SYNTAX_IMAGE:
        string = string_in(*definition);
        return string.source == NULL ? FMT_NONE : load_texture(loader, string);
    case SYNTAX_POLYGON:
    case SYNTAX_MESH:
        return load_written_shape(loader, definition);
    default:
        return FMT_NONE;
    }
}

static bool has_uvs(const struct assets *assets, const struct shape *shape) {
    if (shape->model == NULL) {
        return assets->polygons.items[shape->polygons].corner_uvs.count > 0;
    }
    bool found = false;
    for (size_t i = 0; i < shape->model->meshes.count; i++) {
        found |= shape->model->meshes.items[i].uvs.count > 0;
    }
    return found;
}

static void check_texture_mapping(const struct resolver *r, const struct definition *shape) {
    const struct assets *assets = r->all->loader.assets;
    struct syntax clause = syntax_find(&shape->node, SYNTAX_USE_MATERIAL);
    if (clause.kind == SYNTAX_NONE || shape->asset == FMT_NONE) {
        return;
    }
    struct syntax reference = syntax_first(&clause);
    uint32_t material = module_binding(r->module, &reference);
    if (material != FMT_NONE && r->program->definitions.items[material].asset != FMT_NONE &&
        !has_uvs(assets, &assets->shapes.items[shape->asset])) {
        diagnose(r->c, DIAG_UNMAPPED_TEXTURE, reference.span,
                 "this material has a texture, but the shape has no %s to place it by",
                 assets->shapes.items[shape->asset].model == NULL ? "vt" : "texture coordinates");
    }
}

void resolve_assets(struct resolver *r, uint32_t first) {
    struct definition *definitions = r->program->definitions.items;
    for (size_t i = first; i < r->program->definitions.count; i++) {
        definitions[i].asset = load_asset(&r->all->loader, &definitions[i].node);
    }
    for (size_t i = first; i < r->program->definitions.count; i++) {
        if (definitions[i].node.kind == SYNTAX_INCLUDE) {
            check_texture_mapping(r, &definitions[i]);
        }
    }
}
