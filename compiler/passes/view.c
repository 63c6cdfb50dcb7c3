/* A scene is flat unless something that its root reaches needs, or can leave, the plane z = 0. */
#include "compiler/passes/passes.h"
#include "runtime/math/transform.h"

static const double FLATNESS = 1e-9;

/* A NaN, which stands for a value that depends on t, is not. */
static bool is_zero(double value) {
    return fabs(value) <= FLATNESS;
}

static bool stays_in_plane(const struct polygons *shape, const index_list *vertices) {
    for (size_t i = 0; i < vertices->count; i++) {
        if (!is_zero(shape->positions.items[vertices->items[i]].z)) {
            return false;
        }
    }
    return true;
}

static bool is_flat_shape(const struct ast *ast, uint32_t asset) {
    if (asset == AST_NONE) {
        return true;
    }
    const struct polygons *shape = &ast->polygons.items[asset];
    return stays_in_plane(shape, &shape->corners) && stays_in_plane(shape, &shape->lines) &&
           stays_in_plane(shape, &shape->points);
}

/* A half turn about an axis in the plane only mirrors it. */
static bool is_flat_turn(const double arguments[4]) {
    mat4 turn = mat4_identity();
    transform_step(&turn, FMT_STEP_ROTATE, arguments);
    return (arguments[1] == 0 && arguments[2] == 0) ||
           (is_zero(turn.row[2].x) && is_zero(turn.row[2].y));
}

static bool is_flat_clause(const struct ast *ast, const struct ast_clause *clause) {
    const union ast_value *values = ast_values(ast, clause);
    if (clause->key == KEY_TRANSLATE && clause->count == 3) {
        return is_zero(ast_constant(ast, values[2]));
    }
    if (clause->key == KEY_ROTATE && clause->count == 4) {
        return is_flat_turn((double[]){ast_constant(ast, values[0]), ast_constant(ast, values[1]),
                                       ast_constant(ast, values[2]), ast_constant(ast, values[3])});
    }
    return clause->key != KEY_XFORM || clause->count < 16 ||
           (is_zero(ast_constant(ast, values[8])) && is_zero(ast_constant(ast, values[9])) &&
            is_zero(ast_constant(ast, values[11])));
}

/* Where a definition first leaves the plane, or none. */
static uint32_t first_solid_offset(const struct ast *ast, const struct ast_definition *definition) {
    if (definition->kind != FMT_GROUP) {
        bool flat = definition->kind == FMT_MESH && definition->material == AST_NONE &&
                    is_flat_shape(ast, definition->asset) && is_flat_shape(ast, definition->morph);
        return flat ? AST_NONE : definition->name.at;
    }
    for (uint32_t i = definition->instances.first; i < ast_range_end(definition->instances); i++) {
        const struct ast_instance *instance = &ast->instances.items[i];
        for (uint32_t k = instance->clauses.first; k < ast_range_end(instance->clauses); k++) {
            if (!is_flat_clause(ast, &ast->clauses.items[k]) &&
                ast_child(ast, instance) != AST_NONE) {
                return ast->clauses.items[k].at;
            }
        }
    }
    return AST_NONE;
}

void choose_view(struct compilation *c) {
    struct ast *ast = &c->ast;
    enum compile_view view = c->options->view;
    uint32_t solid_at = AST_NONE;
    if (ast->language == LANGUAGE_CS4451) {
        ast->scene.flags = FMT_SCENE_LOOKAT | FMT_SCENE_PANEL;
        solid_at = ast->window_span.start;
    } else {
        for (size_t i = 0; i < ast->order.count; i++) {
            uint32_t at = first_solid_offset(ast, &ast->definitions.items[ast->order.items[i]]);
            solid_at = at < solid_at ? at : solid_at;
        }
    }
    if (view == COMPILE_VIEW_FLAT || (view == COMPILE_VIEW_GUESS && solid_at == AST_NONE)) {
        ast->scene.flags = (ast->scene.flags & FMT_SCENE_PANEL) | FMT_SCENE_FLAT;
    } else if (solid_at != AST_NONE) {
        ast->scene.solid_line = source_line(&c->scene, solid_at);
    }
}
