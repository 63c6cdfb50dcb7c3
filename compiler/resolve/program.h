/* A scene whose names are resolved: its syntax tree, and what each reference in it means. */
#ifndef COMPILER_RESOLVE_PROGRAM_H
#define COMPILER_RESOLVE_PROGRAM_H

#include "compiler/assets/assets.h"
#include "compiler/syntax/tree.h"

struct module {
    const struct syntax_tree *tree;
    /* For each reference: a definition or, in an expression, a built-in. None after an error. */
    uint32_t *bindings;
    uint32_t root; /* a definition, or none */
    struct syntax window;
    uint32_t light_numbering;
};

struct definition {
    struct syntax node;
    const struct module *module;
    uint32_t asset; /* a mesh's shape or a material's texture, or none */
    bool used;
};

struct program {
    struct module *scene;
    ARRAY(struct definition) definitions;
};

static inline uint32_t module_binding(const struct module *module, const struct syntax *reference) {
    return module->bindings[syntax_reference_number(reference)];
}

static inline struct span definition_name(const struct definition *definition) {
    return syntax_first(&definition->node).span;
}

#endif
