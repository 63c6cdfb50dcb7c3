/* Makes meshes of some of an OBJ file's prepared polygons. A position becomes one vertex for each
 * normal and uv that it is used with. */
#ifndef COMPILER_OBJ_BUILDER_H
#define COMPILER_OBJ_BUILDER_H

#include "compiler/mesh/mesh.h"

/* Indices in the polygons, or none. */
struct builder_corner {
    uint32_t position, normal, uv;
};

struct mesh_builder {
    struct heap *heap;
    const struct polygons *polygons;
    const struct fmt_float3 *colors; /* of the first positions; NaN for none */
    size_t color_count;
    uint32_t *first_use; /* of each position, as a vertex, or none */
    index_list face_vertices;

    /* Of the mesh being built. */
    struct mesh mesh;
    ARRAY(struct builder_corner) corners;  /* of each vertex; all none for a crossing */
    ARRAY(struct polygon_crossing) blends; /* of vertices, for each crossing */
    struct index later_uses;
    struct builder_corner wanted;
};

struct mesh_builder builder_begin(struct heap *heap, const struct polygons *polygons,
                                  const struct fmt_float3 *colors, size_t color_count);

/* Which faces to take, by whether they have uvs. */
enum builder_faces {
    BUILDER_MAPPED = 1,
    BUILDER_UNMAPPED = 2,
    BUILDER_ALL = BUILDER_MAPPED | BUILDER_UNMAPPED
};

/* Each takes a range of one of the polygons' lists. */
void builder_add_faces(struct mesh_builder *b, uint32_t start, uint32_t end,
                       enum builder_faces which);
void builder_add_lines(struct mesh_builder *b, uint32_t start, uint32_t end);
void builder_add_points(struct mesh_builder *b, uint32_t start, uint32_t end);

/* Gives what has been added, and starts afresh. */
struct mesh builder_take_mesh(struct mesh_builder *b);

void builder_end(struct mesh_builder *b);

#endif
