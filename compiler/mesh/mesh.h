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

    const struct mesh *morph; /* whose positions and normals it may blend to, or NULL */
};

static inline struct fmt_float3 mesh_floats(vec3 vector) {
    return (struct fmt_float3){{(float)vector.x, (float)vector.y, (float)vector.z}};
}

/* Gives a mesh its positions, and an origin that keeps them precise. */
void mesh_set_positions(struct heap *heap, struct mesh *mesh, const vec3 *positions, size_t count);

/* Gives such an origin to a mesh that has none. */
void mesh_choose_origin(struct mesh *mesh);

/* Makes a face of each triangle that has none. They are numbered as the triangles are. */
void mesh_number_triangles(struct heap *heap, struct mesh *mesh);

/* The box round its positions, with the origin added. */
struct extent mesh_extent(const struct mesh *mesh);

/* The bytes that it holds. */
size_t mesh_bytes(const struct mesh *mesh);

void mesh_discard(struct mesh *mesh);

#endif
