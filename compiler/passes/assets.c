#include "compiler/passes/faces.h"
#include "compiler/passes/files.h"
#include "compiler/passes/image.h"
#include "compiler/passes/passes.h"
#include "compiler/syntax/parse.h"

#include <string.h>

/* For each symbol that is a file's name: so a file is read, and its faults reported, once. */
struct loaded {
    bool tried[2]; /* as polygons, and as an image */
    uint32_t asset[2];
};

static uint32_t load_polygons(struct compilation *c, const struct ast_clause *clause,
                              struct source *file) {
    struct polygons polygons = {0};
    c->reading = file;
    c->included_at = ast_clause_span(clause);
    bool sound = parse_obj(c, &polygons);
    if (sound) {
        prepare_faces(c, &polygons, (struct span){0});
    }
    c->reading = &c->scene;
    if (!sound) {
        polygons_discard(&polygons);
        return AST_NONE;
    }
    if (polygons.corners.count + polygons.lines.count + polygons.points.count == 0) {
        diagnose(c, DIAG_EMPTY_MESH, c->included_at,
                 "%s has no faces, lines or points, so it draws nothing", QUOTE(c, c->included_at));
    }
    HEAP_PUSH(&c->heap, &c->ast.polygons, polygons);
    return (uint32_t)c->ast.polygons.count - 1;
}

static uint32_t load_image(struct compilation *c, const struct ast_clause *clause,
                           struct source *file) {
    struct ast_image image;
    if (!decode_image(c, file, ast_clause_span(clause), &image)) {
        return AST_NONE;
    }
    HEAP_PUSH(&c->heap, &c->ast.images, image);
    return (uint32_t)c->ast.images.count - 1;
}

static uint32_t load(struct compilation *c, struct loaded *files,
                     const struct ast_definition *definition, int key) {
    const struct ast_clause *clause = ast_find(&c->ast, definition->clauses, key);
    if (clause == NULL) {
        return AST_NONE;
    }
    bool is_image = definition->kind == AST_MATERIAL;
    struct loaded *loaded = &files[ast_values(&c->ast, clause)->index];
    if (!loaded->tried[is_image]) {
        struct source file = {0};
        loaded->tried[is_image] = true;
        loaded->asset[is_image] = read_included(c, clause, is_image, &file)
                                      ? (is_image ? load_image : load_polygons)(c, clause, &file)
                                      : AST_NONE;
        source_discard(&file);
    }
    return loaded->asset[is_image];
}

static bool same_indices(const index_list *a, const index_list *b) {
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->items, b->items, a->count * sizeof *a->items) == 0);
}

static bool same_faces(const struct polygons *a, const struct polygons *b) {
    bool same = a->faces.count == b->faces.count;
    for (size_t i = 0; same && i < a->faces.count; i++) {
        same = a->faces.items[i].end == b->faces.items[i].end;
    }
    return same && same_indices(&a->corners, &b->corners) && same_indices(&a->lines, &b->lines) &&
           same_indices(&a->points, &b->points);
}

static void check_morph(struct compilation *c, struct ast_definition *shape) {
    const struct ast *ast = &c->ast;
    struct span from = ast_clause_span(ast_find(ast, shape->clauses, KEY_FILE));
    struct span to = ast_clause_span(ast_find(ast, shape->clauses, KEY_MORPH));
    if (same_faces(&ast->polygons.items[shape->asset], &ast->polygons.items[shape->morph])) {
        prepare_morph(c, shape, to);
        return;
    }
    diagnose(c, DIAG_MORPH_MISMATCH, to, "%s does not have the same faces as %s", QUOTE(c, to),
             QUOTE(c, from));
    diagnose_hint(c, "a morph only moves vertices, so both files need the same f, l and p lines");
}

static void check_shape(struct compilation *c, struct ast_definition *shape) {
    const struct ast *ast = &c->ast;
    if (shape->morph != AST_NONE) {
        check_morph(c, shape);
    }
    if (shape->material != AST_NONE && ast->definitions.items[shape->material].asset != AST_NONE &&
        ast->polygons.items[shape->asset].corner_uvs.count == 0) {
        diagnose(c, DIAG_UNMAPPED_TEXTURE,
                 ast_clause_span(ast_find(ast, shape->clauses, KEY_MATERIAL)),
                 "this material has a texture, but the shape has no vt to place it by");
    }
}

void load_assets(struct compilation *c) {
    struct ast *ast = &c->ast;
    if (ast->language != LANGUAGE_SCD) {
        return;
    }
    struct loaded *files = heap_filled(&c->heap, ast->symbols.count, sizeof *files, 0);
    for (size_t i = 0; i < ast->definitions.count; i++) {
        struct ast_definition *definition = &ast->definitions.items[i];
        definition->asset = load(c, files, definition, KEY_FILE);
        definition->morph = load(c, files, definition, KEY_MORPH);
    }
    heap_free(files);
    for (size_t i = 0; i < ast->definitions.count; i++) {
        struct ast_definition *definition = &ast->definitions.items[i];
        if (definition->kind == FMT_MESH && definition->asset != AST_NONE) {
            check_shape(c, definition);
        }
    }
}
