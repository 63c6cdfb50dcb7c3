/* What the parts of the emitter share. */
#ifndef COMPILER_EMIT_EMITTER_H
#define COMPILER_EMIT_EMITTER_H

#include "compiler/compilation.h"

enum {
    RECENT_TUPLES = 1 << 12
};

struct emitter {
    struct compilation *c;
    struct heap *heap;
    struct ast *ast;

#define X(name, field, type, bulk) ARRAY(type) field; /* NOLINT(*-macro-parentheses): a member */
    FMT_SECTIONS(X)
#undef X

    uint32_t *record_of;            /* each definition's node or material, or none */
    uint32_t *texture_of;           /* each image's, or none */
    struct index mesh_index;        /* of the first definition to use each shape and morph */
    uint32_t recent[RECENT_TUPLES]; /* where constants with each hash were last put */
};

/* ---- values.c ---- */

/* Until emit_programs, references number expressions as the AST does. */
fmt_tuple emit_tuple(struct emitter *e, const union ast_value *values, size_t count);

/* The values of the last clause with a key, or none. */
fmt_tuple emit_clause(struct emitter *e, struct ast_range clauses, int key);

void emit_steps(struct emitter *e, struct ast_range clauses);

/* ---- programs.c ---- */

void emit_programs(struct emitter *e);

/* ---- mesh.c and hierarchy.c ---- */

uint32_t emit_mesh(struct emitter *e, const struct ast_definition *shape);

/* Reorders the latest mesh's triangles, and gives it its bounds. */
void emit_bvh(struct emitter *e, struct fmt_mesh *mesh);

#endif
