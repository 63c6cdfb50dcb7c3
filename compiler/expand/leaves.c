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
    uint32_t material; /* a definition, or none */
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

static void set_named_type(struct compilation *c, struct span word, struct settings *settings) {
    static const char *const names[FMT_LIGHT_TYPES] = {"directional", "point", "spot", "ambient"};
    struct suggestion suggestion = word_suggestion(word);
    for (int type = 0; type < FMT_LIGHT_TYPES; type++) {
        if (span_spells(word, names[type])) {
            settings->parameters[FMT_LIGHT_TYPE] = value_of_number(type);
            settings->has_numbered_type = false;
            return;
        }
        suggestion_offer(&suggestion, names[type]);
    }
    diagnose(c, DIAG_BAD_LIGHT_TYPE, word,
             "'%s' is no type of light; write ambient, directional, point or spot", QUOTE(word));
    diagnose_suggestion(c, &suggestion);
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
    } else {
        settings->parameters[parameter_of(clause.kind)] = clause.values[0];
        settings->spans[parameter_of(clause.kind)] = clause.span;
        settings->has_parameter = true;
        settings->has_numbered_type |= clause.kind == SYNTAX_TYPE;
    }
}

static struct settings read_settings(struct expander *e, const struct definition *definition) {
    enum syntax_kind kind = definition->node.kind;
    struct settings settings = {.material = FMT_NONE};
    memcpy(settings.parameters, leaf_kinds[kind].defaults, sizeof settings.parameters);
    if (kind == SYNTAX_SPHERE && definition->module->tree->language == LANGUAGE_CS4451) {
        settings.parameters[0] = value_of_number(0.5);
    }
    for (struct syntax clause = syntax_first(&definition->node); syntax_next(&clause);) {
        struct syntax first = syntax_first(&clause);
        if (clause.kind == SYNTAX_USE_MATERIAL) {
            settings.material = module_binding(definition->module, &first);
        } else if (clause.kind == SYNTAX_TYPE && first.kind == SYNTAX_WORD) {
            set_named_type(e->c, first.span, &settings);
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

uint32_t expand_material(struct expander *e, uint32_t definition) {
    if (e->record_of[definition] != FMT_NONE) {
        return e->record_of[definition];
    }
    const struct definition *written = &e->program->definitions.items[definition];
    struct settings settings = read_settings(e, written);
    if (!settings.has_parameter) {
        settings.parameters[FMT_MATERIAL_AMBIENT] = value_of_number(1);
        settings.parameters[FMT_MATERIAL_DIFFUSE] = value_of_number(1);
    }
    struct span name = definition_name(written);
    struct graph_material material = {.name = add_name(e, name),
                                      .line = line_cursor_move(&e->lines, name),
                                      .texture = written->asset};
    material.color = add_color(e, &settings);
    material.parameters = add_tuple(e, settings.parameters, FMT_MATERIAL_PARAMETERS);
    HEAP_PUSH(&e->c->heap, &e->graph->materials, material);
    return e->record_of[definition] = (uint32_t)e->graph->materials.count - 1;
}

struct graph_node begin_node(struct expander *e, const struct definition *definition,
                             enum fmt_node_kind kind) {
    struct span name = definition_name(definition);
    return (struct graph_node){.kind = (uint8_t)kind,
                               .name = add_name(e, name),
                               .line = line_cursor_move(&e->lines, name),
                               .first = FMT_NONE,
                               .parameters = FMT_NONE,
                               .color = FMT_NONE,
                               .material = FMT_NONE,
                               .transformation = FMT_NONE};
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

/* Notes a leaf that makes the scene 3D, and gives the leaf's size. */
static double measure_leaf(struct expander *e, const struct definition *leaf,
                           const struct graph_node *node) {
    const struct shape *shape =
        leaf->asset == FMT_NONE ? NULL : &e->graph->assets->shapes.items[leaf->asset];
    if (node->kind != FMT_MESH || node->material != FMT_NONE ||
        (shape != NULL && !shape->is_flat)) {
        view_note_solid(e, definition_name(leaf));
    }
    return shape == NULL ? 0 : shape->size;
}

uint32_t expand_leaf(struct expander *e, uint32_t definition) {
    if (e->record_of[definition] != FMT_NONE) {
        return e->record_of[definition];
    }
    const struct definition *leaf = &e->program->definitions.items[definition];
    struct settings settings = read_settings(e, leaf);
    struct graph_node node = begin_node(e, leaf, leaf_kinds[leaf->node.kind].node);
    if (node.kind == FMT_LIGHT) {
        set_light_color(leaf, &settings);
        node.numbering = (uint8_t)(settings.has_numbered_type ? leaf->module->light_numbering : 0);
    } else if (node.kind == FMT_CAMERA && !settings.faulty) {
        check_camera(e, settings.parameters, settings.spans);
    }
    if (node.kind != FMT_CUBE && (node.kind != FMT_MESH || settings.has_parameter)) {
        node.parameters = add_tuple(e, settings.parameters, fmt_node_parameters[node.kind]);
    }
    node.first = leaf->asset;
    node.color = leaf->node.kind == SYNTAX_LIGHT ? FMT_NONE : add_color(e, &settings);
    node.material =
        settings.material == FMT_NONE ? FMT_NONE : expand_material(e, settings.material);
    return e->record_of[definition] = add_node(e, node, measure_leaf(e, leaf, &node));
}
