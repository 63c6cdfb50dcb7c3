/* The graph: nodes, instances, materials and the scene's own record. */
#include "compiler/emit/emit.h"

#include "compiler/emit/emitter.h"
#include "format/limits.h"

#include <string.h>

enum {
    FORGOTTEN_AT_ONCE = 4096
};

static uint32_t emit_string(struct emitter *e, const char *text) {
    size_t size = strlen(text);
    char *string = HEAP_EXTEND(e->heap, &e->strings, size + 1);
    memcpy(string, text, size + 1);
    return (uint32_t)(string - e->strings.items);
}

/* ---- Materials ---- */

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

static uint32_t emit_texture(struct emitter *e, uint32_t number) {
    if (e->texture_of[number] == FMT_NONE) {
        struct ast_image *image = &e->ast->images.items[number];
        size_t count = (size_t)image->width * image->height;
        e->texture_of[number] = (uint32_t)e->textures.count;
        HEAP_PUSH(e->heap, &e->textures,
                  (struct fmt_texture){image->width, image->height, (uint32_t)e->texels.count,
                                       mean_of(image->texels, count)});
        if (e->texels.count == 0) { /* the first need not be copied */
            e->texels.items = image->texels;
            e->texels.count = e->texels.capacity = count;
        } else {
            memcpy(HEAP_EXTEND(e->heap, &e->texels, count), image->texels,
                   count * sizeof *image->texels);
            heap_free(image->texels);
        }
    }
    return e->texture_of[number];
}

static fmt_tuple emit_surface(struct emitter *e, struct ast_range clauses) {
    union ast_value values[FMT_MATERIAL_PARAMETERS];
    bool gives_any = false;
    for (int i = 0; i < FMT_MATERIAL_PARAMETERS; i++) {
        values[i] = ast_setting(e->ast, clauses, KEY_SURFACE + i, 0);
        gives_any |= ast_find(e->ast, clauses, KEY_SURFACE + i) != NULL;
    }
    if (!gives_any) {
        values[FMT_MATERIAL_AMBIENT] = values[FMT_MATERIAL_DIFFUSE] = ast_number(1);
    }
    return emit_tuple(e, values, COUNT_OF(values));
}

static uint32_t emit_material(struct emitter *e, uint32_t number) {
    if (e->record_of[number] == FMT_NONE) {
        const struct ast_definition *definition = &e->ast->definitions.items[number];
        struct fmt_material material = {.name = emit_string(e, ast_definition_name(e->ast, number)),
                                        .line = definition->line};
        material.color = emit_clause(e, definition->clauses, KEY_COLOR);
        material.parameters = emit_surface(e, definition->clauses);
        material.texture =
            definition->asset == AST_NONE ? FMT_NONE : emit_texture(e, definition->asset);
        e->record_of[number] = (uint32_t)e->materials.count;
        HEAP_PUSH(e->heap, &e->materials, material);
    }
    return e->record_of[number];
}

/* ---- Nodes ---- */

static fmt_tuple emit_light(struct emitter *e, struct ast_range clauses) {
    const struct ast *ast = e->ast;
    union ast_value values[FMT_LIGHT_PARAMETERS] = {
        [FMT_LIGHT_TYPE] = ast_setting(ast, clauses, KEY_TYPE, FMT_LIGHT_AMBIENT),
        [FMT_LIGHT_FALLOFF] = ast_setting(ast, clauses, KEY_FALLOFF, 0),
        [FMT_LIGHT_DEAD_DISTANCE] = ast_setting(ast, clauses, KEY_DEAD_DISTANCE, 0.1),
        [FMT_LIGHT_ANGULAR_FALLOFF] = ast_setting(ast, clauses, KEY_ANGULAR_FALLOFF, 0)};
    const struct ast_clause *color = ast_find(ast, clauses, KEY_COLOR);
    for (int i = 0; color != NULL && i < 3; i++) {
        union ast_value part = ast_values(ast, color)[i];
        values[FMT_LIGHT_RED + i] =
            ast->language == LANGUAGE_SCD ? part : ast_number(clamp_to(part.number, 0, 1));
    }
    return emit_tuple(e, values, COUNT_OF(values));
}

static fmt_tuple emit_parameters(struct emitter *e, const struct ast_definition *leaf) {
    union ast_value values[FMT_CAMERA_PARAMETERS];
    switch (leaf->kind) {
    case FMT_SPHERE:
        values[0] = ast_setting(e->ast, leaf->clauses, KEY_RADIUS, 1);
        return emit_tuple(e, values, 1);
    case FMT_LIGHT:
        return emit_light(e, leaf->clauses);
    case FMT_CAMERA:
        ast_camera(e->ast, leaf, values);
        return emit_tuple(e, values, COUNT_OF(values));
    default:
        return emit_clause(e, leaf->clauses, KEY_WEIGHT);
    }
}

static void emit_leaf(struct emitter *e, const struct ast_definition *leaf, struct fmt_node *node) {
    node->parameters = emit_parameters(e, leaf);
    if (e->ast->language == LANGUAGE_CS4451) {
        node->color = emit_clause(e, leaf->clauses, KEY_COLOR);
    }
    if (leaf->material != AST_NONE) {
        node->material = emit_material(e, leaf->material);
    }
    if (leaf->kind == FMT_MESH) {
        node->first = emit_mesh(e, leaf);
    } else if (leaf->numbered) {
        node->first = e->ast->light_numbering;
    }
}

static void emit_instance(struct emitter *e, const struct ast_instance *instance, uint32_t child) {
    const struct ast *ast = e->ast;
    bool has_childs_name = instance->name == ast->symbols.items[instance->child.symbol].name;
    struct fmt_instance record = {
        .name = has_childs_name ? e->nodes.items[child].name
                                : emit_string(e, ast->names.items + instance->name),
        .line = instance->line,
        .flags = ast->language == LANGUAGE_CS4451 ? FMT_INSTANCE_MENTION : 0,
        .child = child,
        .first_step = (uint32_t)e->steps.count};
    emit_steps(e, instance->clauses);
    record.step_count = (uint32_t)e->steps.count - record.first_step;
    record.color = emit_clause(e, instance->clauses, KEY_COLOR);
    record.lod = emit_clause(e, instance->clauses, KEY_LOD);
    HEAP_PUSH(e->heap, &e->instances, record);
}

static uint32_t emit_transformation(struct emitter *e, const struct ast_clause *clause) {
    struct fmt_transformation transformation = {.kind = clause->key - (uint32_t)KEY_TRANSFORMATION};
    for (size_t i = 0; i < clause->count; i++) {
        transformation.arguments[i] = ast_values(e->ast, clause)[i].number;
    }
    HEAP_PUSH(e->heap, &e->transformations, transformation);
    return (uint32_t)e->transformations.count - 1;
}

static void emit_group(struct emitter *e, const struct ast_definition *group,
                       struct fmt_node *node) {
    const struct ast *ast = e->ast;
    node->first = (uint32_t)e->instances.count;
    for (uint32_t i = group->instances.first; i < ast_range_end(group->instances); i++) {
        uint32_t child = ast_child(ast, &ast->instances.items[i]);
        if (child != AST_NONE) {
            emit_instance(e, &ast->instances.items[i], e->record_of[child]);
        }
        /* So a large group is never in memory both as written and as compiled. */
        if ((i + 1 - group->instances.first) % FORGOTTEN_AT_ONCE == 0) {
            ast_forget_instances(e->ast,
                                 (struct ast_range){i + 1 - FORGOTTEN_AT_ONCE, FORGOTTEN_AT_ONCE});
        }
    }
    node->count = (uint32_t)e->instances.count - node->first;
    if (group->clauses.count > 0) {
        node->transformation = emit_transformation(e, &ast->clauses.items[group->clauses.first]);
    }
}

static void emit_node(struct emitter *e, uint32_t number) {
    const struct ast_definition *definition = &e->ast->definitions.items[number];
    struct fmt_node node = {.kind = definition->kind,
                            .name = emit_string(e, ast_definition_name(e->ast, number)),
                            .line = definition->line,
                            .parameters = FMT_NONE,
                            .color = FMT_NONE,
                            .material = FMT_NONE,
                            .transformation = FMT_NONE};
    (definition->kind == FMT_GROUP ? emit_group : emit_leaf)(e, definition, &node);
    e->record_of[number] = (uint32_t)e->nodes.count;
    HEAP_PUSH(e->heap, &e->nodes, node);
}

/* ---- The whole ---- */

static void emit_root(struct emitter *e) {
    const struct ast *ast = e->ast;
    uint32_t root = e->record_of[ast->root];
    HEAP_PUSH(e->heap, &e->instances,
              (struct fmt_instance){.name = e->nodes.items[root].name,
                                    .line = e->nodes.items[root].line,
                                    .flags = FMT_INSTANCE_MENTION,
                                    .child = root,
                                    .first_step = (uint32_t)e->steps.count,
                                    .color = FMT_NONE,
                                    .lod = FMT_NONE});
    struct fmt_scene scene = ast->scene;
    const char *slash = strrchr(e->c->scene.name, '/');
    scene.title = ast->has_window ? emit_string(e, ast->names.items + scene.title)
                                  : e->nodes.items[root].name;
    scene.source = emit_string(e, slash == NULL ? e->c->scene.name : slash + 1);
    HEAP_PUSH(e->heap, &e->scene, scene);
}

/* False, with an error, once the sections could not be written as one file. */
static bool fits_in_file(struct emitter *e) {
    size_t size = sizeof(struct fmt_header) +
                  FMT_SECTION_KINDS * (sizeof(struct fmt_section) + FMT_ALIGNMENT);
#define X(name, field, type, bulk) size += e->field.count * sizeof(type);
    FMT_SECTIONS(X)
#undef X
    if (size > LIMIT_FILE_BYTES) {
        diagnose(e->c, DIAG_LIMIT, (struct span){0},
                 "the compiled scene would be larger than the limit of %d bytes", LIMIT_FILE_BYTES);
    }
    return size <= LIMIT_FILE_BYTES;
}

void emit_tables(struct compilation *c, struct fmt_tables *tables) {
    struct ast *ast = &c->ast;
    source_discard(&c->scene);
    struct emitter e = {.c = c, .heap = &c->heap, .ast = ast};
    e.record_of = heap_filled(e.heap, ast->definitions.count, sizeof *e.record_of, 0xFF);
    e.texture_of = heap_filled(e.heap, ast->images.count, sizeof *e.texture_of, 0xFF);
    for (size_t i = 0; i < ast->order.count; i++) {
        emit_node(&e, ast->order.items[i]);
        if (!fits_in_file(&e)) {
            return;
        }
    }
    emit_root(&e);
    HEAP_DISCARD(&ast->instances);
    HEAP_DISCARD(&ast->clauses);
    HEAP_DISCARD(&ast->values);
    emit_programs(&e);
    if (fits_in_file(&e)) {
#define X(name, field, type, bulk) \
    tables->field = e.field.items; \
    tables->field##_count = (uint32_t)e.field.count;
        FMT_SECTIONS(X)
#undef X
    }
}
