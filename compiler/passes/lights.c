#include "compiler/passes/passes.h"
#include "format/limits.h"

/* Stanford's 0 is ambient, and the format's other types follow in the same order. */
enum {
    STANFORD_NUMBERING = FMT_LIGHT_AMBIENT
};

static void warn_of_numbers(struct compilation *c) {
    const struct ast *ast = &c->ast;
    for (size_t i = 0; i < ast->definitions.count; i++) {
        const struct ast_definition *light = &ast->definitions.items[i];
        if (light->numbered) {
            diagnose(
                c, DIAG_LIGHT_NUMBERING, ast_clause_span(ast_find(ast, light->clauses, KEY_TYPE)),
                "light types 0 to 3 are read as Berkeley's: directional, point, spot, ambient");
            diagnose_hint(c,
                          "the materials use %s spellings, so write the type by name, as in (type "
                          "point), or pass --light-numbers=berkeley or stanford",
                          ast->has_berkeley_keys ? "both the k and the m"
                                                 : "neither the k nor the m");
            return;
        }
    }
}

void choose_light_numbers(struct compilation *c) {
    struct ast *ast = &c->ast;
    enum light_numbers numbers = c->options->light_numbers;
    if (numbers == LIGHT_NUMBERS_GUESS && ast->has_berkeley_keys == ast->has_stanford_keys) {
        warn_of_numbers(c);
    } else if (numbers == LIGHT_NUMBERS_GUESS ? ast->has_stanford_keys
                                              : numbers == LIGHT_NUMBERS_STANFORD) {
        ast->light_numbering = STANFORD_NUMBERING;
    }
}

/* Counts of copies overflow any integer, and need not be exact when they do. */
static double copies_in(const struct ast *ast, const struct ast_definition *group,
                        const double *copies) {
    double sum = 0;
    for (uint32_t i = group->instances.first; i < ast_range_end(group->instances); i++) {
        const struct ast_instance *instance = &ast->instances.items[i];
        uint32_t child = ast_child(ast, instance);
        if (child != AST_NONE && copies[child] > 0 &&
            ast_constant(ast, ast_setting(ast, instance->clauses, KEY_LOD, 3)) >= 1) {
            sum += copies[child];
        }
    }
    return sum;
}

/* A light under an animated lod may be off, so it is left for the player to count. */
void count_lights(struct compilation *c) {
    const struct ast *ast = &c->ast;
    double *copies = heap_filled(&c->heap, ast->definitions.count, sizeof *copies, 0);
    for (size_t i = 0; i < ast->order.count; i++) {
        const struct ast_definition *definition = &ast->definitions.items[ast->order.items[i]];
        copies[ast->order.items[i]] =
            definition->kind == FMT_LIGHT ? 1 : copies_in(ast, definition, copies);
    }
    if (ast->root != AST_NONE && copies[ast->root] > LIMIT_LIGHTS) {
        diagnose(c, DIAG_LIMIT, ast_reference_span(ast, ast->definitions.items[ast->root].name),
                 "'%s' holds %g lights, counting each copy; the limit is %d",
                 ast_definition_name(ast, ast->root), copies[ast->root], LIMIT_LIGHTS);
    }
    heap_free(copies);
}
