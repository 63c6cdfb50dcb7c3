#include "compiler/graph/evaluate.h"

#include "format/limits.h"
#include "runtime/vm.h"

#include <stdlib.h>

enum {
    LANES = GRAPH_SPARE_RESULTS
};

/* The expressions of one formula, as a list. */
struct family {
    uint32_t level;
    uint32_t first; /* or none */
};

struct evaluation {
    struct heap *heap;
    const struct graph *graph;
    const struct graph_frame *frames;
    size_t frame_count;
    ARRAY(double) operands;
};

static int by_level(const void *left, const void *right) {
    const struct family *a = left;
    const struct family *b = right;
    return (a->level > b->level) - (a->level < b->level);
}

static void evaluate_alone(const struct evaluation *e, uint32_t expression) {
    for (size_t i = 0; i < e->frame_count; i++) {
        graph_evaluate(e->graph, expression, e->frames[i].t, e->frames[i].results);
    }
}

static void evaluate_together(struct evaluation *e, const uint32_t *expressions, uint32_t count) {
    const struct graph *graph = e->graph;
    size_t operand_count = graph_formula_of(graph, *expressions)->operand_count;
    HEAP_RESERVE(e->heap, &e->operands, operand_count * count + 1);
    for (size_t lane = 0; lane < count; lane++) {
        const double *own =
            graph->operands.items + graph->expressions.items[expressions[lane]].first_operand;
        for (size_t k = 0; k < operand_count; k++) {
            e->operands.items[k * count + lane] = own[k];
        }
    }
    struct fmt_program program =
        graph_program(graph, *expressions, (uint32_t)graph->expressions.count);
    program.first_operand = 0;
    program.expression_count = count;
    for (const struct graph_frame *frame = e->frames; frame < e->frames + e->frame_count; frame++) {
        vm_run(&program, graph->code.items, e->operands.items, frame->t, frame->results);
        for (size_t lane = 0; lane < count; lane++) {
            frame->results[expressions[lane]] = frame->results[program.first_expression + lane];
        }
    }
}

/* `next` starts at expression `first`. */
static void evaluate_family(struct evaluation *e, uint32_t expression, const uint32_t *next,
                            uint32_t first) {
    uint32_t waiting[LANES];
    uint32_t count = 0;
    for (; expression != FMT_NONE; expression = next[expression - first]) {
        if (graph_formula_of(e->graph, expression)->stack_size > LIMIT_STACK) {
            evaluate_alone(e, expression);
        } else {
            waiting[count++] = expression;
        }
        if (count == LANES) {
            evaluate_together(e, waiting, count);
            count = 0;
        }
    }
    while (count > 0) {
        evaluate_alone(e, waiting[--count]);
    }
}

void graph_evaluate_from(struct heap *heap, const struct graph *graph, uint32_t first,
                         const struct graph_frame *frames, size_t frame_count) {
    struct evaluation e = {heap, graph, frames, .frame_count = frame_count};
    uint32_t end = (uint32_t)graph->expressions.count;
    size_t formulas = graph->formulas.count;
    if (end - first < LANES + 2 * formulas) { /* too few to repay their sorting */
        for (uint32_t i = first; i < end; i++) {
            evaluate_alone(&e, i);
        }
        return;
    }
    struct family *families = heap_filled(heap, formulas, sizeof *families, 0xFF);
    uint32_t *next = heap_resize(heap, NULL, end - first, sizeof *next);
    for (uint32_t i = end; i-- > first;) {
        struct family *family = &families[graph->expressions.items[i].formula];
        next[i - first] = family->first;
        *family = (struct family){graph_formula_of(graph, i)->level, i};
    }
    qsort(families, formulas, sizeof *families, by_level);
    for (size_t i = 0; i < formulas; i++) {
        evaluate_family(&e, families[i].first, next, first);
    }
    heap_free(families);
    heap_free(next);
    HEAP_DISCARD(&e.operands);
}
