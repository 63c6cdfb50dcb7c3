/* What the parts of the expansion share. */
#ifndef COMPILER_EXPAND_EXPANDER_H
#define COMPILER_EXPAND_EXPANDER_H

#include "compiler/expand/expand.h"
#include "compiler/expand/forecast.h"
#include "compiler/expand/templates.h"
#include "compiler/graph/code.h"
#include "compiler/graph/memo.h"
#include "compiler/shapes/shapes.h"

enum {
    RECENT_TUPLES = 1 << 12
};

/* A variable's value in the latest activation of its scope. */
struct cell {
    union value value;
    union value time;  /* at which a Let that uses t was evaluated */
    struct span given; /* the text of a Let's value, or of a group's argument or default */
    uint32_t cause;    /* the variable that kept it from being finite, or none */
    bool is_known;
    bool uses_time;
    bool failed;
};

/* The names that a group's instances have so far. */
struct siblings {
    size_t first, first_naming; /* of the expander's */
    struct index index;
};

/* One use of a definition: what it is expanded with, and what to go back to afterwards. */
struct use {
    uint32_t definition;
    size_t first_argument; /* of the expander's, which hold its parameters' values */
    union value time;
    bool has_own_time;
    union value outer_time;
    bool outer_uses_time;
    const struct module *outer_module;
};

struct group_frame {
    struct use use;
    struct graph_node node;
    uint32_t last_instance;
    uint32_t depth;
    double size;
    struct siblings siblings;
    size_t outer_group;   /* the frame of the group that places this one */
    size_t first_index;   /* in the expander's `indices` */
    bool outer_repeating; /* as it was before */
};

struct loop_frame {
    struct span head; /* from its keyword to its range */
    struct syntax first_item;
    uint64_t serial; /* no other run of a loop has the same */
    int64_t counter, step;
    uint64_t rounds, rounds_left;
    size_t first_index;
    bool outer_repeating;
};

struct branch_frame {
    union value condition; /* if it depends on t */
    size_t first_naming;   /* of those that the first branch makes */
};

/* A list whose items are being expanded: a group, a For, an If or an Else. */
struct frame {
    struct syntax list;
    struct syntax item; /* the one being expanded */
    uint32_t scope;     /* or none */
    union value guard;  /* 1, or the condition in t under which its instances are chosen */
    struct span guard_span;
    union {
        struct group_frame group;
        struct loop_frame loop;
        struct branch_frame branch;
    };
};

/* A call of one of the scene's functions, while its body is evaluated. */
struct call_frame {
    struct span span;
    uint32_t function;
    size_t first_argument;
};

/* What has been spent against --max-instances. */
struct budget {
    uint64_t limit;
    uint64_t instances;
    uint64_t steps, step_limit;
    uint64_t byte_limit;
    bool is_spent; /* which has been said, and ends the expansion */
};

struct expander {
    struct compilation *c;
    const struct program *program;
    const struct findings *findings; /* empty the first time */
    struct graph *graph;

    /* Where the expansion is. */
    const struct module *module;
    union value time;
    bool uses_time; /* the innermost definition, Let or call has looked at `time` */
    bool repeating; /* this text has been expanded before, or may be again in a loop */
    ARRAY(struct frame) frames;
    size_t group;           /* the innermost group's frame */
    const struct use *leaf; /* the leaf or material being made, or NULL */
    size_t leaf_frames;     /* how many lie outside that */
    ARRAY(char) indices;    /* "[2][-1]", of the loops that are under way */
    uint64_t loops_begun;
    ARRAY(struct call_frame) calls;

    /* environment.c */
    struct cell *cells;    /* for each variable */
    uint32_t *activations; /* for each scope: a number that no other activation has */
    uint32_t last_activation;
    ARRAY(struct cell) saved_cells;
    ARRAY(union value) arguments; /* of the calls and the forms that are under way */
    struct memo call_results;

    /* evaluate.c */
    struct code_builder code;
    struct templates templates;
    struct forecasts forecasts;
    ARRAY(uint8_t) operators; /* that wait for an operand */
    uint32_t nesting;
    bool failed;               /* the expression being evaluated has an error */
    uint32_t not_finite_value; /* the first variable behind it that is no finite number, or none */

    /* forms.c */
    struct memo forms;
    struct definition_state *definitions;

    struct memo parts;  /* compounds.c */
    struct memo models; /* models.c */

    /* shapes.c */
    struct shape_builder shapes;
    struct memo material_variants;
    const union value *patch_coordinates; /* u and v, while a Patch's vertex is evaluated */
    bool has_unknowns; /* they are a specialiser's, so code that depends on values fails in silence
                        */

    ARRAY(struct sibling) siblings;
    ARRAY(struct naming) namings; /* made within a choice that depends on t */
    uint8_t *looped_stems; /* for each definition: what siblings.c knows of its names in loops */
    struct budget budget;
    struct line_cursor lines;
    struct index_slot recent[RECENT_TUPLES]; /* where values with each hash were last put */

    ARRAY(double) sizes;    /* roughly how large each node is, to judge what is negligible */
    struct span solid_at;   /* the first text found that leaves the plane z = 0, or zero */
    enum compile_view view; /* that the scene asks for */
};

static inline const struct definition *definition_of(const struct expander *e,
                                                     uint32_t definition) {
    return &e->program->definitions.items[definition];
}

static inline struct frame *innermost_frame(const struct expander *e) {
    return &e->frames.items[e->frames.count - 1];
}

static inline struct group_frame *innermost_group(const struct expander *e) {
    return &e->frames.items[e->group].group;
}

static inline struct code_origin origin_of(struct expander *e, struct span span) {
    return (struct code_origin){e->module->file, line_cursor_move(&e->lines, span)};
}

/* ---- environment.c ---- */

/* Starts an activation of a scope, in which no value is known yet. None is allowed. */
void scope_push(struct expander *e, uint32_t scope);
void scope_pop(struct expander *e, uint32_t scope);

/* As popping a scope and pushing it again. */
void scope_restart(struct expander *e, uint32_t scope);

/* These give a parameter or a counter its value. */
void cell_set(struct expander *e, uint32_t variable, struct cell value);
void cell_set_number(struct expander *e, uint32_t variable, double number);

/* A variable's value at the present time. After an error it sets `failed`. */
union value variable_value(struct expander *e, uint32_t variable, struct span use);

/* The same for a call, with its arguments. */
union value call_function(struct expander *e, uint32_t function, const struct syntax *call);

/* ---- evaluate.c ---- */

/* A value that goes in the graph. False after an error, as when it is a constant that is not
 * finite.
 */
bool evaluate_value(struct expander *e, const struct syntax *node, union value *value);

/* A value that is named, passed on or compared. It is always folded, and need not be finite. */
struct cell evaluate_shared(struct expander *e, const struct syntax *node,
                            struct code_origin origin);

/* The same for one that must be finite. */
bool evaluate_finite(struct expander *e, const struct syntax *node, union value *value);

/* Checks a value that goes in the graph, and was written as or lowered from `span`. */
bool check_value(struct expander *e, union value value, struct span span);

/* ---- compile.c ---- */

/* Adds an expression's code to the builder. */
void compile_expression(struct expander *e, const struct syntax *node);

/* Counts a level of nesting, which the caller takes off again. False, with an error, past the
 * limit.
 */
bool enter_nesting(struct expander *e, struct span span);

/* ---- templates.c ---- */

#define HOLE_FOR_T FMT_NONE

/* As compile_expression, through a template where the text is repeated. */
void compile_value(struct expander *e, const struct syntax *node);

/* NULL unless the text is repeated, and can be one. It moves when another is read. */
const struct expression_template *template_for(struct expander *e, const struct syntax *node);

/* Stands in for a variable in the template that is being read. */
void template_add_hole(struct expander *e, uint32_t variable);

/* ---- forecast.c ---- */

/* Call it straight after a text has been evaluated, soundly, to `value`. */
void forecast_make(struct expander *e, const struct syntax *node, union value value);

/* Gives this round's value of the node with that inside, just as evaluating it would. False if none
 * was forecast. */
bool forecast_take(struct expander *e, const union syntax_cell *text, union value *value);

/* ---- clauses.c ---- */

struct clause {
    enum syntax_kind kind;
    struct span span;
    size_t count; /* one of the kind's forms */
    union value values[FMT_MAX_TUPLE];
    double constants[FMT_MAX_TUPLE]; /* NaN for a value that depends on t */
};

/* Evaluates a clause's values. Any kind of colour gives a SYNTAX_COLOR. False after an error. */
bool clause_evaluate(struct expander *e, const struct syntax *node, struct clause *clause);

graph_tuple add_tuple(struct expander *e, const union value *values, size_t count);

/* The same for values that scenes repeat, such as colours. It shares a recent equal tuple. */
graph_tuple add_common_tuple(struct expander *e, const union value *values, size_t count);

/* These append to the graph's names, the second in lower case, and give where they started. Only
 * the last ends a name. */
uint32_t add_text(struct expander *e, const char *text, size_t size);
uint32_t add_keyword(struct expander *e, struct span keyword);
uint32_t add_name(struct expander *e, struct span name);

/* ---- lower.c: clauses that the format lacks, in terms of those that it has ---- */

/* Each is false after an error. */
bool lower_hsv(struct expander *e, struct clause *clause);
bool lower_lookat(struct expander *e, struct clause *clause);
bool lower_field_of_view(struct expander *e, const struct clause *clause,
                         union value camera[FMT_CAMERA_PARAMETERS]);

/* ---- plausibility.c ---- */

/* Refuses impossible constants, and warns of unlikely ones. */
void check_clause(struct expander *e, const struct clause *clause, enum syntax_kind owner);

/* `spans` are zero for the parameters that were not given. */
void check_camera(struct expander *e, const union value values[FMT_CAMERA_PARAMETERS],
                  const struct span spans[FMT_CAMERA_PARAMETERS]);

/* ---- forms.c: a definition is made once for each set of arguments and each time ---- */

void forms_init(struct expander *e);

/* Goes into a definition, with the arguments and the time that an instance's clauses give. `clause`
 * is the cursor before them, or NULL for no instance. */
struct use form_enter(struct expander *e, uint32_t definition, const struct syntax *clause);

/* The record of a definition's only form, if that is what an instance of `child` means. This needs
 * no entering. */
uint32_t form_find_plain(struct expander *e, uint32_t definition, const struct syntax *child);

/* The record that was made for what was entered, or none. */
uint32_t form_find(struct expander *e, const struct use *use);

/* Whether this is the first form of its definition to be begun. */
bool form_begin(struct expander *e, const struct use *use);
void form_remember(struct expander *e, const struct use *use, uint32_t record);

/* Comes out again. */
void form_leave(struct expander *e, const struct use *use);

/* ---- lists.c ---- */

/* Each pushes a frame, unless there is nothing to expand. False after an error. */
bool loop_enter(struct expander *e, const struct syntax *list);
bool choice_enter(struct expander *e, const struct syntax *list);

/* At the end of the innermost frame's items: starts its next round or branch, or pops it. */
void loop_continue(struct expander *e);
void choice_continue(struct expander *e);

/* ---- instances.c ---- */

/* Adds an instance to the innermost group. With no child it is checked, and dropped. */
void expand_instance(struct expander *e, const struct syntax *instance, uint32_t child);

/* Adds a record to the graph, after `*last_instance` in a group, which is none at first. */
void append_instance(struct expander *e, struct graph_node *group, uint32_t *last_instance,
                     struct graph_instance record);

/* ---- siblings.c ---- */

struct siblings siblings_begin(const struct expander *e);
void siblings_end(struct expander *e, struct siblings *siblings);

/* Gives an instance's name, with a suffix if it repeats an earlier one. `id` is empty if the
 * instance is named after its child. */
uint32_t siblings_add(struct expander *e, uint32_t name, struct span id);

/* The two branches of a choice may use the same names. After the first branch, its namings from
 * `first` on are set aside, and after the second they are brought back. */
void siblings_set_aside(struct expander *e, size_t first);
void siblings_bring_back(struct expander *e, size_t first);

/* ---- leaves.c ---- */

/* A node with its name and place, and nothing else. */
struct graph_node begin_node(struct expander *e, uint32_t definition, enum fmt_node_kind kind);
uint32_t add_node(struct expander *e, struct graph_node node, double size);

/* Makes the node or the material for a definition that has been entered, unless there is one. */
uint32_t expand_leaf(struct expander *e, const struct use *use);

uint32_t expand_material(struct expander *e, uint32_t definition);

/* Notes a leaf that makes the scene 3D, and gives the leaf's size. */
double measure_leaf(struct expander *e, const struct definition *leaf,
                    const struct graph_node *node);

/* ---- models.c ---- */

/* Adds the node for an Include. `node` has its name, material and morph weight; `fit` may be NULL.
 */
uint32_t expand_model(struct expander *e, const struct definition *include, struct graph_node node,
                      const struct clause *fit);

/* ---- shapes.c ---- */

uint32_t expand_shape(struct expander *e, uint32_t number);

/* ---- compounds.c: leaves of several parts ---- */

struct compound {
    struct graph_node node;
    uint32_t last_instance;
};

/* One use of a part. */
struct placed_part {
    uint32_t geometry;         /* or none, for a sphere of radius 1 */
    uint32_t material;         /* a record of the graph, or none */
    const union value *matrix; /* its top three rows, or NULL */
    const union value *lod;    /* or NULL */
    const union value *weight; /* of a morph, or NULL */
};

/* `leaf` is the node as begin_node gives it. No other instance may be added until the end. */
struct compound compound_begin(struct graph_node leaf);
void compound_add(struct expander *e, struct compound *compound, struct placed_part part);

/* Gives the node. `size` is as for add_node. */
uint32_t compound_end(struct expander *e, const struct compound *compound, double size);

/* ---- budget.c ---- */

struct budget budget_for(const struct compilation *c, const struct program *program);

/* Counts rounds or instances. False, with an error at the statement that grew, once any part of the
 * budget is spent. `span` is the statement at hand. */
bool budget_spend(struct expander *e, uint64_t count, struct span span);

/* False, with an error, if a group would lie past the limit on depth. */
bool budget_allows_depth(struct expander *e, struct span instance);

/* ---- backtrace.c ---- */

/* Adds notes of the values and the instances that led to the last diagnostic. */
void add_backtrace(void *expander);

/* ---- view.c ---- */

void view_note_solid(struct expander *e, struct span span);

/* Notes whether a step leaves the plane, and gives the size of a thing of `size` after it. */
double view_follow_step(struct expander *e, enum fmt_step_kind kind, const double *arguments,
                        struct span span, double size);
double view_follow_transformation(struct expander *e, const struct fmt_transformation *own,
                                  struct span span, double size);

/* Decides whether the scene is flat, from what has been expanded so far. */
void view_choose(struct expander *e);

/* ---- settings.c ---- */

/* A Scene, or a CS4451 window. */
void expand_settings(struct expander *e, const struct syntax *settings);

#endif
