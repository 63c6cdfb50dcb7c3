/* Makes one vertex of all the corners that lie in one place. */
#ifndef COMPILER_MESH_WELD_H
#define COMPILER_MESH_WELD_H

#include "compiler/mesh/mesh.h"

/* A hash table of a mesh's positions, which only it may add to. */
struct welder {
    struct heap *heap;
    struct mesh *mesh;
    uint32_t *slots; /* or none */
    int bits;        /* of a slot's number */
};

/* `expected` is a guess at the number of vertices. */
struct welder weld_begin(struct heap *heap, struct mesh *mesh, size_t expected);

/* Gives the vertex of each corner. Every coordinate must be finite. */
void weld(struct welder *welder, const struct fmt_float3 *corners, size_t count,
          uint32_t *vertices);

void weld_end(struct welder *welder);

#endif
