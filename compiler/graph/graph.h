/* The scene as a graph: what its text means, with no name left to look up and nothing of either
 * language. A node stands once however often it is used, and comes after its children. */
#ifndef COMPILER_GRAPH_GRAPH_H
#define COMPILER_GRAPH_GRAPH_H

#include "compiler/assets/assets.h"
#include "compiler/graph/value.h"

/* Where a run of values starts, or FMT_NONE. What refers to it implies its length. */
typedef uint32_t graph_tuple;

/* Postfix code, shared by all the expressions that differ only in their operands. */
struct graph_formula {
    uint32_t first_code;
    uint32_t code_size;
    uint32_t stack_size;
    uint32_t operand_count;
    bool uses_t; /* only under -O0 can it be false */
};

struct graph_expression {
    uint32_t formula;
    uint32_t first_operand;
    uint32_t line;
};

struct graph_step {
    enum fmt_step_kind kind;
    graph_tuple arguments;
};

struct graph_instance {
    uint32_t name; /* an offset in the names */
    uint32_t line;
    uint32_t child;
    uint32_t next;       /* in its group, or none */
    uint32_t first_step; /* its steps end where the next instance's start */
    graph_tuple color;
    graph_tuple lod;
};

struct graph_node {
    uint8_t kind;       /* enum fmt_node_kind */
    uint8_t numbering;  /* of a light's type */
    bool only_mentions; /* a group's instances are no elements of their own */
    uint32_t name;
    uint32_t line;
    uint32_t first; /* a group's first instance or a mesh's shape, or none */
    graph_tuple parameters;
    graph_tuple color;
    uint32_t material;       /* or none */
    uint32_t transformation; /* or none */
};

struct graph_material {
    uint32_t name;
    uint32_t line;
    graph_tuple color;
    graph_tuple parameters;
    uint32_t texture; /* or none */
};

struct graph {
    const struct assets *assets;
    ARRAY(char) names; /* each ends with a NUL */
    ARRAY(struct graph_node) nodes;
    ARRAY(struct graph_instance) instances;
    ARRAY(struct graph_step) steps;
    ARRAY(struct fmt_transformation) transformations;
    ARRAY(struct graph_material) materials;
    ARRAY(union value) values;
    ARRAY(struct graph_expression) expressions;
    ARRAY(struct graph_formula) formulas;
    ARRAY(uint8_t) code;
    ARRAY(double) operands;

    /* The root reaches exactly the nodes before it. Those after it were made only to be checked. */
    uint32_t root; /* none after an error */
    struct span root_name;
    struct fmt_scene scene; /* its title is among the names, or none */
};

static inline const union value *graph_values(const struct graph *graph, graph_tuple tuple) {
    return graph->values.items + tuple;
}

static inline uint32_t graph_steps_end(const struct graph *graph, uint32_t instance) {
    return instance + 1 < graph->instances.count ? graph->instances.items[instance + 1].first_step
                                                 : (uint32_t)graph->steps.count;
}

static inline uint32_t graph_first_instance(const struct graph_node *node) {
    return node->kind == FMT_GROUP ? node->first : FMT_NONE;
}

double graph_evaluate(const struct graph *graph, const struct graph_expression *expression,
                      double t);

/* A value's number, or NaN if it depends on t. The answer is the same with and without -O0. */
static inline double graph_constant(const struct graph *graph, union value value) {
    if (!value_is_expression(value)) {
        return value.number;
    }
    const struct graph_expression *expression = &graph->expressions.items[value_expression(value)];
    return graph->formulas.items[expression->formula].uses_t ? NAN
                                                             : graph_evaluate(graph, expression, 0);
}

/* The same for a run of values. False if any depends on t. */
bool graph_constants(const struct graph *graph, const union value *values, size_t count,
                     double *numbers);

/* An instance's own level of detail, or NaN if that depends on t. */
double graph_constant_lod(const struct graph *graph, const struct graph_instance *instance);

void graph_discard(struct graph *graph);

#endif
