#include "compiler/graph/graph.h"

#include "runtime/vm.h"

struct fmt_program graph_program(const struct graph *graph, uint32_t expression, uint32_t result) {
    const struct graph_formula *formula = graph_formula_of(graph, expression);
    return (struct fmt_program){.first_code = formula->first_code,
                                .code_size = formula->code_size,
                                .stack_size = formula->stack_size,
                                .first_operand = graph->expressions.items[expression].first_operand,
                                .first_expression = result,
                                .expression_count = 1};
}

/* One that is past the limit has been reported, and nothing uses it. */
void graph_evaluate(const struct graph *graph, uint32_t expression, double t, double *results) {
    struct fmt_program program = graph_program(graph, expression, expression);
    results[expression] = 0;
    if (program.stack_size <= LIMIT_STACK) {
        vm_run(&program, graph->code.items, graph->operands.items, t, results);
    }
}

double graph_constant_expression(const struct graph *graph, uint32_t expression) {
    double result = NAN;
    if (!graph_formula_of(graph, expression)->uses_t) {
        struct fmt_program program = graph_program(graph, expression, 0);
        vm_run(&program, graph->code.items, graph->operands.items, 0, &result);
    }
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

uint32_t graph_add_geometry(struct heap *heap, struct graph *graph,
                            struct graph_geometry geometry) {
    HEAP_PUSH(heap, &graph->geometries, geometry);
    return (uint32_t)graph->geometries.count - 1;
}

void graph_discard(struct graph *graph) {
    for (size_t i = 0; i < graph->meshes.count; i++) {
        mesh_discard(graph->meshes.items[i]);
        heap_free(graph->meshes.items[i]);
    }
    HEAP_DISCARD(&graph->meshes);
    HEAP_DISCARD(&graph->geometries);
    HEAP_DISCARD(&graph->requirements);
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
    HEAP_DISCARD(&graph->sources);
    HEAP_DISCARD(&graph->opacities);
    HEAP_DISCARD(&graph->expression_sources);
}
