/* A scene whose names are resolved: the syntax trees of its files, and what each reference in them
 * means. */
#ifndef COMPILER_RESOLVE_PROGRAM_H
#define COMPILER_RESOLVE_PROGRAM_H

#include "compiler/assets/assets.h"
#include "compiler/font/font.h"
#include "compiler/syntax/tree.h"

/* In an expression, a binding is a variable or, with this bit, a built-in. */
#define BINDING_BUILTIN UINT32_C(0x80000000)

/* The scope of a For, an If or an Else, or the definition that stands in an instance. */
struct list_meaning {
    uint32_t start; /* of the list's text */
    uint32_t meaning;
};

/* One file, or one -D. */
struct module {
    struct source *source;
    struct syntax_tree tree;
    uint32_t number;    /* among the modules */
    uint32_t file;      /* among the scene's files; 0 for its own, and for a -D */
    const char *prefix; /* of its names in the compiled scene, such as "robot." */

    /* For each reference: a definition, a variable or a built-in. None after an error. */
    uint32_t *bindings;
    ARRAY(struct list_meaning) lists; /* in order */

    uint32_t root;          /* a definition, or none */
    struct syntax settings; /* its Scene or window, if it has one */
    struct span library;    /* where it says that it is one, or zero */
    uint32_t light_numbering;
};

/* The values that a list declares, which are a run of the variables. */
struct scope {
    uint32_t first_variable;
    uint32_t variable_count;
    uint32_t parameter_count; /* of a group or a function; they come first */
    uint32_t depth;           /* 0 for a file's top level */
};

struct variable {
    enum {
        VARIABLE_LET,
        VARIABLE_FUNCTION,
        VARIABLE_PARAMETER, /* of a group, whose value here is its default */
        VARIABLE_ARGUMENT,  /* of a function */
        VARIABLE_COUNTER
    } kind;
    bool used;
    bool calls_functions; /* other than built-in ones */
    struct span name;
    struct syntax value;
    const struct module *module; /* that holds the value */
    uint32_t scope;
    uint32_t arguments; /* a function's own scope */
};

struct definition {
    struct syntax node;
    const struct module *module;
    struct span name;   /* of one in an instance: the id, or else the keyword */
    uint32_t asset;     /* a shape, a texture or a Text's font, or none */
    uint32_t scope;     /* of a group or a shape that declares values, or none */
    uint32_t outer;     /* the innermost local scope round it whose values it uses, or none */
    uint32_t namesakes; /* groups before it on its line, from which the format could not tell it */
    bool is_inline;     /* it stands in an instance */
    bool has_id;
    bool used;
};

struct import {
    struct span name;
    const struct module *module; /* NULL if it could not be read */
    bool used;
};

struct program {
    ARRAY(struct module *) modules; /* the scene comes first */
    ARRAY(struct definition) definitions;
    ARRAY(struct scope) scopes;
    ARRAY(struct variable) variables;
    ARRAY(struct import) imports;
    ARRAY(struct font) fonts;
    uint32_t file_count;
    bool has_bad_define; /* a -D is at fault, and not the scene */
};

static inline const struct module *program_scene(const struct program *program) {
    return program->modules.items[0];
}

static inline uint32_t module_binding(const struct module *module, const struct syntax *reference) {
    return module->bindings[syntax_reference_number(reference)];
}

/* Whether a binding in an expression is a function. */
bool program_is_function(const struct program *program, uint32_t binding);

/* None for a list that declares nothing. */
uint32_t module_list_meaning(const struct module *module, const struct syntax *list);

/* An instance's parts. `id` is SYNTAX_NONE if it is left out, and the clauses follow `child`. */
static inline void instance_parts(const struct syntax *instance, struct syntax *id,
                                  struct syntax *child) {
    *child = syntax_first(instance);
    id->kind = SYNTAX_NONE;
    if (child->kind == SYNTAX_NAME) {
        *id = syntax_first(instance);
        syntax_next(child);
    }
    while (child->kind == SYNTAX_SKIPPED) {
        syntax_next(child);
    }
}

/* Frees the trees, and the text of every file but the scene's own. */
void program_discard(struct program *program);

#endif
