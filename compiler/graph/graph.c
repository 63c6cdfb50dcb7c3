#include "compiler/graph/graph.h"

#include "runtime/vm.h"

double graph_evaluate(const struct graph *graph, const struct graph_expression *expression,
                      double t) {
    const struct graph_formula *formula = &graph->formulas.items[expression->formula];
    struct fmt_program program = {.first_code = formula->first_code,
                                  .code_size = formula->code_size,
                                  .stack_size = formula->stack_size,
                                  .first_operand = expression->first_operand,
                                  .expression_count = 1};
    double result = 0;
    vm_run(&program, graph->code.items, graph->operands.items, t, &result);
    return result;
}

bool graph_constants(const struct graph *graph, const union value *values, size_t count,
                     double *numbers) {
    bool all = true;
    for (size_t i = 0; i < count; i++) {
        numbers[i] = graph_constant(graph, values[i]);
        all &= !isnan(numbers[i]);
    }
    return all;
}

double graph_constant_lod(const struct graph *graph, const struct graph_instance *instance) {
    const double full = 3;
    return instance->lod == FMT_NONE ? full
                                     : graph_constant(graph, *graph_values(graph, instance->lod));
}

void graph_discard(struct graph *graph) {
    HEAP_DISCARD(&graph->names);
    HEAP_DISCARD(&graph->nodes);
    HEAP_DISCARD(&graph->instances);
    HEAP_DISCARD(&graph->steps);
    HEAP_DISCARD(&graph->transformations);
    HEAP_DISCARD(&graph->materials);
    HEAP_DISCARD(&graph->values);
    HEAP_DISCARD(&graph->expressions);
    HEAP_DISCARD(&graph->formulas);
    HEAP_DISCARD(&graph->code);
    HEAP_DISCARD(&graph->operands);
}
