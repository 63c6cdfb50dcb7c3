/* The one tree that every front end builds. Its records lie in flat arrays and refer to one another
 * by index, so that a scene in memory is about twice the size of its text. Fields under "Found" are
 * filled in by the passes. */
#ifndef COMPILER_SYNTAX_AST_H
#define COMPILER_SYNTAX_AST_H

#include "compiler/base/index.h"
#include "compiler/base/source.h"
#include "compiler/syntax/polygons.h"
#include "format/records.h"

#define AST_NONE FMT_NONE

/* ---- Values ---- */

/* A number. Numbers are finite, which leaves the bits of one NaN free to mark an index: of an
 * expression or, for a key that takes a word, of a symbol. */
union ast_value {
    double number;
    struct {
        uint32_t index;
        uint32_t mark;
    };
};

#define AST_INDEX_MARK UINT32_C(0x7FF80001)

/* Postfix code, shared by all the expressions that differ only in their operands. */
struct ast_formula {
    uint32_t first_code;
    uint32_t code_size;
    uint32_t stack_size;
    uint32_t operand_count;
    bool uses_t;
};

struct ast_expression {
    uint32_t formula;
    uint32_t first_operand;
    uint32_t line;
    struct span span;
};

/* ---- Clauses: the transforms and settings of an instance or a definition ---- */

enum ast_key {
    KEY_TRANSLATE,
    KEY_SCALE,
    KEY_ROTATE,
    KEY_XFORM,
    KEY_COLOR,
    KEY_LOD,
    KEY_FILE,  /* a symbol: a mesh's OBJ file, or a material's texture */
    KEY_MORPH, /* a symbol */
    KEY_WEIGHT,
    KEY_MATERIAL, /* a symbol */
    KEY_RADIUS,
    KEY_TYPE,
    KEY_FALLOFF,
    KEY_DEAD_DISTANCE,
    KEY_ANGULAR_FALLOFF,
    KEY_CAMERA,                                                 /* + enum fmt_camera_parameter */
    KEY_SURFACE = KEY_CAMERA + FMT_CAMERA_PARAMETERS,           /* + enum fmt_material_parameter */
    KEY_TRANSFORMATION = KEY_SURFACE + FMT_MATERIAL_PARAMETERS, /* + its kind; CS4451 only */
    KEY_COUNT = KEY_TRANSFORMATION + FMT_TRANSFORMATION_KINDS
};

struct ast_clause {
    uint32_t first_value;
    uint32_t at;
    uint16_t size; /* of its text, cut to fit */
    uint8_t key;
    uint8_t count; /* of values: one of the key's forms */
};

struct ast_range {
    uint32_t first;
    uint32_t count;
};

/* ---- Names and the graph ---- */

/* A distinct name. Materials have a namespace of their own. */
enum ast_namespace {
    NAMES_OF_NODES,
    NAMES_OF_MATERIALS
};

struct ast_symbol {
    uint32_t name;
    uint32_t meaning[2]; /* found: its definition in each namespace, or none */
    bool excused;        /* a statement that could not be read may have defined it */
    bool refused;        /* it is no name, which has been said */
};

/* A use of a name. */
struct ast_reference {
    uint32_t symbol;
    uint32_t at;
};

struct ast_instance {
    uint32_t name;
    uint32_t at;
    uint32_t line;
    struct ast_reference child;
    struct ast_range clauses;
};

enum {
    AST_MATERIAL = FMT_NODE_KINDS /* a kind of definition, beside enum fmt_node_kind */
};

struct ast_definition {
    struct ast_reference name;
    uint32_t line;
    struct ast_range instances;
    struct ast_range clauses;
    uint8_t kind;
    bool numbered; /* a light whose type is not given by name */
    bool faulty;   /* an error has cost it a clause */

    /* Found. */
    bool used;
    uint32_t material;   /* a definition, or none */
    uint32_t asset;      /* a mesh's polygons or a material's image, or none */
    uint32_t morph;      /* polygons, or none */
    uint32_t joint_cuts; /* with a morph: polygons that hold only the cuts that suit both forms */
};

struct ast_image {
    uint32_t width;
    uint32_t height;
    struct fmt_texel *texels;
};

enum ast_language {
    LANGUAGE_SCD,
    LANGUAGE_CS4451
};

struct ast {
    enum ast_language language;
    ARRAY(char) names; /* each ends with a NUL, and is known by its offset */
    ARRAY(struct ast_symbol) symbols;
    struct index symbol_index;
    ARRAY(struct ast_definition) definitions;
    ARRAY(struct ast_instance) instances;
    ARRAY(struct ast_clause) clauses;
    ARRAY(union ast_value) values;
    ARRAY(struct ast_expression) expressions;
    ARRAY(struct ast_formula) formulas;
    struct index formula_index;
    ARRAY(uint8_t) code;
    ARRAY(double) operands;
    ARRAY(struct polygons) polygons;
    ARRAY(struct ast_reference) roots; /* the last counts */

    bool has_window;
    struct span window_span;
    struct fmt_scene scene; /* its title is among the names */
    bool has_berkeley_keys;
    bool has_stanford_keys;
    bool incomplete;     /* text that could not be read may have named the root */
    uint32_t lost_names; /* definitions whose names could not be read */

    /* Found. */
    uint32_t root;         /* a definition, or none */
    ARRAY(uint32_t) order; /* the definitions that the root reaches, children first */
    ARRAY(struct ast_image) images;
    size_t texel_count; /* of them all */
    uint32_t light_numbering;
};

/* ---- Building ---- */

uint32_t ast_add_name(struct heap *heap, struct ast *ast, const char *text, size_t size);
uint32_t ast_intern(struct heap *heap, struct ast *ast, const char *text, size_t size);

/* Instances and clauses that are added from now on belong to the new definition. */
struct ast_definition *ast_add_definition(struct heap *heap, struct ast *ast, uint8_t kind,
                                          struct ast_reference name, uint32_t line);

/* Appends a clause to a range that ends with the last clause, or is empty. */
void ast_add_clause(struct heap *heap, struct ast *ast, struct ast_range *owner, enum ast_key key,
                    struct span span, const union ast_value *values, size_t count);

/* Gives back what a run of a group's instances, and their clauses, take up. */
void ast_forget_instances(struct ast *ast, struct ast_range run);

/* ---- Reading ---- */

static inline union ast_value ast_number(double number) {
    return (union ast_value){.number = number};
}

static inline union ast_value ast_index(uint32_t index) {
    return (union ast_value){.index = index, .mark = AST_INDEX_MARK};
}

static inline bool ast_is_expression(union ast_value value) {
    return value.mark == AST_INDEX_MARK;
}

static inline const char *ast_symbol_name(const struct ast *ast, uint32_t symbol) {
    return ast->names.items + ast->symbols.items[symbol].name;
}

static inline const char *ast_definition_name(const struct ast *ast, uint32_t definition) {
    return ast_symbol_name(ast, ast->definitions.items[definition].name.symbol);
}

/* The definition that an instance places, or none. */
static inline uint32_t ast_child(const struct ast *ast, const struct ast_instance *instance) {
    return ast->symbols.items[instance->child.symbol].meaning[NAMES_OF_NODES];
}

static inline const union ast_value *ast_values(const struct ast *ast,
                                                const struct ast_clause *clause) {
    return ast->values.items + clause->first_value;
}

static inline struct span ast_clause_span(const struct ast_clause *clause) {
    return (struct span){clause->at, clause->at + clause->size};
}

static inline uint32_t ast_range_end(struct ast_range range) {
    return range.first + range.count;
}

struct span ast_reference_span(const struct ast *ast, struct ast_reference reference);

const char *ast_kind_name(uint8_t kind);

/* The last clause with a key, or NULL. */
const struct ast_clause *ast_find(const struct ast *ast, struct ast_range clauses, int key);

/* The first value of that clause, or a default. */
union ast_value ast_setting(const struct ast *ast, struct ast_range clauses, int key,
                            double otherwise);

double ast_evaluate(const struct ast *ast, const struct ast_expression *expression, double t);

/* A value's number, or NaN if it depends on t. The answer is the same with and without -O0. */
double ast_constant(const struct ast *ast, union ast_value value);

/* A transform with its short form filled in. False if the clause is no transform. */
struct ast_step {
    enum fmt_step_kind kind;
    union ast_value arguments[FMT_MAX_TUPLE];
};

bool ast_step(const struct ast *ast, const struct ast_clause *clause, struct ast_step *step);

/* A camera's parameters, with their defaults. */
void ast_camera(const struct ast *ast, const struct ast_definition *camera,
                union ast_value parameters[FMT_CAMERA_PARAMETERS]);

#endif
