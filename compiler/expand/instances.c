/* An instance: its name, its steps, its colour, its opacity and its level of detail. */
#include "compiler/expand/expander.h"
#include "format/tables.h"

#include <inttypes.h>
#include <string.h>

struct placing {
    struct expander *e;
    struct graph_instance record;
    graph_tuple opacity;
    struct span lod_span;
    bool is_dropped;
    double size; /* of the child, after the steps so far */
};

static bool is_number(union value value, double number) {
    return value.number == number;
}

/* Nine numbers fill rows and columns 0, 1 and 3. */
static enum fmt_step_kind complete_matrix(struct clause *clause) {
    static const uint8_t places[] = {0, 1, 3, 4, 5, 7, 12, 13, 15};
    union value *entries = clause->values;
    if (clause->count == COUNT_OF(places)) {
        union value given[COUNT_OF(places)];
        memcpy(given, entries, sizeof given);
        memset(clause->values, 0, sizeof clause->values);
        entries[10] = value_of_number(1);
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            entries[places[i]] = given[i];
        }
    }
    bool affine = is_number(entries[12], 0) && is_number(entries[13], 0) &&
                  is_number(entries[14], 0) && is_number(entries[15], 1);
    return affine ? FMT_STEP_AFFINE : FMT_STEP_MATRIX;
}

/* Fills in a transform's short form, and gives the kind of step that it is. */
static enum fmt_step_kind complete_step(struct clause *clause) {
    if (clause->kind == SYNTAX_XFORM) {
        return complete_matrix(clause);
    }
    if (clause->kind == SYNTAX_ROTATE) {
        return clause->count == 1 ? FMT_STEP_ROTATE_Z : FMT_STEP_ROTATE;
    }
    if (clause->count == 1) {
        clause->values[1] = clause->values[2] = clause->values[0];
    } else if (clause->count == 2) {
        clause->values[2] = value_of_number(clause->kind == SYNTAX_SCALE ? 1 : 0);
    }
    return clause->kind == SYNTAX_SCALE ? FMT_STEP_SCALE : FMT_STEP_TRANSLATE;
}

static void add_step(struct placing *p, struct clause *clause) {
    struct expander *e = p->e;
    struct graph *graph = e->graph;
    const struct bad_frame *zero_axes = e->findings->zero_axes;
    if (zero_axes != NULL && zero_axes[graph->steps.count].is_found) {
        diagnose(e->c, DIAG_NOT_FINITE_AT, clause->span,
                 "this rotation is undefined at t = %" PRId64 ", where its axis is 0 0 0",
                 zero_axes[graph->steps.count].t);
    }
    enum fmt_step_kind kind = complete_step(clause);
    size_t count = fmt_step_arguments[kind];
    if (count != clause->count) {
        graph_constants(graph, clause->values, count, clause->constants);
    }
    p->size = view_follow_step(e, kind, clause->constants, clause->span, p->size);
    HEAP_PUSH(&e->c->heap, &graph->steps,
              (struct graph_step){(uint8_t)kind, add_tuple(e, clause->values, count)});
}

static void add_clause(struct placing *p, const struct syntax *node) {
    struct clause clause;
    if (!clause_evaluate(p->e, node, &clause) ||
        (clause.kind == SYNTAX_LOOKAT && !lower_lookat(p->e, &clause))) {
        return;
    }
    check_clause(p->e, &clause, SYNTAX_INSTANCE);
    if (p->is_dropped) {
        return;
    }
    if (syntax_is_transform(clause.kind)) {
        add_step(p, &clause);
    } else if (clause.kind == SYNTAX_COLOR) {
        p->record.color = add_common_tuple(p->e, clause.values, 3);
    } else if (clause.kind == SYNTAX_OPACITY) {
        p->opacity = add_common_tuple(p->e, clause.values, 1);
    } else {
        p->record.lod = add_common_tuple(p->e, clause.values, 1);
        p->lod_span = clause.span;
    }
}

/* While its branch is not chosen, an instance's level of detail is 0. */
static void apply_guard(struct placing *p, const struct frame *frame) {
    struct expander *e = p->e;
    bool has_lod = p->record.lod != FMT_NONE;
    const union value choice[] = {
        frame->guard, has_lod ? *graph_values(e->graph, p->record.lod) : value_of_number(3),
        value_of_number(0)};
    union value lod = code_operate(&e->code, FMT_OP_IF, choice, origin_of(e, frame->guard_span));
    check_value(e, lod, value_is_expression(choice[1]) ? p->lod_span : frame->guard_span);
    p->record.lod = add_common_tuple(e, &lod, 1);
    p->record.is_chosen_by_t = true;
}

static void add_opacity(struct expander *e, graph_tuple opacity) {
    struct graph *graph = e->graph;
    while (graph->opacities.count < graph->instances.count) {
        HEAP_PUSH(&e->c->heap, &graph->opacities, FMT_NONE);
    }
    HEAP_PUSH(&e->c->heap, &graph->opacities, opacity);
}

void append_instance(struct expander *e, struct graph_node *group, uint32_t *last_instance,
                     struct graph_instance record) {
    struct graph *graph = e->graph;
    uint32_t number = (uint32_t)graph->instances.count;
    *(*last_instance == FMT_NONE ? &group->first : &graph->instances.items[*last_instance].next) =
        number;
    *last_instance = number;
    HEAP_PUSH(&e->c->heap, &graph->instances, record);
}

static void report_overflow(const struct expander *e, const struct syntax *instance) {
    if (e->findings->overflows != NULL && e->findings->overflows[e->graph->instances.count]) {
        diagnose(e->c, DIAG_OVERFLOW, instance->span,
                 "the transforms of this instance, with any above it, multiply past the largest "
                 "number, so it is left out");
    }
}

/* An id, or else the child's name as it is written, with the index of each loop round it. */
static uint32_t spell_name(struct expander *e, const struct syntax *id, const struct syntax *child,
                           uint32_t node) {
    size_t first_index = innermost_group(e)->first_index;
    size_t index_size = e->indices.count - first_index;
    struct span word = id->kind == SYNTAX_NAME ? id->span : child->span;
    uint32_t start = 0;
    if (id->kind == SYNTAX_NAME) {
        start = add_text(e, span_text(word), span_size(word));
    } else if (child->kind != SYNTAX_REFERENCE) {
        start = add_keyword(e, definition_of(e, module_list_meaning(e->module, child))->name);
    } else {
        uint32_t own = e->graph->nodes.items[node].name;
        const char *text = e->graph->names.items + own;
        if (index_size == 0 && strlen(text) == span_size(word) &&
            memcmp(text, span_text(word), span_size(word)) == 0) {
            return own;
        }
        start = add_text(e, span_text(word), span_size(word));
    }
    if (index_size > 0) {
        add_text(e, e->indices.items + first_index, index_size);
    }
    HEAP_PUSH(&e->c->heap, &e->graph->names, '\0');
    return start;
}

/* Under --lenient, an instance that is dropped has no name to repeat. */
static uint32_t name_instance(struct expander *e, const struct syntax *id,
                              const struct syntax *child, uint32_t node) {
    bool has_id = id->kind == SYNTAX_NAME;
    if (node == FMT_NONE && (!has_id || e->c->options->lenient)) {
        return FMT_NONE;
    }
    return siblings_add(e, spell_name(e, id, child, node), has_id ? id->span : (struct span){0});
}

static void keep(struct placing *p, const struct syntax *instance) {
    struct expander *e = p->e;
    struct group_frame *group = innermost_group(e);
    if (value_is_expression(innermost_frame(e)->guard)) {
        apply_guard(p, innermost_frame(e));
    }
    if (p->opacity != FMT_NONE) {
        add_opacity(e, p->opacity);
    }
    report_overflow(e, instance);
    append_instance(e, &group->node, &group->last_instance, p->record);
    group->size = max_of(p->size, group->size);
}

void expand_instance(struct expander *e, const struct syntax *instance, uint32_t child) {
    struct syntax id;
    struct syntax part;
    instance_parts(instance, &id, &part);
    struct placing p = {
        e,
        {.name = name_instance(e, &id, &part, child),
         .line =
             line_cursor_move(&e->lines, id.kind == SYNTAX_NAME ? id.span : part.span) & INT32_MAX,
         .child = child,
         .next = FMT_NONE,
         .first_step = (uint32_t)e->graph->steps.count,
         .color = FMT_NONE,
         .lod = FMT_NONE},
        .opacity = FMT_NONE,
        .is_dropped = child == FMT_NONE,
        .size = child == FMT_NONE ? 0 : e->sizes.items[child]};
    while (syntax_next(&part)) {
        if (part.kind >= SYNTAX_TRANSLATE && part.kind != SYNTAX_TIME) {
            add_clause(&p, &part);
        }
    }
    if (!p.is_dropped) {
        keep(&p, instance);
    }
}
