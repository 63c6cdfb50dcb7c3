/* Indexed triangles, lines and points, as the format stores them. */
#ifndef COMPILER_MESH_MESH_H
#define COMPILER_MESH_MESH_H

#include "compiler/mesh/polygons.h"

struct mesh {
    vec3 origin; /* added to every position */
    ARRAY(struct fmt_float3) positions;

    /* Each has an item for every position, or is empty. */
    ARRAY(struct fmt_float3) normals;
    ARRAY(struct fmt_float3) colors;
    ARRAY(struct fmt_float2) uvs;
    ARRAY(float) alphas;
    index_list welds;

    index_list triangles; /* three vertices each */
    index_list faces;     /* for each triangle: its face, shifted, and its outline's bits */
    index_list lines;     /* pairs of vertices */
    index_list points;
};

/* The bytes that it holds. */
size_t mesh_bytes(const struct mesh *mesh);

void mesh_discard(struct mesh *mesh);

#endif
