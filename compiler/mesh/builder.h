/* Turns prepared polygons into indexed triangles, lines and points. A position becomes one vertex
 * for each set of attributes that it is used with, and none if it is not used. */
#ifndef COMPILER_MESH_BUILDER_H
#define COMPILER_MESH_BUILDER_H

#include "compiler/mesh/mesh.h"

enum builder_attribute {
    BUILDER_NORMAL,
    BUILDER_MORPH_NORMAL,
    BUILDER_UV,
    BUILDER_FACE_COLOR,
    BUILDER_ATTRIBUTES
};

/* Indices in the polygons' lists, or none. Where a face crosses itself, all are none. */
struct builder_vertex {
    uint32_t position;
    uint32_t attributes[BUILDER_ATTRIBUTES];
};

struct mesh_builder {
    struct heap *heap;
    const struct polygons *shape;
    const struct polygons *morph; /* NULL, unless the caller sets it */
    const struct polygons *joint; /* likewise: the cuts that suit both */
    ARRAY(struct builder_vertex) vertices;

    ARRAY(struct polygon_crossing) blends; /* of vertices, for each crossing */
    uint32_t *first_use;                   /* of each position, as a vertex, or none */
    struct index later_uses;
    struct builder_vertex wanted;
    index_list face_vertices; /* the current face's corners, then its crossings */
};

struct mesh_builder builder_begin(struct heap *heap, const struct polygons *shape);

/* Which faces to take, by whether they have uvs. */
enum builder_faces {
    BUILDER_MAPPED = 1,
    BUILDER_UNMAPPED = 2,
    BUILDER_ALL = BUILDER_MAPPED | BUILDER_UNMAPPED
};

/* Appends a range of faces to two lists, which are as a struct mesh has them. */
void builder_add_faces(struct mesh_builder *b, uint32_t start, uint32_t end,
                       enum builder_faces which, index_list *triangles, index_list *faces);

/* Appends the vertices for a range of the shape's lines or points. */
void builder_add_bare(struct mesh_builder *b, const index_list *positions, size_t start, size_t end,
                      index_list *indices);

/* An origin that keeps the vertices so far precise. */
vec3 builder_origin(const struct mesh_builder *b);

/* Each of these three fills in an item for every vertex. `form` is the shape or its morph. */
void builder_copy_positions(const struct mesh_builder *b, const struct polygons *form, vec3 origin,
                            struct fmt_float3 *to);

/* An item is `width` floats, which are zeros for a vertex that has none. */
void builder_copy_attribute(const struct mesh_builder *b, enum builder_attribute attribute,
                            const void *from, size_t width, void *to);

/* This does only the crossings, from the other vertices' items. */
void builder_blend(const struct mesh_builder *b, size_t width, void *items);

/* Forgets the vertices so far, in time that does not grow with the rest of the shape. */
void builder_restart(struct mesh_builder *b);

void builder_end(struct mesh_builder *b);

#endif
