/* What the parts of the emitter share. */
#ifndef COMPILER_EMIT_EMITTER_H
#define COMPILER_EMIT_EMITTER_H

#include "compiler/emit/emit.h"

enum {
    RECENT_CONSTANTS = 1 << 12
};

struct emitter {
    struct compilation *c;
    struct heap *heap;
    const struct graph *graph;
    const struct source *source;
#define X(name, field, type, flags) ARRAY(type) field; /* NOLINT(*-macro-parentheses): a member */
    FMT_SECTIONS(X)
#undef X
    /* The records of the graph's materials, shapes and textures; none until they are used. */
    uint32_t *material_of;
    uint32_t *mesh_of;
    uint32_t *texture_of;
    ARRAY(uint32_t) used_textures;              /* the other way round */
    size_t texel_count;                         /* of them all */
    struct index_slot recent[RECENT_CONSTANTS]; /* where constants with each hash were last put */
};

/* ---- values.c ---- */

/* None gives none. Until emit_programs, references number expressions as the graph does. */
fmt_tuple emit_tuple(struct emitter *e, graph_tuple tuple, size_t count);

void emit_steps(struct emitter *e, uint32_t instance);

/* ---- programs.c ---- */

void emit_programs(struct emitter *e);

/* ---- textures.c ---- */

uint32_t emit_texture(struct emitter *e, uint32_t texture);

/* The texels of every texture that has been emitted. */
const struct fmt_texel *emit_texels(struct emitter *e);

/* ---- mesh.c and bvh.c ---- */

uint32_t emit_mesh(struct emitter *e, const struct graph_node *node);

/* Reorders the latest mesh's triangles, and gives it its bounds. */
void emit_bvh(struct emitter *e, struct fmt_mesh *mesh);

#endif
