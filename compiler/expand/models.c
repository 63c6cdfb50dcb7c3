/* Makes the leaf for an Include: a mesh node where that will do, and otherwise a compound. */
#include "compiler/expand/expander.h"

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
        add_geometry(e, graph_geometry_of(run == GEOMETRIES ? mesh : without_colors(e, mesh)));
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
    struct code_origin origin;
};

/* A model that is one point is only moved. */
static struct fit fit_of(struct expander *e, const struct shape *shape, const struct clause *size) {
    struct fit fit = {.scale = value_of_number(1)};
    if (size != NULL) {
        double side = extent_longest_side(shape->extent);
        fit.middle = extent_middle(shape->extent);
        fit.origin = origin_of(e, size->span);
        if (side > 0) {
            const union value quotient[] = {size->values[0], value_of_number(side)};
            fit.scale = code_operate(&e->code, FMT_OP_DIV, quotient, fit.origin);
        }
    }
    return fit;
}

static bool is_identity(const mat4 *matrix) {
    mat4 identity = mat4_identity();
    bool same = true;
    for (int i = 0; i < 3; i++) {
        vec4 off = vec4_add_scaled(matrix->row[i], -1, identity.row[i]);
        same &= off.x == 0 && off.y == 0 && off.z == 0 && off.w == 0;
    }
    return same;
}

/* Adds a part that is placed by `matrix`, and then fitted. */
static void add_part(struct expander *e, struct compound *compound, struct placed_part part,
                     const mat4 *matrix, const struct fit *fit) {
    mat4 centring = mat4_translation(vec3_scale(fit->middle, -1));
    mat4 centred = mat4_mul(&centring, matrix);
    union value entries[AFFINE_ENTRIES];
    memcpy(entries, &centred, sizeof entries);
    bool scales = fit->scale.number != 1;
    for (size_t i = 0; scales && i < AFFINE_ENTRIES; i++) {
        if (entries[i].number != 0) {
            const union value factors[] = {fit->scale, entries[i]};
            entries[i] = code_operate(&e->code, FMT_OP_MUL, factors, fit->origin);
        }
    }
    part.matrix = scales || !is_identity(&centred) ? entries : NULL;
    compound_add(e, compound, part);
}

/* ---- Leaves ---- */

static uint32_t add_polygons_leaf(struct expander *e, struct graph_node leaf, const struct fit *fit,
                                  double size) {
    union value weight = {0};
    struct placed_part part = {.geometry = leaf.first, .material = leaf.material};
    if (leaf.parameters != FMT_NONE) {
        weight = *graph_values(e->graph, leaf.parameters);
        part.weight = &weight;
    }
    mat4 identity = mat4_identity();
    struct compound compound = compound_begin(leaf);
    add_part(e, &compound, part, &identity, fit);
    return compound_end(e, &compound, size);
}

static uint32_t add_model_leaf(struct expander *e, struct graph_node leaf, const struct fit *fit,
                               double size, struct span span) {
    const struct model *model = shape_of(e, &leaf)->model;
    struct records records = records_of(e, &leaf);
    struct compound compound = compound_begin(leaf);
    for (size_t i = 0; i < model->parts.count && budget_spend(e, 1, span); i++) {
        const struct model_part *part = &model->parts.items[i];
        add_part(e, &compound, place(&records, part), &part->matrix, fit);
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

uint32_t expand_model(struct expander *e, const struct definition *include, struct graph_node node,
                      const struct clause *fit) {
    if (fit != NULL && fit->constants[0] <= 0) {
        diagnose(e->c, DIAG_BAD_SHAPE, fit->span, "the size to fit must be above 0, but is %g",
                 fit->constants[0]);
    }
    if (node.first == FMT_NONE) {
        return add_node(e, node, measure_leaf(e, include, &node));
    }
    const struct shape *shape = shape_of(e, &node);
    double size =
        fit == NULL ? measure_leaf(e, include, &node) : measure_fitted(e, include, &node, fit);
    if (fit == NULL && (shape->model == NULL || stands_for_part(e, &node))) {
        return add_node(e, node, size);
    }
    struct fit fitting = fit_of(e, shape, fit);
    return shape->model == NULL ? add_polygons_leaf(e, node, &fitting, size)
                                : add_model_leaf(e, node, &fitting, size, include->name);
}
