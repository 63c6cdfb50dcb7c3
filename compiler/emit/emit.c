/* The graph: nodes, instances, materials and the scene's own record. */
#include "compiler/emit/emitter.h"
#include "format/limits.h"

#include <string.h>

static uint32_t emit_string(struct emitter *e, const char *text) {
    size_t size = strlen(text);
    char *string = HEAP_EXTEND(e->heap, &e->strings, size + 1);
    memcpy(string, text, size + 1);
    return (uint32_t)(string - e->strings.items);
}

static uint32_t emit_name(struct emitter *e, uint32_t name) {
    return emit_string(e, e->graph->names.items + name);
}

static uint32_t emit_material(struct emitter *e, uint32_t number) {
    if (e->material_of[number] == FMT_NONE) {
        const struct graph_material *material = &e->graph->materials.items[number];
        struct fmt_material record = {.name = emit_name(e, material->name), .line = material->line};
        record.color = emit_tuple(e, material->color, 3);
        record.parameters = emit_tuple(e, material->parameters, FMT_MATERIAL_PARAMETERS);
        record.texture =
            material->texture == FMT_NONE ? FMT_NONE : emit_texture(e, material->texture);
        struct fmt_material_extension extension = material->extension;
        extension.reflectance = emit_tuple(e, extension.reflectance, 1);
        EMIT_SPARSE(e, material_extensions, e->materials.count, FMT_PLAIN_MATERIAL, extension);
        e->material_of[number] = (uint32_t)e->materials.count;
        HEAP_PUSH(e->heap, &e->materials, record);
    }
    return e->material_of[number];
}

/* ---- Nodes, which keep the graph's numbers ---- */

static void emit_leaf(struct emitter *e, const struct graph_node *leaf, struct fmt_node *record) {
    record->parameters = emit_tuple(e, leaf->parameters, fmt_node_parameters[leaf->kind]);
    record->color = emit_tuple(e, leaf->color, 3);
    if (leaf->material != FMT_NONE) {
        record->material = emit_material(e, leaf->material);
    }
    record->first = leaf->kind == FMT_MESH
                        ? emit_mesh(e, leaf->first, e->graph->names.items + leaf->name)
                        : leaf->numbering;
}

/* For the instance that is about to be added. The section stays empty until one has an opacity. */
static void emit_opacity(struct emitter *e, graph_tuple opacity) {
    fmt_tuple tuple = emit_tuple(e, opacity, 1);
    EMIT_SPARSE(e, opacities, e->instances.count, (fmt_tuple){FMT_NONE}, tuple);
}

static void emit_instance(struct emitter *e, uint32_t number, uint32_t flags) {
    const struct graph_instance *instance = &e->graph->instances.items[number];
    const struct graph_node *child = &e->graph->nodes.items[instance->child];
    bool has_childs_name = instance->name == child->name || (child->flags & FMT_NODE_PART) != 0;
    struct fmt_instance record = {.name = has_childs_name ? e->nodes.items[instance->child].name
                                                          : emit_name(e, instance->name),
                                  .line = instance->line,
                                  .flags = instance->is_chosen_by_t ? FMT_INSTANCE_CHOICE : flags,
                                  .child = instance->child,
                                  .first_step = (uint32_t)e->steps.count};
    emit_steps(e, number);
    record.step_count = (uint32_t)e->steps.count - record.first_step;
    record.color = emit_tuple(e, instance->color, 3);
    record.lod = emit_tuple(e, instance->lod, 1);
    emit_opacity(e, graph_opacity(e->graph, number));
    HEAP_PUSH(e->heap, &e->instances, record);
}

static void emit_group(struct emitter *e, const struct graph_node *group, struct fmt_node *record) {
    const struct graph *graph = e->graph;
    record->first = (uint32_t)e->instances.count;
    for (uint32_t i = group->first; i != FMT_NONE; i = graph->instances.items[i].next) {
        emit_instance(e, i, group->only_mentions ? FMT_INSTANCE_MENTION : 0);
    }
    record->count = (uint32_t)e->instances.count - record->first;
    if (group->transformation != FMT_NONE) {
        record->transformation = (uint32_t)e->transformations.count;
        HEAP_PUSH(e->heap, &e->transformations,
                  graph->transformations.items[group->transformation]);
    }
}

static void emit_node(struct emitter *e, const struct graph_node *node) {
    struct fmt_node record = {.kind = node->kind,
                              .name = emit_name(e, node->name),
                              .line = node->line,
                              .parameters = FMT_NONE,
                              .color = FMT_NONE,
                              .material = FMT_NONE,
                              .transformation = FMT_NONE};
    (node->kind == FMT_GROUP ? emit_group : emit_leaf)(e, node, &record);
    struct fmt_node_extension extension = {node->flags, emit_tuple(e, node->offset, 1)};
    EMIT_SPARSE(e, node_extensions, e->nodes.count, FMT_PLAIN_NODE, extension);
    HEAP_PUSH(e->heap, &e->nodes, record);
    if (e->graph->sources.count > 1) {
        HEAP_PUSH(e->heap, &e->node_sources, node->source);
    }
}

/* ---- The whole ---- */

static void emit_root(struct emitter *e) {
    const struct fmt_node *root = &e->nodes.items[e->graph->root];
    emit_opacity(e, FMT_NONE);
    HEAP_PUSH(e->heap, &e->instances,
              (struct fmt_instance){.name = root->name,
                                    .line = root->line,
                                    .flags = FMT_INSTANCE_MENTION,
                                    .child = e->graph->root,
                                    .first_step = (uint32_t)e->steps.count,
                                    .color = FMT_NONE,
                                    .lod = FMT_NONE});
    struct fmt_scene scene = e->graph->scene;
    scene.title = scene.title == FMT_NONE ? root->name : emit_name(e, scene.title);
    scene.source = emit_name(e, e->graph->sources.items[0]);
    HEAP_PUSH(e->heap, &e->scene, scene);
    for (size_t i = 0; e->graph->sources.count > 1 && i < e->graph->sources.count; i++) {
        uint32_t name = i == 0 ? scene.source : emit_name(e, e->graph->sources.items[i]);
        HEAP_PUSH(e->heap, &e->sources, name);
    }
    if (e->graph->has_settings) {
        HEAP_PUSH(e->heap, &e->settings, e->graph->settings);
    }
}

/* False, with an error, once the sections could not be written as one file. */
static bool fits_in_file(struct emitter *e) {
    size_t size = sizeof(struct fmt_header) + e->texel_count * sizeof(struct fmt_texel) +
                  FMT_SECTION_KINDS * (sizeof(struct fmt_section) + FMT_ALIGNMENT);
#define X(name, field, type, flags) size += e->field.count * sizeof(type);
    FMT_SECTIONS(X)
#undef X
    if (size > LIMIT_FILE_BYTES) {
        diagnose(e->c, DIAG_LIMIT, span_of_file(e->source),
                 "the compiled scene would be larger than the limit of %d bytes", LIMIT_FILE_BYTES);
    }
    return size <= LIMIT_FILE_BYTES;
}

static uint32_t *none_for_each(struct heap *heap, size_t count) {
    return heap_filled(heap, count, sizeof(uint32_t), 0xFF);
}

/* Only if the lights' numbering would tell a material's wrongly. */
static void emit_spellings(struct emitter *e) {
    enum fmt_spelling usual = fmt_usual_spelling(e->nodes.items, e->nodes.count);
    for (size_t i = 0; i < e->graph->materials.count; i++) {
        const struct graph_material *material = &e->graph->materials.items[i];
        if (e->material_of[i] != FMT_NONE && material->has_specular_key &&
            material->spelling != usual) {
            while (e->spellings.count < e->materials.count) {
                HEAP_PUSH(e->heap, &e->spellings, (uint8_t)usual);
            }
            e->spellings.items[e->material_of[i]] = (uint8_t)material->spelling;
        }
    }
}

void emit_tables(struct compilation *c, const struct graph *graph, const struct source *source,
                 struct fmt_tables *tables) {
    struct emitter e = {.c = c, .heap = &c->heap, .graph = graph, .source = source};
    e.material_of = none_for_each(e.heap, graph->materials.count);
    e.mesh_of = none_for_each(e.heap, graph->geometries.count);
    e.texture_of = none_for_each(e.heap, graph->assets->textures.count);
    for (uint32_t i = 0; i <= graph->root; i++) {
        emit_node(&e, &graph->nodes.items[i]);
        if (!fits_in_file(&e)) {
            return;
        }
    }
    emit_root(&e);
    emit_spellings(&e);
    emit_programs(&e);
    if (fits_in_file(&e)) {
#define X(name, field, type, flags) \
    tables->field = e.field.items;  \
    tables->field##_count = (uint32_t)e.field.count;
        FMT_SECTIONS(X)
#undef X
        tables->texels = emit_texels(&e);
        tables->texels_count = (uint32_t)e.texel_count;
    }
}
