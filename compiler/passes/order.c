/* A depth-first search with its own stack, since a chain of groups may be of any length. */
#include "compiler/passes/passes.h"
#include "format/limits.h"

enum {
    UNSEEN = 0,
    CYCLE_STEPS_SHOWN = 50
};

/* A definition's mark is UNSEEN, or this bit with its place on the path, or its depth. */
#define ON_PATH UINT32_C(0x80000000)

struct visit {
    uint32_t definition;
    uint32_t next;  /* instance */
    uint32_t below; /* the greatest depth of its children so far */
};

struct search {
    struct compilation *c;
    uint32_t *marks;
    ARRAY(struct visit) path;
};

static struct span last_use(const struct ast *ast, const struct visit *visit) {
    return ast_reference_span(ast, ast->instances.items[visit->next - 1].child);
}

static void refuse_cycle(struct search *s, size_t start) {
    struct compilation *c = s->c;
    const struct ast *ast = &c->ast;
    const struct visit *cycle = s->path.items + start;
    size_t length = s->path.count - start;
    size_t shown = length < CYCLE_STEPS_SHOWN ? length : CYCLE_STEPS_SHOWN;
    const char *name = ast_definition_name(ast, cycle->definition);
    char *route = heap_format(&c->heap, "%s", name);
    for (size_t i = 1; i < shown; i++) {
        char *longer =
            heap_format(&c->heap, "%s -> %s", route, ast_definition_name(ast, cycle[i].definition));
        heap_free(route);
        route = longer;
    }
    diagnose(c, DIAG_CYCLE, last_use(ast, &cycle[length - 1]), "'%s' contains itself: %s%s -> %s",
             name, route, shown < length ? " -> ..." : "", name);
    for (size_t i = 0; i + 1 < shown; i++) {
        diagnose_note(c, last_use(ast, &cycle[i]), "'%s' contains '%s' here",
                      ast_definition_name(ast, cycle[i].definition),
                      ast_definition_name(ast, cycle[i + 1].definition));
    }
}

static void enter(struct search *s, uint32_t definition) {
    s->marks[definition] = ON_PATH | (uint32_t)s->path.count;
    HEAP_PUSH(
        &s->c->heap, &s->path,
        (struct visit){definition, s->c->ast.definitions.items[definition].instances.first, 0});
}

static void note_depth(struct search *s, uint32_t depth) {
    if (s->path.count > 0 && s->path.items[s->path.count - 1].below < depth) {
        s->path.items[s->path.count - 1].below = depth;
    }
}

static void search_from(struct search *s, uint32_t start, bool is_root) {
    struct ast *ast = &s->c->ast;
    for (enter(s, start); s->path.count > 0;) {
        struct visit *visit = &s->path.items[s->path.count - 1];
        if (visit->next == ast_range_end(ast->definitions.items[visit->definition].instances)) {
            s->path.count--;
            note_depth(s, s->marks[visit->definition] = visit->below + 1);
            if (is_root) {
                HEAP_PUSH(&s->c->heap, &ast->order, visit->definition);
            }
            continue;
        }
        uint32_t child = ast_child(ast, &ast->instances.items[visit->next++]);
        if (child == AST_NONE) {
            continue;
        }
        if (s->marks[child] == UNSEEN) {
            enter(s, child);
        } else if (s->marks[child] & ON_PATH) {
            refuse_cycle(s, s->marks[child] ^ ON_PATH);
        } else {
            note_depth(s, s->marks[child]);
        }
    }
}

void order_graph(struct compilation *c) {
    const struct ast *ast = &c->ast;
    struct search s = {
        c, .marks = heap_filled(&c->heap, ast->definitions.count, sizeof *s.marks, UNSEEN)};
    /* From the root, the use that closes a cycle is most likely the mistaken one. */
    if (ast->root != AST_NONE) {
        search_from(&s, ast->root, true);
        if (s.marks[ast->root] > LIMIT_DEPTH) {
            diagnose(c, DIAG_LIMIT, ast_reference_span(ast, ast->definitions.items[ast->root].name),
                     "'%s' is %u levels deep; the limit is %d", ast_definition_name(ast, ast->root),
                     s.marks[ast->root], LIMIT_DEPTH);
        }
    }
    for (uint32_t i = 0; i < ast->definitions.count; i++) {
        if (s.marks[i] == UNSEEN) {
            search_from(&s, i, false);
        }
    }
    heap_free(s.marks);
    HEAP_DISCARD(&s.path);
}
