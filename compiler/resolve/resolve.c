/* Walks a file's statements: once to enter its definitions, and again to bind what they use. */
#include "compiler/resolve/resolver.h"
#include "compiler/syntax/words.h"

static void define_all(struct resolver *r) {
    struct syntax file = syntax_root(r->module->tree);
    for (struct syntax statement = syntax_children(&file); syntax_next(&statement);) {
        if (syntax_is_definition(statement.kind)) {
            HEAP_PUSH(&r->c->heap, &r->program->definitions,
                      (struct definition){statement, r->module, FMT_NONE, false});
            symbols_define(r, (uint32_t)r->program->definitions.count - 1);
        }
    }
}

static void bind_child(struct resolver *r, uint32_t group, const struct syntax *reference) {
    bool is_scd = r->module->tree->language == LANGUAGE_SCD;
    uint32_t child =
        symbols_bind(r, reference, NAMES_OF_NODES, is_scd ? NEED_UNLESS_LENIENT : NEED_ALWAYS);
    if (child != FMT_NONE && r->program->definitions.items[child].node.kind == SYNTAX_GROUP) {
        dependencies_add(&r->c->heap, &r->containment, group, child, reference->span,
                         resolver_binding(r, reference));
    }
}

static void resolve_instance(struct resolver *r, uint32_t group, const struct syntax *instance) {
    for (struct syntax part = syntax_children(instance); syntax_next(&part);) {
        if (part.kind == SYNTAX_NAME && instance->kind == SYNTAX_INSTANCE) {
            word_check_name(r->c, part.span);
        } else if (part.kind == SYNTAX_REFERENCE) {
            bind_child(r, group, &part);
        } else {
            resolve_values(r, &part);
        }
    }
}

static void resolve_definition(struct resolver *r, uint32_t definition) {
    struct syntax node = r->program->definitions.items[definition].node;
    for (struct syntax part = syntax_children(&node); syntax_next(&part);) {
        if (node.kind == SYNTAX_GROUP &&
            (part.kind == SYNTAX_INSTANCE || part.kind == SYNTAX_ERROR)) {
            resolve_instance(r, definition, &part);
        } else if (part.kind == SYNTAX_USE_MATERIAL) {
            struct syntax reference = syntax_first(&part);
            symbols_bind(r, &reference, NAMES_OF_MATERIALS, NEED_UNLESS_LENIENT);
        } else if (r->module->tree->language == LANGUAGE_SCD) {
            resolve_values(r, &part);
        }
    }
}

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
                   : load_shape(loader, string, string_in(syntax_find(definition, SYNTAX_MORPH)));
    case SYNTAX_MATERIAL:
        string = string_in(syntax_find(definition, SYNTAX_TEXTURE));
        return string.source == NULL ? FMT_NONE : load_texture(loader, string);
    case SYNTAX_POLYGON:
    case SYNTAX_MESH:
        return load_written_shape(loader, definition);
    default:
        return FMT_NONE;
    }
}

static void check_texture_mapping(const struct resolver *r, const struct definition *shape) {
    const struct assets *assets = r->loader->assets;
    struct syntax clause = syntax_find(&shape->node, SYNTAX_USE_MATERIAL);
    if (clause.kind == SYNTAX_NONE || shape->asset == FMT_NONE) {
        return;
    }
    struct syntax reference = syntax_first(&clause);
    uint32_t material = module_binding(r->module, &reference);
    if (material != FMT_NONE && r->program->definitions.items[material].asset != FMT_NONE &&
        assets->polygons.items[assets->shapes.items[shape->asset].polygons].corner_uvs.count == 0) {
        diagnose(r->c, DIAG_UNMAPPED_TEXTURE, reference.span,
                 "this material has a texture, but the shape has no vt to place it by");
    }
}

static void load_assets(struct resolver *r) {
    struct definition *definitions = r->program->definitions.items;
    for (size_t i = 0; i < r->program->definitions.count; i++) {
        definitions[i].asset = load_asset(r->loader, &definitions[i].node);
    }
    for (size_t i = 0; i < r->program->definitions.count; i++) {
        if (definitions[i].node.kind == SYNTAX_INCLUDE) {
            check_texture_mapping(r, &definitions[i]);
        }
    }
}

static struct span name_of_definition(const void *program, uint32_t definition) {
    return definition_name(&((const struct program *)program)->definitions.items[definition]);
}

void resolve_scene(struct compilation *c, const struct syntax_tree *tree, struct program *program,
                   struct assets *assets) {
    struct module *module = heap_resize(&c->heap, NULL, 1, sizeof *module);
    *module = (struct module){
        tree, heap_filled(&c->heap, tree->reference_count, sizeof *module->bindings, 0xFF),
        .root = FMT_NONE};
    *program = (struct program){.scene = module};
    struct asset_loader loader = {.c = c, .assets = assets};
    struct resolver r = {.c = c, .program = program, .module = module, .loader = &loader};
    define_all(&r);
    symbols_excuse_losses(&r);
    for (uint32_t i = 0; i < program->definitions.count; i++) {
        resolve_definition(&r, i);
    }
    resolve_root(&r);
    names_discard(&r.names);
    HEAP_DISCARD(&r.symbols);
    dependencies_break_cycles(c, &r.containment, module->root,
                              &(struct cycle_wording){"contains", name_of_definition, program});
    load_assets(&r);
    asset_loader_discard(&loader);
    resolve_light_numbers(&r);
}

void resolve_warn_of_unused(struct compilation *c, const struct program *program) {
    for (size_t i = 0; i < program->definitions.count && !c->diagnostics.broken; i++) {
        const struct definition *definition = &program->definitions.items[i];
        if (!definition->used) {
            struct span name = definition_name(definition);
            diagnose(c, DIAG_UNUSED_DEFINITION, name, "%s '%s' is never used",
                     syntax_definition_noun(definition->node.kind), QUOTE(name));
        }
    }
}

void program_discard(struct program *program) {
    heap_free(program->scene->bindings);
    HEAP_DISCARD(&program->definitions);
}
