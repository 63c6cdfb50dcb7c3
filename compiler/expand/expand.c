/* Expands lists depth first, with a stack of its own, since a chain of groups may be of any length.
 */
#include "compiler/expand/expander.h"

#include <string.h>

static void enter_group(struct expander *e, const struct use *use, bool is_first) {
    const struct definition *definition = definition_of(e, use->definition);
    struct group_frame group = {*use,
                                begin_node(e, use->definition, FMT_GROUP),
                                .last_instance = FMT_NONE,
                                .depth = e->frames.count == 0 ? 1 : innermost_group(e)->depth + 1,
                                .siblings = siblings_begin(e),
                                .outer_group = e->group,
                                .first_index = e->indices.count,
                                .outer_repeating = e->repeating};
    group.node.only_mentions = definition->module->tree.language == LANGUAGE_CS4451;
    e->group = e->frames.count;
    e->repeating = !is_first;
    HEAP_PUSH(&e->c->heap, &e->frames,
              (struct frame){definition->node, syntax_first(&definition->node), FMT_NONE,
                             value_of_number(1), .group = group});
}

static uint32_t leave_group(struct expander *e) {
    struct group_frame *group = innermost_group(e);
    if (group->node.transformation != FMT_NONE) {
        group->size = view_follow_transformation(
            e, &e->graph->transformations.items[group->node.transformation],
            innermost_frame(e)->list.span, group->size);
    }
    uint32_t node = add_node(e, group->node, group->size);
    siblings_end(e, &group->siblings);
    form_remember(e, &group->use, node);
    form_leave(e, &group->use);
    e->repeating = group->outer_repeating;
    e->group = group->outer_group;
    e->frames.count--;
    return node;
}

static void set_transformation(struct expander *e, const struct syntax *node) {
    struct clause clause;
    if (!clause_evaluate(e, node, &clause)) {
        return;
    }
    check_clause(e, &clause, SYNTAX_GROUP);
    struct fmt_transformation own = {.kind = clause.kind - SYNTAX_TRANSFORMATION};
    memcpy(own.arguments, clause.constants, clause.count * sizeof *own.arguments);
    innermost_group(e)->node.transformation = (uint32_t)e->graph->transformations.count;
    HEAP_PUSH(&e->c->heap, &e->graph->transformations, own);
}

/* Gives the record for a definition, or none if it has pushed a frame to make it, or given up. */
static uint32_t begin_definition(struct expander *e, uint32_t definition,
                                 const struct syntax *clauses) {
    struct use use = form_enter(e, definition, clauses);
    bool is_group = definition_of(e, definition)->node.kind == SYNTAX_GROUP;
    uint32_t record = is_group ? form_find(e, &use) : expand_leaf(e, &use);
    if (record != FMT_NONE) {
        form_leave(e, &use);
        return record;
    }
    bool is_first = form_begin(e, &use);
    if (is_first || e->frames.count == 0 || budget_allows_depth(e, innermost_frame(e)->item.span)) {
        enter_group(e, &use, is_first);
    }
    return FMT_NONE;
}

/* Adds the innermost frame's instance, whose child is made, and moves on. */
static void finish_instance(struct expander *e, uint32_t child) {
    struct frame *frame = innermost_frame(e);
    expand_instance(e, &frame->item, child);
    syntax_next(&frame->item);
}

static void begin_instance(struct expander *e, const struct syntax *instance) {
    if (e->repeating && !budget_spend(e, 1, instance->span)) {
        return;
    }
    struct syntax id;
    struct syntax child;
    instance_parts(instance, &id, &child);
    uint32_t definition = child.kind == SYNTAX_REFERENCE ? module_binding(e->module, &child)
                                                         : module_list_meaning(e->module, &child);
    uint32_t record = definition == FMT_NONE ? FMT_NONE : form_find_plain(e, definition, &child);
    if (definition == FMT_NONE || record != FMT_NONE ||
        (record = begin_definition(e, definition, &child)) != FMT_NONE) {
        finish_instance(e, record);
    }
}

/* Any item but an instance is passed before it is expanded, since it may push a frame. */
static void expand_item(struct expander *e, struct frame *frame) {
    e->budget.steps++;
    if (frame->item.kind == SYNTAX_INSTANCE) {
        begin_instance(e, &frame->item);
        return;
    }
    struct syntax item = frame->item;
    syntax_next(&frame->item);
    if (item.kind == SYNTAX_FOR) {
        loop_enter(e, &item);
    } else if (item.kind == SYNTAX_IF) {
        choice_enter(e, &item);
    } else if (syntax_is_transformation(item.kind)) {
        set_transformation(e, &item);
    }
}

/* With the arguments' defaults. None if the expansion has been given up. */
static uint32_t expand_definition(struct expander *e, uint32_t definition) {
    uint32_t record = begin_definition(e, definition, NULL);
    while (e->frames.count > 0 && !e->budget.is_spent) {
        struct frame *frame = innermost_frame(e);
        if (frame->item.kind != SYNTAX_NONE) {
            expand_item(e, frame);
        } else if (frame->list.kind == SYNTAX_FOR) {
            loop_continue(e);
        } else if (frame->list.kind != SYNTAX_GROUP) {
            choice_continue(e);
        } else if (record = leave_group(e), e->frames.count > 0) {
            finish_instance(e, record);
        }
    }
    return e->budget.is_spent ? FMT_NONE : record;
}

/* What nothing uses is expanded too, last, only to find its mistakes. */
static void expand_all(struct expander *e) {
    const struct module *scene = program_scene(e->program);
    if (scene->settings.kind != SYNTAX_NONE) {
        expand_settings(e, &scene->settings);
    }
    if (scene->root != FMT_NONE) {
        e->graph->root = expand_definition(e, scene->root);
        e->graph->root_name = definition_of(e, scene->root)->name;
    }
    view_choose(e);
    for (uint32_t i = 0; i < e->program->definitions.count && !e->budget.is_spent; i++) {
        if (!definition_of(e, i)->used && definition_of(e, i)->module == scene) {
            expand_definition(e, i);
        }
    }
    e->graph->is_abandoned = e->budget.is_spent;
}

/* An imported file is named from the scene's folder, if it was found from there. */
static void add_sources(struct expander *e) {
    const char *scene = program_scene(e->program)->source->name;
    const char *slash = strrchr(scene, '/');
    size_t folder = slash == NULL ? 0 : (size_t)(slash - scene) + 1;
    for (size_t i = 0; i < e->program->modules.count; i++) {
        const struct module *module = e->program->modules.items[i];
        const char *name = module->source->name;
        if (module->file == e->graph->sources.count) {
            name += strncmp(name, scene, folder) == 0 ? folder : 0;
            HEAP_PUSH(&e->c->heap, &e->graph->sources, add_text(e, name, strlen(name) + 1));
        }
    }
}

static void add_asset_geometries(struct expander *e) {
    for (uint32_t i = 0; i < e->graph->assets->shapes.count; i++) {
        struct graph_geometry geometry = graph_geometry_of(NULL);
        geometry.shape = i;
        graph_add_geometry(&e->c->heap, e->graph, geometry);
    }
}

static void discard_scratch(struct expander *e) {
    heap_free(e->cells);
    heap_free(e->activations);
    heap_free(e->looped_stems);
    heap_free(e->definitions);
    HEAP_DISCARD(&e->frames);
    HEAP_DISCARD(&e->indices);
    HEAP_DISCARD(&e->calls);
    HEAP_DISCARD(&e->saved_cells);
    HEAP_DISCARD(&e->arguments);
    HEAP_DISCARD(&e->operators);
    HEAP_DISCARD(&e->siblings);
    HEAP_DISCARD(&e->namings);
    HEAP_DISCARD(&e->sizes);
    memo_discard(&e->call_results);
    memo_discard(&e->forms);
    memo_discard(&e->parts);
    memo_discard(&e->material_variants);
    shape_builder_discard(&e->shapes);
    memo_discard(&e->models);
    code_discard(&e->code);
    templates_discard(&e->templates);
    forecasts_discard(&e->forecasts);
}

/* Readies `e` to evaluate expressions. */
static void begin_evaluating(struct expander *e, struct compilation *c,
                             const struct program *program, const struct findings *findings,
                             struct graph *graph) {
    *e = (struct expander){
        .c = c,
        .program = program,
        .findings = findings,
        .graph = graph,
        .module = program_scene(program),
        .cells = heap_filled(&c->heap, program->variables.count, sizeof *e->cells, 0),
        .activations = heap_filled(&c->heap, program->scopes.count, sizeof *e->activations, 0),
        .looped_stems = heap_filled(&c->heap, program->definitions.count, 1, 0),
        .budget = budget_for(c, program)};
    HEAP_RESERVE(&c->heap, &e->arguments, 1);
    code_init(&e->code, &c->heap, graph);
    e->shapes = (struct shape_builder){&c->heap, graph, .byte_limit = e->budget.byte_limit,
                                       e->budget.step_limit};
    templates_init(&e->templates, &c->heap);
    e->time = e->code.t;
}

static void expand(struct compilation *c, const struct program *program,
                   const struct assets *assets, const struct findings *findings,
                   struct graph *graph) {
    *graph = (struct graph){.assets = assets, .root = FMT_NONE, .scene.title = FMT_NONE};
    struct expander e;
    begin_evaluating(&e, c, program, findings, graph);
    forms_init(&e);
    add_sources(&e);
    add_asset_geometries(&e);
    c->diagnostics.add_backtrace = add_backtrace;
    c->diagnostics.backtrace_context = &e;
    expand_all(&e);
    c->diagnostics.add_backtrace = NULL;
    discard_scratch(&e);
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

struct lone_value expand_lone_value(struct compilation *c, const struct program *program,
                                    const struct module *module, const struct syntax *value) {
    const struct findings findings = {0};
    struct graph graph = {.root = FMT_NONE};
    struct expander e;
    begin_evaluating(&e, c, program, &findings, &graph);
    e.module = module;
    e.time = value_of_number(0);
    for (uint32_t i = 0; i < program->variables.count; i++) {
        if (program->variables.items[i].kind > VARIABLE_FUNCTION) {
            cell_set(&e, i, (struct cell){.failed = true});
        }
    }
    struct cell cell = evaluate_shared(&e, value, origin_of(&e, value->span));
    discard_scratch(&e);
    graph_discard(&graph);
    return (struct lone_value){!cell.failed && !value_is_expression(cell.value), cell.uses_time,
                               cell.value.number};
}
