/* What the parts of the emitter share. */
#ifndef COMPILER_EMIT_EMITTER_H
#define COMPILER_EMIT_EMITTER_H

#include "compiler/emit/emit.h"

#include <string.h>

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
    /* The records of the graph's materials, geometries and textures; none until they are used. */
    uint32_t *material_of;
    uint32_t *mesh_of;
    uint32_t *texture_of;
    ARRAY(uint32_t) used_textures;              /* the other way round */
    size_t texel_count;                         /* of them all */
    struct index_slot recent[RECENT_CONSTANTS]; /* where constants with each hash were last put */
};

static inline bool bytes_differ(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) != 0;
}

/* Gives the owner with that number its record, in a section that holds one for each owner, or else
 * stays empty while they are all `plain`. */
#define EMIT_SPARSE(e, section, owner, plain, record)                                      \
    do {                                                                                   \
        if ((e)->section.count > 0 || bytes_differ(&(record), &(plain), sizeof(record))) { \
            while ((e)->section.count < (owner)) {                                         \
                HEAP_PUSH((e)->heap, &(e)->section, plain);                                \
            }                                                                              \
            HEAP_PUSH((e)->heap, &(e)->section, record);                                   \
        }                                                                                  \
    } while (0)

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

/* ---- mesh.c, polygons.c and bvh.c ---- */

/* `name` is of a node that uses it. */
uint32_t emit_mesh(struct emitter *e, uint32_t number, const char *name);

/* Gives a record that lacks its box and its BVH. */
struct fmt_mesh emit_polygons(struct emitter *e, const struct shape *forms);

/* A mesh's triangles and their faces, anywhere but in the sections. */
struct triangle_source {
    const uint32_t *indices;
    const uint32_t *faces;
};

/* Fills in the latest mesh's triangles, and gives it its bounds. Those are tighter if it need
 * not keep their order. */
void emit_bvh(struct emitter *e, struct fmt_mesh *mesh, struct triangle_source source,
              bool keeps_order);

#endif
