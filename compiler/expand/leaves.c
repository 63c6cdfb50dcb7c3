/* Shapes, lights, cameras and materials: their clauses become parameters, with defaults. */
#include "compiler/expand/expander.h"
#include "compiler/syntax/words.h"
#include "format/tables.h"

#include <string.h>

enum {
    MOST_PARAMETERS = FMT_CAMERA_PARAMETERS
};

_Static_assert((int)FMT_LIGHT_PARAMETERS <= MOST_PARAMETERS &&
                   (int)FMT_MATERIAL_PARAMETERS <= MOST_PARAMETERS,
               "every definition's parameters must fit");

/* What a definition's clauses say. Of two alike, the last counts. */
struct settings {
    union value parameters[MOST_PARAMETERS];
    struct span spans[MOST_PARAMETERS]; /* zero where the default stands */
    bool has_parameter;
    union value color[3];
    bool has_color;
    uint32_t material;           /* a definition, or none */
    struct clause field_of_view; /* of kind SYNTAX_NONE if there is none */
    struct clause fit;           /* likewise */
    graph_tuple extra;           /* a material's reflectance or a light's offset, or none */
    bool has_numbered_type;
    bool faulty; /* an error has cost it a clause */
};

static const struct leaf_kind {
    enum fmt_node_kind node;
    double defaults[MOST_PARAMETERS];
} leaf_kinds[] = {
    [SYNTAX_INCLUDE] = {FMT_MESH, {0}},
    [SYNTAX_POLYGON] = {FMT_MESH, {0}},
    [SYNTAX_MESH] = {FMT_MESH, {0}},
    [SYNTAX_CUBE] = {FMT_CUBE, {0}},
    [SYNTAX_SPHERE] = {FMT_SPHERE, {1}},
    [SYNTAX_LIGHT] = {FMT_LIGHT, {FMT_LIGHT_AMBIENT, [FMT_LIGHT_DEAD_DISTANCE] = 0.1}},
    [SYNTAX_AMBIENT_LIGHT] = {FMT_LIGHT, {FMT_LIGHT_AMBIENT, [FMT_LIGHT_DEAD_DISTANCE] = 0.1}},
    [SYNTAX_POINT_LIGHT] = {FMT_LIGHT, {FMT_LIGHT_POINT, [FMT_LIGHT_DEAD_DISTANCE] = 0.1}},
    [SYNTAX_CAMERA] = {FMT_CAMERA, {1, -0.33, 0.33, -0.33, 0.33, 1, 0}},
    [SYNTAX_MATERIAL] = {FMT_NODE_KINDS, {0}},
};

/* ---- Clauses ---- */

static size_t parameter_of(enum syntax_kind clause) {
    if (clause >= SYNTAX_CAMERA_KEY) {
        return clause - (syntax_is_material_key(clause) ? SYNTAX_MATERIAL_KEY : SYNTAX_CAMERA_KEY);
    }
    return clause >= SYNTAX_FALLOFF ? FMT_LIGHT_FALLOFF + (size_t)(clause - SYNTAX_FALLOFF) : 0;
}

static void set_values(struct expander *e, const struct syntax *node, enum syntax_kind owner,
                       struct settings *settings) {
    struct clause clause;
    if (!clause_evaluate(e, node, &clause)) {
        settings->faulty = true;
        return;
    }
    check_clause(e, &clause, owner);
    if (clause.kind == SYNTAX_COLOR) {
        memcpy(settings->color, clause.values, sizeof settings->color);
        settings->has_color = true;
    } else if (clause.kind == SYNTAX_FIELD_OF_VIEW) {
        settings->field_of_view = clause;
    } else if (clause.kind == SYNTAX_FIT) {
        settings->fit = clause;
    } else if (clause.kind == SYNTAX_REFLECTANCE || clause.kind == SYNTAX_OFFSET) {
        settings->extra = add_tuple(e, clause.values, 1);
    } else if (clause.kind != SYNTAX_MATERIALS) {
        settings->parameters[parameter_of(clause.kind)] = clause.values[0];
        settings->spans[parameter_of(clause.kind)] = clause.span;
        settings->has_parameter = true;
        settings->has_numbered_type |= clause.kind == SYNTAX_TYPE;
    }
}

static struct settings read_settings(struct expander *e, const struct definition *definition) {
    enum syntax_kind kind = definition->node.kind;
    struct settings settings = {.material = FMT_NONE, .extra = FMT_NONE};
    memcpy(settings.parameters, leaf_kinds[kind].defaults, sizeof settings.parameters);
    if (kind == SYNTAX_SPHERE && definition->module->tree.language == LANGUAGE_CS4451) {
        settings.parameters[0] = value_of_number(0.5);
    }
    for (struct syntax clause = syntax_children(&definition->node); syntax_next(&clause);) {
        struct syntax first = syntax_has_children(&clause) ? syntax_first(&clause) : clause;
        if (clause.kind == SYNTAX_USE_MATERIAL) {
            settings.material = module_binding(definition->module, &first);
        } else if (clause.kind == SYNTAX_TYPE && first.kind == SYNTAX_WORD) {
            settings.parameters[FMT_LIGHT_TYPE] =
                value_of_number(word_light_type(first.span, NULL));
            settings.has_numbered_type = false;
        } else if (clause.kind >= SYNTAX_MORPH) {
            set_values(e, &clause, kind, &settings);
        }
        settings.faulty |= clause.kind == SYNTAX_ERROR;
    }
    return settings;
}

static graph_tuple add_color(struct expander *e, const struct settings *settings) {
    return settings->has_color ? add_tuple(e, settings->color, COUNT_OF(settings->color))
                               : FMT_NONE;
}

/* ---- Records ---- */

/* A name in an imported file has the import's before it, and that file's root has the import's
 * alone. */
static uint32_t add_definition_name(struct expander *e, uint32_t number) {
    const struct definition *definition = definition_of(e, number);
    const char *prefix = definition->module->prefix;
    bool is_imported_root = *prefix != '\0' && definition->module->root == number;
    uint32_t start =
        add_text(e, prefix, definition->is_inline ? 0 : strlen(prefix) - is_imported_root);
    if (definition->is_inline && !definition->has_id) {
        add_keyword(e, definition->name);
    } else if (!is_imported_root) {
        add_text(e, span_text(definition->name), span_size(definition->name));
    }
    if (definition->namesakes > 0) {
        char *suffix = heap_format(&e->c->heap, "~%u", definition->namesakes + 1);
        add_text(e, suffix, strlen(suffix));
        heap_free(suffix);
    }
    HEAP_PUSH(&e->c->heap, &e->graph->names, '\0');
    return start;
}

static uint32_t add_material(struct expander *e, uint32_t number) {
    const struct definition *definition = definition_of(e, number);
    struct settings settings = read_settings(e, definition);
    if (!settings.has_parameter) {
        settings.parameters[FMT_MATERIAL_AMBIENT] = value_of_number(1);
        settings.parameters[FMT_MATERIAL_DIFFUSE] = value_of_number(1);
    }
    struct graph_material material = {.name = add_definition_name(e, number),
                                      .line = line_cursor_move(&e->lines, definition->name),
                                      .texture = definition->asset,
                                      .extension = FMT_PLAIN_MATERIAL};
    struct span key = settings.spans[FMT_MATERIAL_SPECULAR];
    material.has_specular_key = key.source != NULL;
    if (material.has_specular_key && syntax_is_stanford_key(key)) {
        material.spelling = FMT_SPELLING_MS;
    }
    material.extension.reflectance = settings.extra;
    material.color = add_color(e, &settings);
    material.parameters = add_tuple(e, settings.parameters, FMT_MATERIAL_PARAMETERS);
    HEAP_PUSH(&e->c->heap, &e->graph->materials, material);
    return (uint32_t)e->graph->materials.count - 1;
}

struct graph_node begin_node(struct expander *e, uint32_t definition, enum fmt_node_kind kind) {
    return (struct graph_node){.kind = (uint8_t)kind,
                               .name = add_definition_name(e, definition),
                               .source = definition_of(e, definition)->module->file,
                               .line =
                                   line_cursor_move(&e->lines, definition_of(e, definition)->name),
                               .first = FMT_NONE,
                               .parameters = FMT_NONE,
                               .color = FMT_NONE,
                               .material = FMT_NONE,
                               .transformation = FMT_NONE,
                               .offset = FMT_NONE};
}

uint32_t add_node(struct expander *e, struct graph_node node, double size) {
    HEAP_PUSH(&e->c->heap, &e->graph->nodes, node);
    HEAP_PUSH(&e->c->heap, &e->sizes, size);
    return (uint32_t)e->graph->nodes.count - 1;
}

/* CS4451 has no light brighter than white. */
static void set_light_color(const struct definition *light, struct settings *settings) {
    for (size_t i = 0; settings->has_color && i < 3; i++) {
        union value part = settings->color[i];
        settings->parameters[FMT_LIGHT_RED + i] =
            light->node.kind == SYNTAX_LIGHT ? part : value_of_number(clamp_to(part.number, 0, 1));
    }
}

double measure_leaf(struct expander *e, const struct definition *leaf,
                    const struct graph_node *node) {
    const struct shape *shape =
        leaf->asset == FMT_NONE ? NULL : &e->graph->assets->shapes.items[leaf->asset];
    if (node->kind != FMT_MESH || node->material != FMT_NONE ||
        (shape != NULL && !shape->is_flat)) {
        view_note_solid(e, leaf->name);
    }
    return shape == NULL ? 0 : shape->size;
}

static void finish_camera(struct expander *e, struct settings *settings) {
    const struct clause *fov = &settings->field_of_view;
    for (int side = FMT_CAMERA_LEFT; fov->kind != SYNTAX_NONE && side <= FMT_CAMERA_TOP; side++) {
        if (settings->spans[side].source != NULL) {
            diagnose(e->c, DIAG_BAD_CAMERA, fov->span,
                     "fov stands in place of l, r, b and t; give one or the other");
            diagnose_note(e->c, settings->spans[side], "the rectangle is set here");
            return;
        }
    }
    if (fov->kind != SYNTAX_NONE &&
        graph_constant(e->graph, settings->parameters[FMT_CAMERA_NEAR]) == 0) {
        diagnose(e->c, DIAG_BAD_CAMERA, settings->spans[FMT_CAMERA_NEAR],
                 "with fov, a camera's n cannot be 0");
    } else if (fov->kind == SYNTAX_NONE || lower_field_of_view(e, fov, settings->parameters)) {
        for (int side = FMT_CAMERA_LEFT; fov->kind != SYNTAX_NONE && side <= FMT_CAMERA_TOP;
             side++) {
            settings->spans[side] = fov->span;
        }
        check_camera(e, settings->parameters, settings->spans);
    }
}

/* NOLINTBEGIN(misc-no-recursion): a material has no material */

uint32_t expand_material(struct expander *e, uint32_t definition) {
    struct use use = form_enter(e, definition, NULL);
    uint32_t record = expand_leaf(e, &use);
    form_leave(e, &use);
    return record;
}

static uint32_t add_leaf(struct expander *e, uint32_t definition) {
    const struct definition *leaf = definition_of(e, definition);
    struct settings settings = read_settings(e, leaf);
    struct graph_node node = begin_node(e, definition, leaf_kinds[leaf->node.kind].node);
    if (node.kind == FMT_LIGHT) {
        set_light_color(leaf, &settings);
        node.offset = settings.extra;
        node.numbering = (uint8_t)(settings.has_numbered_type ? leaf->module->light_numbering : 0);
    } else if (node.kind == FMT_CAMERA && !settings.faulty) {
        finish_camera(e, &settings);
    }
    if (node.kind != FMT_CUBE && (node.kind != FMT_MESH || settings.has_parameter)) {
        node.parameters = add_tuple(e, settings.parameters, fmt_node_parameters[node.kind]);
    }
    node.first = leaf->asset;
    node.color = leaf->node.kind == SYNTAX_LIGHT ? FMT_NONE : add_color(e, &settings);
    node.material =
        settings.material == FMT_NONE ? FMT_NONE : expand_material(e, settings.material);
    if (leaf->node.kind == SYNTAX_INCLUDE) {
        return expand_model(e, leaf, node, settings.fit.kind == SYNTAX_NONE ? NULL : &settings.fit);
    }
    return add_node(e, node, measure_leaf(e, leaf, &node));
}

uint32_t expand_leaf(struct expander *e, const struct use *use) {
    uint32_t record = form_find(e, use);
    if (record == FMT_NONE) {
        const struct use *outer = e->leaf;
        enum syntax_kind kind = definition_of(e, use->definition)->node.kind;
        form_begin(e, use);
        e->leaf = use;
        e->leaf_frames = e->frames.count;
        record = (kind == SYNTAX_MATERIAL           ? add_material
                  : syntax_is_generated_shape(kind) ? expand_shape
                                                    : add_leaf)(e, use->definition);
        e->leaf = outer;
        form_remember(e, use, record);
    }
    return record;
}

/* NOLINTEND(misc-no-recursion) */
