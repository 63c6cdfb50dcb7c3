/* Expands groups depth first, with a stack of its own, since a chain of them may be of any length.
 */
#include "compiler/expand/expander.h"

#include <string.h>

static const struct definition *definition_at(const struct expander *e, uint32_t definition) {
    return &e->program->definitions.items[definition];
}

static struct group_frame *innermost_group(const struct expander *e) {
    return &e->groups.items[e->groups.count - 1];
}

static void enter_group(struct expander *e, uint32_t definition) {
    const struct definition *group = definition_at(e, definition);
    struct group_frame frame = {definition, syntax_first(&group->node),
                                begin_node(e, group, FMT_GROUP), .last_instance = FMT_NONE,
                                .siblings = siblings_begin(e)};
    frame.node.only_mentions = group->module->tree->language == LANGUAGE_CS4451;
    syntax_next(&frame.item);
    HEAP_PUSH(&e->c->heap, &e->groups, frame);
}

static void leave_group(struct expander *e) {
    struct group_frame *group = innermost_group(e);
    siblings_end(e, &group->siblings);
    e->record_of[group->definition] = add_node(e, group->node, group->size);
    e->groups.count--;
}

static void set_transformation(struct expander *e, struct group_frame *group) {
    struct clause clause;
    if (!clause_evaluate(e, &group->item, &clause)) {
        return;
    }
    check_clause(e, &clause, SYNTAX_GROUP);
    struct fmt_transformation own = {.kind = clause.kind - SYNTAX_TRANSFORMATION};
    memcpy(own.arguments, clause.constants, clause.count * sizeof *own.arguments);
    group->node.transformation = (uint32_t)e->graph->transformations.count;
    HEAP_PUSH(&e->c->heap, &e->graph->transformations, own);
}

/* Places the innermost group's current instance. False if it has entered the child first. */
static bool place_child(struct expander *e, const struct syntax *instance) {
    struct syntax reference = syntax_first(instance);
    if (reference.kind == SYNTAX_NAME) {
        syntax_next(&reference);
    }
    uint32_t child = module_binding(e->module, &reference);
    if (child != FMT_NONE && e->record_of[child] == FMT_NONE) {
        if (definition_at(e, child)->node.kind == SYNTAX_GROUP) {
            enter_group(e, child);
            return false;
        }
        expand_leaf(e, child);
    }
    expand_instance(e, instance, child == FMT_NONE ? FMT_NONE : e->record_of[child]);
    return true;
}

static void expand_group(struct expander *e, uint32_t definition) {
    for (enter_group(e, definition); e->groups.count > 0;) {
        struct group_frame *group = innermost_group(e);
        if (group->item.kind == SYNTAX_NONE) {
            leave_group(e);
            continue;
        }
        if (syntax_is_transformation(group->item.kind)) {
            set_transformation(e, group);
        }
        if (group->item.kind != SYNTAX_INSTANCE || place_child(e, &group->item)) {
            syntax_next(&group->item);
        }
    }
}

static void expand_definition(struct expander *e, uint32_t definition) {
    enum syntax_kind kind = definition_at(e, definition)->node.kind;
    if (kind == SYNTAX_MATERIAL) {
        expand_material(e, definition);
    } else if (kind != SYNTAX_GROUP) {
        expand_leaf(e, definition);
    } else if (e->record_of[definition] == FMT_NONE) {
        expand_group(e, definition);
    }
}

/* What the root does not reach is expanded too, last, only to find its mistakes. */
static void expand_all(struct expander *e) {
    const struct module *scene = e->program->scene;
    if (scene->root != FMT_NONE) {
        expand_definition(e, scene->root);
        e->graph->root = e->record_of[scene->root];
        e->graph->root_name = definition_name(definition_at(e, scene->root));
    }
    view_choose(e);
    if (scene->window.kind != SYNTAX_NONE) {
        expand_window(e, &scene->window);
    }
    for (uint32_t i = 0; i < e->program->definitions.count; i++) {
        expand_definition(e, i);
    }
}

static void expand(struct compilation *c, const struct program *program,
                   const struct assets *assets, const struct findings *findings,
                   struct graph *graph) {
    *graph = (struct graph){.assets = assets, .root = FMT_NONE, .scene.title = FMT_NONE};
    struct expander e = {
        .c = c,
        .program = program,
        .findings = findings,
        .graph = graph,
        .module = program->scene,
        .record_of = heap_filled(&c->heap, program->definitions.count, sizeof *e.record_of, 0xFF),
        .code = {.heap = &c->heap, .graph = graph, .folds = !c->options->unoptimized}};
    c->diagnostics.once_each = true;
    expand_all(&e);
    c->diagnostics.once_each = false;
    heap_free(e.record_of);
    HEAP_DISCARD(&e.groups);
    HEAP_DISCARD(&e.siblings);
    HEAP_DISCARD(&e.operators);
    HEAP_DISCARD(&e.sizes);
    code_discard(&e.code);
}

void expand_scene(struct compilation *c, const struct program *program, const struct assets *assets,
                  struct graph *graph) {
    expand(c, program, assets, &(struct findings){0}, graph);
}

void expand_to_report(struct compilation *c, const struct program *program,
                      const struct assets *assets, const struct findings *findings) {
    struct graph again;
    expand(c, program, assets, findings, &again);
    graph_discard(&again);
}
