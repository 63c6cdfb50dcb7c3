/* What the parts of the expansion share. */
#ifndef COMPILER_EXPAND_EXPANDER_H
#define COMPILER_EXPAND_EXPANDER_H

#include "compiler/expand/code.h"
#include "compiler/expand/expand.h"

enum {
    RECENT_TUPLES = 1 << 12
};

/* The names that a group's instances have so far. */
struct siblings {
    size_t first; /* of the expander's */
    struct index index;
};

/* A group that is being expanded. */
struct group_frame {
    uint32_t definition;
    struct syntax item; /* the one being expanded */
    struct graph_node node;
    uint32_t last_instance;
    double size;
    struct siblings siblings;
};

struct expander {
    struct compilation *c;
    const struct program *program;
    const struct findings *findings; /* empty the first time */
    struct graph *graph;
    const struct module *module; /* of the text being expanded */

    uint32_t *record_of; /* each definition's node or material, or none */
    ARRAY(struct group_frame) groups;
    ARRAY(struct sibling) siblings;
    struct code_builder code;
    ARRAY(uint8_t) operators;       /* that wait for an operand */
    bool failed;                    /* the expression being evaluated has an error */
    uint32_t recent[RECENT_TUPLES]; /* where values with each hash were last put */

    struct line_cursor lines;

    ARRAY(double) sizes;  /* roughly how large each node is, to judge what is negligible */
    struct span solid_at; /* the first text found that leaves the plane z = 0, or zero */
};

/* ---- evaluate.c ---- */

/* A number or an expression in braces. False after an error. */
bool evaluate_value(struct expander *e, const struct syntax *node, union value *value);

/* ---- clauses.c ---- */

struct clause {
    enum syntax_kind kind;
    struct span span;
    size_t count; /* one of the kind's forms */
    union value values[FMT_MAX_TUPLE];
    double constants[FMT_MAX_TUPLE]; /* NaN for a value that depends on t */
};

/* Evaluates a clause's values. False after an error. */
bool clause_evaluate(struct expander *e, const struct syntax *node, struct clause *clause);

graph_tuple add_tuple(struct expander *e, const union value *values, size_t count);

/* The same for values that scenes repeat, such as colours. It shares a recent equal tuple. */
graph_tuple add_common_tuple(struct expander *e, const union value *values, size_t count);

uint32_t add_name(struct expander *e, struct span name);

/* ---- plausibility.c ---- */

/* Refuses impossible constants, and warns of unlikely ones. */
void check_clause(struct expander *e, const struct clause *clause, enum syntax_kind owner);

/* `spans` are zero for the parameters that were not given. */
void check_camera(struct expander *e, const union value values[FMT_CAMERA_PARAMETERS],
                  const struct span spans[FMT_CAMERA_PARAMETERS]);

/* ---- instances.c ---- */

/* Adds an instance to the innermost group. With no child it is checked, and dropped. */
void expand_instance(struct expander *e, const struct syntax *instance, uint32_t child);

/* ---- siblings.c ---- */

struct siblings siblings_begin(const struct expander *e);
void siblings_end(struct expander *e, struct siblings *siblings);

/* Gives an instance's name, with a suffix if it repeats an earlier one. `id` is empty if the
 * instance is named after its child. */
uint32_t siblings_add(struct expander *e, struct siblings *siblings, uint32_t name, struct span id);

/* ---- leaves.c ---- */

/* A node with its name and line, and nothing else. */
struct graph_node begin_node(struct expander *e, const struct definition *definition,
                             enum fmt_node_kind kind);
uint32_t add_node(struct expander *e, struct graph_node node, double size);

/* Each gives the definition's record, which it makes only once. */
uint32_t expand_leaf(struct expander *e, uint32_t definition);
uint32_t expand_material(struct expander *e, uint32_t definition);

/* ---- view.c ---- */

void view_note_solid(struct expander *e, struct span span);

/* Notes whether a step leaves the plane, and gives the size of a thing of `size` after it. */
double view_follow_step(struct expander *e, enum fmt_step_kind kind, const double *arguments,
                        struct span span, double size);

/* Decides whether the scene is flat, from what has been expanded so far. */
void view_choose(struct expander *e);

/* ---- window.c ---- */

void expand_window(struct expander *e, const struct syntax *window);

#endif
