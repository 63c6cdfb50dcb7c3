/* What the root adds up to: its depth, its lights and whether it draws anything. */
#include "compiler/check/check.h"

#include "format/limits.h"

struct totals {
    double lights; /* counts of copies overflow any integer, and need not be exact when they do */
    uint32_t depth;
    bool draws;
};

/* A light under an animated lod may be off, so it is left for the player to count. */
static struct totals add_up(const struct graph *graph, const struct graph_node *node,
                            const struct totals *earlier) {
    struct totals totals = {.lights = node->kind == FMT_LIGHT,
                            .draws = node->kind >= FMT_MESH && node->kind <= FMT_SPHERE};
    for (uint32_t i = graph_first_instance(node); i != FMT_NONE;
         i = graph->instances.items[i].next) {
        const struct graph_instance *instance = &graph->instances.items[i];
        const struct totals *child = &earlier[instance->child];
        totals.lights += graph_constant_lod(graph, instance) >= 1 ? child->lights : 0;
        totals.depth = child->depth > totals.depth ? child->depth : totals.depth;
        totals.draws |= child->draws;
    }
    totals.depth++;
    return totals;
}

/* The note goes under the warning that is the likeliest cause. */
static void mention_emptiness(struct compilation *c) {
    static const enum diagnostic_code causes[] = {DIAG_UNDEFINED_NAME, DIAG_MISPLACED,
                                                  DIAG_UNKNOWN_KEY, DIAG_UNKNOWN_STATEMENT};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (diagnose_amend(c, causes[i], "nothing is left to draw, so the picture will be empty")) {
            return;
        }
    }
}

static void check_root(struct compilation *c, const struct graph *graph) {
    struct totals *totals = heap_resize(&c->heap, NULL, (size_t)graph->root + 1, sizeof *totals);
    for (uint32_t i = 0; i <= graph->root; i++) {
        totals[i] = add_up(graph, &graph->nodes.items[i], totals);
    }
    struct totals root = totals[graph->root];
    heap_free(totals);
    if (root.depth > LIMIT_DEPTH) {
        diagnose(c, DIAG_LIMIT, graph->root_name, "'%s' is %u levels deep; the limit is %d",
                 QUOTE(graph->root_name), root.depth, LIMIT_DEPTH);
    }
    if (root.lights > LIMIT_LIGHTS) {
        diagnose(c, DIAG_LIMIT, graph->root_name,
                 "'%s' holds %g lights, counting each copy; the limit is %d",
                 QUOTE(graph->root_name), root.lights, LIMIT_LIGHTS);
    }
    if (!root.draws && !c->diagnostics.broken) {
        mention_emptiness(c);
    }
}

static bool has_zero_scale(const struct graph *graph) {
    bool found = false;
    for (size_t i = 0; i < graph->steps.count; i++) {
        const union value *factors = graph_values(graph, graph->steps.items[i].arguments);
        found |= graph->steps.items[i].kind == FMT_STEP_SCALE &&
                 (graph_constant(graph, factors[0]) == 0 || graph_constant(graph, factors[1]) == 0);
    }
    for (size_t i = 0; i < graph->transformations.count; i++) {
        const struct fmt_transformation *own = &graph->transformations.items[i];
        found |= own->kind == FMT_SCALE && (own->arguments[0] == 0 || own->arguments[1] == 0);
    }
    return found;
}

struct findings check_graph(struct compilation *c, const struct graph *graph) {
    if (graph->is_abandoned) {
        return (struct findings){0};
    }
    struct findings findings = {.squashed_flat = (graph->scene.flags & FMT_SCENE_FLAT) != 0 &&
                                                 has_zero_scale(graph)};
    if (graph->root != FMT_NONE) {
        check_root(c, graph);
    }
    check_frames(c, graph, &findings);
    check_overflow(&c->heap, graph, &findings);
    return findings;
}
