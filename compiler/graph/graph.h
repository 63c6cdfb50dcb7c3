/* The scene as a graph: what its text means, with no name left to look up and nothing of either
 * language. A node stands once however often it is used, and comes after its children. */
#ifndef COMPILER_GRAPH_GRAPH_H
#define COMPILER_GRAPH_GRAPH_H

#include "compiler/assets/assets.h"
#include "compiler/graph/value.h"
#include "compiler/mesh/mesh.h"

/* Where a run of values starts, or FMT_NONE. What refers to it implies its length. */
typedef uint32_t graph_tuple;

/* Postfix code, shared by all the expressions that differ only in their operands. */
struct graph_formula {
    uint32_t first_code;
    uint32_t code_size;
    uint32_t stack_size;
    uint32_t operand_count;
    uint32_t level;    /* above that of every expression that it loads */
    bool uses_t;       /* only under -O0 can it be false */
    bool has_unshared; /* else no two of its expressions are equal */
};

/* The operand of a `load` is the number of an earlier expression. */
struct graph_expression {
    uint32_t formula;
    uint32_t first_operand;
    uint32_t line;
};

struct __attribute__((packed)) graph_step {
    uint8_t kind; /* enum fmt_step_kind */
    graph_tuple arguments;
};

struct graph_instance {
    uint32_t name; /* an offset in the names */
    uint32_t line : 31;
    uint32_t is_chosen_by_t : 1; /* its lod is 0 while an If does not choose it */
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
    uint8_t flags;      /* of its extension */
    uint32_t name;
    uint32_t source; /* its file, and its instances' */
    uint32_t line;
    uint32_t first; /* a group's first instance or a mesh's geometry, or none */
    graph_tuple parameters;
    graph_tuple color;
    uint32_t material;       /* or none */
    uint32_t transformation; /* or none */
    graph_tuple offset;      /* of a light */
};

struct graph_material {
    uint32_t name;
    uint32_t line;
    graph_tuple color;
    graph_tuple parameters;
    uint32_t texture;                        /* or none */
    struct fmt_material_extension extension; /* whose tuple is the graph's */
    bool has_specular_key;
    enum fmt_spelling spelling;
};

/* What a mesh node draws: one of the assets' shapes, or else a mesh. */
struct graph_geometry {
    uint32_t shape; /* or none */
    const struct mesh *mesh;
    graph_tuple positions, normals, colors; /* as in a mesh's extension */
    struct fmt_approximation approximation; /* which names an earlier geometry */
};

/* A value that a shape is made from. It must be finite whenever the shape is drawn and `guard` is
 * not 0, and a size must not be negative either. */
struct graph_requirement {
    uint32_t node;
    uint32_t expression : 31;
    uint32_t is_size : 1;
    union value guard;
};

/* A size may fall this far below 0, as rounding makes sin(2 pi) do. */
#define GRAPH_SIZE_TOLERANCE 1e-9

struct graph {
    const struct assets *assets;
    ARRAY(char) names; /* each ends with a NUL */
    ARRAY(struct graph_node) nodes;
    ARRAY(struct graph_instance) instances;
    ARRAY(struct graph_step) steps;
    ARRAY(struct fmt_transformation) transformations;
    ARRAY(struct graph_material) materials;
    ARRAY(struct graph_geometry) geometries; /* the assets' shapes come first, in their order */
    ARRAY(struct mesh *) meshes;             /* those that the expansion has made */
    ARRAY(struct graph_requirement) requirements;
    ARRAY(union value) values;
    ARRAY(struct graph_expression) expressions;
    ARRAY(struct graph_formula) formulas;
    ARRAY(uint8_t) code;
    ARRAY(double) operands;
    ARRAY(uint32_t) sources; /* the names of the scene's files */

    /* Few scenes need these, so each ends after its last entry that is not the default. */
    ARRAY(graph_tuple) opacities;       /* for each instance; by default none */
    ARRAY(uint32_t) expression_sources; /* for each expression; by default 0 */

    /* The root reaches exactly the nodes before it. Those after it were made only to be checked. */
    uint32_t root; /* none after an error */
    struct span root_name;
    struct fmt_scene scene; /* its title is among the names, or none */
    bool has_settings;
    struct fmt_settings settings;
    bool is_abandoned; /* a limit ended the expansion half way, so nothing here can be followed */
};

/* The geometry of a mesh that stands still, and has no coarser form. */
static inline struct graph_geometry graph_geometry_of(const struct mesh *mesh) {
    return (struct graph_geometry){FMT_NONE, mesh,     FMT_NONE,
                                   FMT_NONE, FMT_NONE, {.mesh = FMT_NONE}};
}

static inline bool graph_geometry_deforms(const struct graph_geometry *geometry) {
    return geometry->positions != FMT_NONE || geometry->normals != FMT_NONE ||
           geometry->colors != FMT_NONE;
}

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

static inline const struct graph_formula *graph_formula_of(const struct graph *graph,
                                                           uint32_t expression) {
    return &graph->formulas.items[graph->expressions.items[expression].formula];
}

static inline graph_tuple graph_opacity(const struct graph *graph, uint32_t instance) {
    return instance < graph->opacities.count ? graph->opacities.items[instance] : FMT_NONE;
}

/* An expression as a program of one lane, whose value goes in `results[result]`. */
struct fmt_program graph_program(const struct graph *graph, uint32_t expression, uint32_t result);

/* Fills in one of `results`, which already holds those of the expressions before it. */
void graph_evaluate(const struct graph *graph, uint32_t expression, double t, double *results);

/* The number that an expression gives, or NaN if it depends on t. */
double graph_constant_expression(const struct graph *graph, uint32_t expression);

/* A value's number, or NaN if it depends on t. The answer is the same with and without -O0. */
static inline double graph_constant(const struct graph *graph, union value value) {
    return value_is_expression(value) ? graph_constant_expression(graph, value_expression(value))
                                      : value.number;
}

/* Under -O0 a constant may still be an expression. This makes it a number. */
static inline union value graph_fold(const struct graph *graph, union value value) {
    double number = graph_constant(graph, value);
    return isnan(number) ? value : value_of_number(number);
}

/* As graph_constant, for a run of values. False if any depends on t. */
bool graph_constants(const struct graph *graph, const union value *values, size_t count,
                     double *numbers);

/* An instance's own level of detail, or NaN if that depends on t. */
double graph_constant_lod(const struct graph *graph, const struct graph_instance *instance);

/* Gives its number. */
uint32_t graph_add_geometry(struct heap *heap, struct graph *graph, struct graph_geometry geometry);

void graph_discard(struct graph *graph);

#endif
