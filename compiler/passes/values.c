/* A value that depends on t reads as NaN here, which fails every comparison and so passes. */
#include "compiler/passes/passes.h"
#include "compiler/syntax/words.h"

#include <inttypes.h>

static void check_color(struct compilation *c, struct span span, const double *rgb,
                        bool may_exceed) {
    for (int i = 0; i < 3; i++) {
        if (rgb[i] < 0 || (rgb[i] > 1 && !may_exceed)) {
            diagnose(c, DIAG_COLOR_RANGE, span,
                     may_exceed ? "this light's colour is negative" : WORD_COLOR_RANGE);
            if (rgb[0] > 2 || rgb[1] > 2 || rgb[2] > 2) {
                diagnose_hint(c, "for a colour in 0..255, divide each part by 255");
            }
            return;
        }
    }
}

static void check_axis(struct compilation *c, struct span span, const double *axis) {
    if (axis[0] == 0 && axis[1] == 0 && axis[2] == 0) {
        diagnose(c, DIAG_ZERO_AXIS, span, "cannot rotate about the axis 0 0 0");
        diagnose_hint(c, "the form is %s",
                      c->ast.language == LANGUAGE_SCD ? "(R angle x y z)" : "rotate x y z angle");
    }
}

/* In three dimensions, one zero only flattens a shape. */
static void check_scale(struct compilation *c, struct span span, const double *factors,
                        size_t count) {
    bool is_flat = c->ast.scene.flags & FMT_SCENE_FLAT;
    int zeros = (factors[0] == 0) + (factors[1] == 0) + (count == 3 && !is_flat && factors[2] == 0);
    if (zeros > (is_flat ? 0 : 1)) {
        diagnose(c, DIAG_ZERO_SCALE, span, "this scales the shape to nothing");
    }
}

static void check_radius(struct compilation *c, struct span span, double radius) {
    if (radius == 0) {
        diagnose(c, DIAG_ZERO_SCALE, span, "a sphere of radius 0 is nothing");
    } else if (radius < 0) {
        diagnose(c, DIAG_NEGATIVE_RADIUS, span, "the radius is negative, and is read as %g",
                 -radius);
    }
}

static void check_clause(struct compilation *c, const struct ast_clause *clause,
                         bool is_scd_light) {
    struct span span = ast_clause_span(clause);
    double numbers[4] = {0};
    bool takes_word =
        clause->key == KEY_FILE || clause->key == KEY_MORPH || clause->key == KEY_MATERIAL;
    for (size_t i = 0; !takes_word && i < clause->count && i < COUNT_OF(numbers); i++) {
        numbers[i] = ast_constant(&c->ast, ast_values(&c->ast, clause)[i]);
    }
    double first = numbers[0];
    if (clause->key == KEY_COLOR) {
        check_color(c, span, numbers, is_scd_light);
    } else if (clause->key == KEY_SCALE || clause->key == KEY_TRANSFORMATION + FMT_SCALE) {
        check_scale(c, span, numbers, clause->count);
    } else if (clause->key == KEY_ROTATE && clause->count == 4) {
        check_axis(c, span, numbers + 1);
    } else if (clause->key == KEY_TRANSFORMATION + FMT_ROTATE) {
        check_axis(c, span, numbers);
    } else if (clause->key == KEY_RADIUS) {
        check_radius(c, span, first);
    } else if (clause->key == KEY_LOD && (first < 0 || first > 3)) {
        diagnose(c, DIAG_LOD_RANGE, span, "lod %g is outside 0..3, and is read as %d", first,
                 first < 0 ? 0 : 3);
    } else if (clause->key == KEY_TYPE && (first <= -1 || first >= FMT_LIGHT_TYPES)) {
        diagnose(c, DIAG_BAD_LIGHT_TYPE, span,
                 "there is no light type %g; write 0 to 3, or ambient, directional, point or spot",
                 first);
    }
}

static void check_clauses(struct compilation *c, struct ast_range clauses, bool is_scd_light) {
    for (uint32_t i = clauses.first; i < ast_range_end(clauses); i++) {
        check_clause(c, &c->ast.clauses.items[i], is_scd_light);
    }
}

/* The clause for one of two parameters that are at fault together. */
static struct span either_span(const struct ast *ast, const struct ast_definition *camera,
                               int first, int second) {
    const struct ast_clause *clause = ast_find(ast, camera->clauses, KEY_CAMERA + second);
    return ast_clause_span(clause != NULL ? clause
                                          : ast_find(ast, camera->clauses, KEY_CAMERA + first));
}

static void check_camera(struct compilation *c, const struct ast_definition *camera) {
    const struct ast *ast = &c->ast;
    union ast_value values[FMT_CAMERA_PARAMETERS];
    double numbers[FMT_CAMERA_PARAMETERS];
    ast_camera(ast, camera, values);
    for (int i = 0; i < FMT_CAMERA_PARAMETERS; i++) {
        numbers[i] = ast_constant(ast, values[i]);
    }
    if (numbers[FMT_CAMERA_LEFT] == numbers[FMT_CAMERA_RIGHT]) {
        diagnose(c, DIAG_BAD_CAMERA, either_span(ast, camera, FMT_CAMERA_LEFT, FMT_CAMERA_RIGHT),
                 "l and r are equal, so the view has no width");
    }
    if (numbers[FMT_CAMERA_BOTTOM] == numbers[FMT_CAMERA_TOP]) {
        diagnose(c, DIAG_BAD_CAMERA, either_span(ast, camera, FMT_CAMERA_BOTTOM, FMT_CAMERA_TOP),
                 "b and t are equal, so the view has no height");
    }
    double near = fabs(numbers[FMT_CAMERA_NEAR]);
    double far = fabs(numbers[FMT_CAMERA_FAR]);
    if (near == 0 && fabs(numbers[FMT_CAMERA_PERSPECTIVE]) > 0) {
        diagnose(c, DIAG_BAD_CAMERA, either_span(ast, camera, FMT_CAMERA_NEAR, FMT_CAMERA_NEAR),
                 "a perspective camera's n cannot be 0");
    } else if (near >= far && ast_find(ast, camera->clauses, KEY_CAMERA + FMT_CAMERA_FAR) != NULL) {
        diagnose(c, DIAG_BAD_CAMERA, either_span(ast, camera, FMT_CAMERA_NEAR, FMT_CAMERA_FAR),
                 "near (%g) must be less than far (%g)", near, far);
    }
}

void check_values(struct compilation *c) {
    const struct ast *ast = &c->ast;
    for (size_t i = 0; i < ast->instances.count; i++) {
        check_clauses(c, ast->instances.items[i].clauses, false);
    }
    for (size_t i = 0; i < ast->definitions.count; i++) {
        const struct ast_definition *definition = &ast->definitions.items[i];
        check_clauses(c, definition->clauses,
                      definition->kind == FMT_LIGHT && ast->language == LANGUAGE_SCD);
        if (definition->kind == FMT_CAMERA && !definition->faulty) {
            check_camera(c, definition);
        }
    }
}

static bool is_zero_at(const struct ast *ast, union ast_value value, int64_t t) {
    return (ast_is_expression(value)
                ? ast_evaluate(ast, &ast->expressions.items[value.index], (double)t)
                : value.number) == 0;
}

static void check_moving_axis(struct compilation *c, const struct ast_clause *clause) {
    const struct ast *ast = &c->ast;
    const union ast_value *axis = ast_values(ast, clause) + 1;
    bool moves =
        isnan(ast_constant(ast, axis[0]) + ast_constant(ast, axis[1]) + ast_constant(ast, axis[2]));
    for (int64_t frame = 0; moves && frame < c->options->frame_count; frame++) {
        int64_t t = c->options->first_frame + frame;
        if (is_zero_at(ast, axis[0], t) && is_zero_at(ast, axis[1], t) &&
            is_zero_at(ast, axis[2], t)) {
            diagnose(c, DIAG_NOT_FINITE_AT, ast_clause_span(clause),
                     "this rotation is undefined at t = %" PRId64 ", where its axis is 0 0 0", t);
            return;
        }
    }
}

void check_frames(struct compilation *c) {
    const struct ast *ast = &c->ast;
    for (size_t i = 0; c->options->frame_count > 0 && i < ast->clauses.count; i++) {
        if (ast->clauses.items[i].key == KEY_ROTATE && ast->clauses.items[i].count == 4) {
            check_moving_axis(c, &ast->clauses.items[i]);
        }
    }
    for (size_t i = 0; i < ast->expressions.count; i++) {
        const struct ast_expression *expression = &ast->expressions.items[i];
        for (int64_t frame = 0; frame < c->options->frame_count; frame++) {
            int64_t t = c->options->first_frame + frame;
            double value = ast_evaluate(ast, expression, (double)t);
            if (!isfinite(value)) {
                diagnose(c, DIAG_NOT_FINITE_AT, expression->span, "%s is %s at t = %" PRId64,
                         QUOTE(c, expression->span), isnan(value) ? "undefined" : "infinite", t);
                break;
            }
        }
    }
}
