/* Makes the leaf for an Include: a mesh node where that will do, and otherwise a compound. */
#include "compiler/expand/shape_keys.h"

#include <string.h>

enum {
    AFFINE_ENTRIES = 12
};

/* ---- A model's records, which all its leaves share ---- */

enum run {
    GEOMETRIES,
    COLORLESS_GEOMETRIES,
    MATERIALS
};

static const struct mesh *without_colors(struct expander *e, const struct mesh *mesh) {
    struct mesh *view = heap_resize(&e->c->heap, NULL, 1, sizeof *view);
    *view = *mesh;
    view->colors.count = view->alphas.count = 0;
    return view;
}

static bool has_vertex_colors(const struct model *model) {
    bool found = false;
    for (size_t i = 0; i < model->meshes.count; i++) {
        found |= model->meshes.items[i].colors.count + model->meshes.items[i].alphas.count > 0;
    }
    return found;
}

static uint32_t add_geometries(struct expander *e, const struct model *model, enum run run) {
    uint32_t first = (uint32_t)e->graph->geometries.count;
    for (size_t i = 0; i < model->meshes.count; i++) {
        const struct mesh *mesh = &model->meshes.items[i];
        graph_add_geometry(&e->c->heap, e->graph,
                           graph_geometry_of(run == GEOMETRIES ? mesh : without_colors(e, mesh)));
    }
    return first;
}

static graph_tuple add_numbers(struct expander *e, const double *numbers, size_t count) {
    union value values[FMT_MAX_TUPLE];
    memcpy(values, numbers, count * sizeof *values);
    return add_common_tuple(e, values, count);
}

/* They take their name and their line from the first leaf to use them. */
static uint32_t add_materials(struct expander *e, const struct model *model,
                              const struct graph_node *leaf) {
    uint32_t first = (uint32_t)e->graph->materials.count;
    for (size_t i = 0; i < model->materials.count; i++) {
        const struct model_material *own = &model->materials.items[i];
        struct graph_material material = {.name = leaf->name,
                                          .line = leaf->line,
                                          .texture = own->texture,
                                          .extension = own->extension};
        material.color = own->has_color ? add_numbers(e, own->color, 3) : FMT_NONE;
        material.parameters = add_numbers(e, own->parameters, FMT_MATERIAL_PARAMETERS);
        if (own->parameters[FMT_MATERIAL_SPECULAR] != 0) { /* a highlight is no mirror */
            material.extension.reflectance = add_numbers(e, &(double){0}, 1);
        }
        HEAP_PUSH(&e->c->heap, &e->graph->materials, material);
    }
    return first;
}

static const struct shape *shape_of(const struct expander *e, const struct graph_node *leaf) {
    return &e->graph->assets->shapes.items[leaf->first];
}

/* Where a run of the records of a leaf's model starts in the graph. */
static uint32_t first_of(struct expander *e, const struct graph_node *leaf, enum run run) {
    const union value key_values[] = {{.bits = run}};
    struct memo_key key = {leaf->first, .arguments = key_values, .count = 1};
    const struct memo_result *found = memo_find(&e->models, key);
    if (found != NULL) {
        return found->record;
    }
    const struct model *model = shape_of(e, leaf)->model;
    uint32_t first =
        run == MATERIALS ? add_materials(e, model, leaf) : add_geometries(e, model, run);
    memo_add(&e->c->heap, &e->models, key, (struct memo_result){.record = first});
    return first;
}

/* What a leaf's parts are made of. A material that the leaf gives replaces all the model's. */
struct records {
    uint32_t first_geometry;
    uint32_t first_material;
    uint32_t given_material; /* or none */
};

static struct records records_of(struct expander *e, const struct graph_node *leaf) {
    if (leaf->material == FMT_NONE) {
        uint32_t first_geometry = first_of(e, leaf, GEOMETRIES);
        return (struct records){first_geometry, first_of(e, leaf, MATERIALS), FMT_NONE};
    }
    enum run run = has_vertex_colors(shape_of(e, leaf)->model) ? COLORLESS_GEOMETRIES : GEOMETRIES;
    return (struct records){first_of(e, leaf, run), FMT_NONE, leaf->material};
}

static struct placed_part place(const struct records *records, const struct model_part *part) {
    bool has_own = records->given_material == FMT_NONE && part->material != FMT_NONE;
    return (struct placed_part){.geometry = records->first_geometry + part->mesh,
                                .material = has_own ? records->first_material + part->material
                                                    : records->given_material};
}

/* ---- Fitting ---- */

struct fit {
    vec3 middle;
    union value scale;
    struct span span;
    struct code_origin origin;
};

/* A model that is one point is only moved. */
static struct fit fit_of(struct expander *e, const struct shape *shape, const struct clause *size) {
    struct fit fit = {extent_middle(shape->extent), value_of_number(1), size->span,
                      origin_of(e, size->span)};
    double side = extent_longest_side(shape->extent);
    if (side > 0) {
        const union value quotient[] = {graph_fold(e->graph, size->values[0]),
                                        value_of_number(side)};
        fit.scale = code_operate(&e->code, FMT_OP_DIV, quotient, fit.origin);
    }
    return fit;
}

static bool is_identity(const mat4 *matrix) {
    mat4 identity = mat4_identity();
    return model_same_matrix(matrix, &identity);
}

/* Adds a part that is placed by `matrix`, and then fitted. */
static void add_part(struct expander *e, struct compound *compound, struct placed_part part,
                     const mat4 *matrix, const struct fit *fit) {
    mat4 centring = mat4_translation(vec3_scale(fit->middle, -1));
    mat4 centred = mat4_mul(&centring, matrix);
    union value entries[AFFINE_ENTRIES];
    memcpy(entries, &centred, sizeof entries);
    e->not_finite_value = FMT_NONE;
    bool scales = fit->scale.number != 1;
    for (size_t i = 0; scales && i < AFFINE_ENTRIES; i++) {
        if (entries[i].number != 0) {
            const union value factors[] = {fit->scale, entries[i]};
            entries[i] = code_operate(&e->code, FMT_OP_MUL, factors, fit->origin);
            entries[i] = check_value(e, entries[i], fit->span) ? entries[i] : value_of_number(0);
        }
    }
    part.matrix = scales || !is_identity(&centred) ? entries : NULL;
    compound_add(e, compound, part);
}

/* ---- Leaves ---- */

static void add_model_parts(struct expander *e, const struct graph_node *leaf,
                            struct compound *compound, const union value *weight,
                            const struct fit *fit, struct span span) {
    const struct model *model = shape_of(e, leaf)->model;
    struct records records = records_of(e, leaf);
    for (size_t i = 0; i < model->parts.count && budget_spend(e, i > 0, span); i++) {
        struct placed_part part = place(&records, &model->parts.items[i]);
        part.weight = weight;
        add_part(e, compound, part, &model->parts.items[i].matrix, fit);
    }
}

static uint32_t add_compound(struct expander *e, struct graph_node leaf, const struct fit *fit,
                             double size, struct span span) {
    bool morphs = leaf.parameters != FMT_NONE;
    union value weight = morphs ? *graph_values(e->graph, leaf.parameters) : value_of_number(0);
    struct compound compound = compound_begin(leaf);
    if (shape_of(e, &leaf)->model != NULL) {
        add_model_parts(e, &leaf, &compound, morphs ? &weight : NULL, fit, span);
    } else {
        struct placed_part part = {leaf.first, leaf.material, .weight = morphs ? &weight : NULL};
        mat4 identity = mat4_identity();
        add_part(e, &compound, part, &identity, fit);
    }
    return compound_end(e, &compound, size);
}

/* Makes the leaf draw its model's one part, if that is all there is to it. */
static bool stands_for_part(struct expander *e, struct graph_node *leaf) {
    const struct model *model = shape_of(e, leaf)->model;
    if (model->parts.count != 1 || !is_identity(&model->parts.items[0].matrix)) {
        return false;
    }
    struct records records = records_of(e, leaf);
    struct placed_part part = place(&records, &model->parts.items[0]);
    leaf->first = part.geometry;
    leaf->material = part.material;
    return true;
}

/* As measure_leaf. Centring brings a model that lies across z into the plane. */
static double measure_fitted(struct expander *e, const struct definition *include,
                             const struct graph_node *leaf, const struct clause *fit) {
    const struct shape *shape = shape_of(e, leaf);
    double depth = max_of(shape->extent.high.z - shape->extent.low.z, 0);
    if (leaf->material != FMT_NONE || !is_negligible(depth, shape->size)) {
        view_note_solid(e, include->name);
    }
    return isnan(fit->constants[0]) ? 1 : fit->constants[0];
}

static uint32_t add_fitted(struct expander *e, const struct definition *include,
                           struct graph_node node, const struct clause *size) {
    static const char fault[] = "the size to fit is not above 0";
    size_t first_requirement = e->graph->requirements.count;
    if (size->constants[0] <= 0) {
        diagnose(e->c, DIAG_BAD_SHAPE, size->span, fault);
    } else if (isnan(size->constants[0])) {
        require_not_negative(e, size->values[0], size->span, fault);
    }
    struct fit fit = fit_of(e, shape_of(e, &node), size);
    uint32_t record =
        add_compound(e, node, &fit, measure_fitted(e, include, &node, size), include->name);
    for (size_t i = first_requirement; i < e->graph->requirements.count; i++) {
        e->graph->requirements.items[i].node = record;
    }
    return record;
}

uint32_t expand_model(struct expander *e, const struct definition *include, struct graph_node node,
                      const struct clause *fit) {
    if (fit != NULL && node.first != FMT_NONE) {
        return add_fitted(e, include, node, fit);
    }
    double size = measure_leaf(e, include, &node);
    if (node.first == FMT_NONE || shape_of(e, &node)->model == NULL || stands_for_part(e, &node)) {
        return add_node(e, node, size);
    }
    return add_compound(e, node, &(struct fit){.scale = value_of_number(1)}, size, include->name);
}
