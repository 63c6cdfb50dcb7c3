/* Ends an expansion that runs away, and finds the statement to blame. Beside rounds and instances
 * it counts steps of evaluation and bytes of the graph, since one instance may take any number of
 * both. Text that is expanded only once is allowed for on top. */
#include "compiler/expand/expander.h"
#include "format/limits.h"

#include <inttypes.h>

enum {
    BYTES_PER_CELL = 64, /* for each cell of a syntax tree */
    STEPS_PER_CELL = 4
};

struct budget budget_for(const struct compilation *c, const struct program *program) {
    uint64_t limit =
        c->options->has_max_instances ? c->options->max_instances : LIMIT_DEFAULT_INSTANCES;
    uint64_t scale = limit > LIMIT_DEFAULT_INSTANCES ? limit : LIMIT_DEFAULT_INSTANCES;
    uint64_t cells = 0;
    for (size_t i = 0; i < program->modules.count; i++) {
        cells += program->modules.items[i]->tree.cells.count;
    }
    return (struct budget){.limit = limit,
                           .step_limit = scale * LIMIT_STEPS_PER_INSTANCE + cells * STEPS_PER_CELL,
                           .byte_limit = scale * LIMIT_BYTES_PER_INSTANCE + cells * BYTES_PER_CELL};
}

static uint64_t steps_taken(const struct expander *e) {
    return e->budget.steps + e->code.steps + e->shapes.steps;
}

#define BYTES_OF(array) ((array).count * sizeof *(array).items)

static uint64_t bytes_made(const struct expander *e) {
    const struct graph *graph = e->graph;
    return BYTES_OF(graph->names) + BYTES_OF(graph->nodes) + BYTES_OF(graph->instances) +
           BYTES_OF(graph->steps) + BYTES_OF(graph->materials) + BYTES_OF(graph->values) +
           2 * BYTES_OF(graph->expressions) + 2 * BYTES_OF(graph->formulas) +
           BYTES_OF(graph->code) + BYTES_OF(graph->operands) + BYTES_OF(e->saved_cells) +
           BYTES_OF(graph->requirements) + e->shapes.bytes +
           SAMPLE_COUNT * BYTES_OF(e->shapes.samples.results[0]) + memo_bytes(&e->forms) +
           memo_bytes(&e->call_results);
}

/* The instance by which the innermost group that is within itself was placed, or zero. */
static struct span find_recursion(const struct expander *e) {
    bool *is_open = heap_filled(&e->c->heap, e->program->definitions.count, sizeof *is_open, 0);
    struct span found = {0};
    for (size_t i = 0; i < e->frames.count; i++) {
        const struct frame *frame = &e->frames.items[i];
        if (frame->list.kind == SYNTAX_GROUP) {
            uint32_t definition = frame->group.use.definition;
            found = is_open[definition] && !definition_of(e, definition)->is_inline
                        ? frame[-1].item.span
                        : found;
            is_open[definition] = true;
        }
    }
    heap_free(is_open);
    return found;
}

/* The longest loop under way, if it is long. Else a recursion, any loop, or the statement at hand.
 */
static struct span blame(const struct expander *e, struct span span, const char **noun) {
    const struct loop_frame *longest = NULL;
    for (size_t i = 0; i < e->frames.count; i++) {
        const struct frame *frame = &e->frames.items[i];
        if (frame->list.kind == SYNTAX_FOR &&
            (longest == NULL || frame->loop.rounds >= longest->rounds)) {
            longest = &frame->loop;
        }
    }
    struct span recursion = find_recursion(e);
    bool is_loop =
        longest != NULL && (recursion.source == NULL || longest->rounds > e->budget.limit / 16);
    *noun = is_loop                    ? "loop"
            : recursion.source != NULL ? "recursion"
            : e->calls.count > 0       ? "call"
            : e->leaf != NULL          ? "shape"
                                       : "instance";
    return is_loop ? longest->head : recursion.source != NULL ? recursion : span;
}

static void refuse_growth(struct expander *e, struct span span) {
    const struct budget *budget = &e->budget;
    const char *noun = NULL;
    span = blame(e, span, &noun);
    if (budget->instances > budget->limit) {
        diagnose(e->c, DIAG_LIMIT, span,
                 "this %s takes the scene past the limit of %" PRIu64 " rounds and instances", noun,
                 budget->limit);
    } else {
        bool is_slow = steps_taken(e) > budget->step_limit;
        diagnose(e->c, DIAG_LIMIT, span, "this %s takes the scene past the limit of %" PRIu64 " %s",
                 noun, is_slow ? budget->step_limit : budget->byte_limit,
                 is_slow ? "steps of evaluation" : "bytes");
    }
    diagnose_hint(e->c, "if that is meant, raise --max-instances");
}

bool budget_spend(struct expander *e, uint64_t count, struct span span) {
    struct budget *budget = &e->budget;
    budget->instances += count;
    if (!budget->is_spent &&
        (budget->instances > budget->limit || steps_taken(e) > budget->step_limit ||
         bytes_made(e) > budget->byte_limit)) {
        budget->is_spent = true;
        refuse_growth(e, span);
    }
    return !budget->is_spent;
}

static bool has_guard(const struct expander *e) {
    bool found = false;
    for (size_t i = 0; i < e->frames.count; i++) {
        found |= value_is_expression(e->frames.items[i].guard);
    }
    return found;
}

/* A deep chain of different groups is left to be reported with its whole depth. */
bool budget_allows_depth(struct expander *e, struct span instance) {
    if (innermost_group(e)->depth < LIMIT_DEPTH) {
        return true;
    }
    struct span recursion = find_recursion(e);
    diagnose(e->c, DIAG_LIMIT, recursion.source != NULL ? recursion : instance,
             "this %s goes deeper than the limit of %d levels",
             recursion.source != NULL ? "recursion" : "instance", LIMIT_DEPTH);
    if (recursion.source != NULL) {
        diagnose_hint(
            e->c, has_guard(e)
                      ? "a condition that depends on t cannot end it, since both branches are kept"
                      : "a group may place itself only while an If on its parameters allows");
    }
    e->budget.is_spent = true;
    return false;
}
