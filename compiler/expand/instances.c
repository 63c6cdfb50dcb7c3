/* An instance: its name, its steps, its colour and its level of detail. */
#include "compiler/expand/expander.h"
#include "format/tables.h"

#include <inttypes.h>
#include <string.h>

struct placing {
    struct expander *e;
    struct graph_instance record;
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
    if (clause->count == 2) {
        clause->values[2] = value_of_number(clause->kind == SYNTAX_SCALE ? 1 : 0);
    }
    return clause->kind == SYNTAX_SCALE ? FMT_STEP_SCALE : FMT_STEP_TRANSLATE;
}

static void add_step(struct placing *p, struct clause *clause) {
    struct expander *e = p->e;
    struct graph *graph = e->graph;
    const int64_t *zero_at = e->findings->zero_axis_at;
    if (zero_at != NULL && zero_at[graph->steps.count] != FINDING_NEVER) {
        diagnose(e->c, DIAG_NOT_FINITE_AT, clause->span,
                 "this rotation is undefined at t = %" PRId64 ", where its axis is 0 0 0",
                 zero_at[graph->steps.count]);
    }
    enum fmt_step_kind kind = complete_step(clause);
    size_t count = fmt_step_arguments[kind];
    graph_constants(graph, clause->values, count, clause->constants);
    p->size = view_follow_step(e, kind, clause->constants, clause->span, p->size);
    HEAP_PUSH(&e->c->heap, &graph->steps,
              (struct graph_step){kind, add_tuple(e, clause->values, count)});
}

static void add_clause(struct placing *p, const struct syntax *node) {
    struct clause clause;
    if (!clause_evaluate(p->e, node, &clause)) {
        return;
    }
    check_clause(p->e, &clause, SYNTAX_INSTANCE);
    if (p->is_dropped) {
        return;
    }
    if (syntax_is_transform(clause.kind)) {
        add_step(p, &clause);
    } else {
        *(clause.kind == SYNTAX_COLOR ? &p->record.color : &p->record.lod) =
            add_common_tuple(p->e, clause.values, clause.count);
    }
}

static void append(struct expander *e, struct group_frame *group, struct graph_instance record) {
    struct graph *graph = e->graph;
    uint32_t number = (uint32_t)graph->instances.count;
    *(group->last_instance == FMT_NONE ? &group->node.first
                                       : &graph->instances.items[group->last_instance].next) =
        number;
    group->last_instance = number;
    HEAP_PUSH(&e->c->heap, &graph->instances, record);
}

static void report_overflow(const struct expander *e, const struct syntax *instance) {
    if (e->findings->overflows != NULL && e->findings->overflows[e->graph->instances.count]) {
        diagnose(e->c, DIAG_OVERFLOW, instance->span,
                 "the transforms of this instance, with any above it, multiply past the largest "
                 "number, so it is left out");
    }
}

/* Under --lenient, an instance that is dropped has no name to repeat. */
static uint32_t name_instance(struct expander *e, struct group_frame *group, struct syntax head,
                              uint32_t child) {
    bool has_id = head.kind == SYNTAX_NAME;
    if (child == FMT_NONE && (!has_id || e->c->options->lenient)) {
        return FMT_NONE;
    }
    uint32_t name = has_id ? add_name(e, head.span) : e->graph->nodes.items[child].name;
    return siblings_add(e, &group->siblings, name,
                        span_prefix(head.span, has_id ? span_size(head.span) : 0));
}

void expand_instance(struct expander *e, const struct syntax *instance, uint32_t child) {
    struct group_frame *group = &e->groups.items[e->groups.count - 1];
    struct syntax part = syntax_first(instance);
    struct placing p = {e,
                        {.name = name_instance(e, group, part, child),
                         .line = line_cursor_move(&e->lines, part.span),
                         .child = child,
                         .next = FMT_NONE,
                         .first_step = (uint32_t)e->graph->steps.count,
                         .color = FMT_NONE,
                         .lod = FMT_NONE},
                        .is_dropped = child == FMT_NONE,
                        .size = child == FMT_NONE ? 0 : e->sizes.items[child]};
    while (syntax_next(&part)) {
        if (part.kind >= SYNTAX_TRANSLATE) {
            add_clause(&p, &part);
        }
    }
    if (!p.is_dropped) {
        report_overflow(e, instance);
        append(e, group, p.record);
        group->size = max_of(p.size, group->size);
    }
}
