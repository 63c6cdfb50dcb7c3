/* What a PLY's records hold. They may come in any order, so all are read before any is used. */
#ifndef COMPILER_PLY_ELEMENTS_H
#define COMPILER_PLY_ELEMENTS_H

#include "compiler/ply/body.h"

struct ply_color {
    float rgba[4];
};

/* One for each record, in 0..1, or none. */
struct ply_colors {
    ARRAY(struct ply_color) list;
    bool is_translucent;
};

/* A vertex whose position no mesh can hold, which is a fault only if it is used. */
struct ply_unfit {
    uint32_t vertex;
    uint32_t at; /* its offset in the file */
};

struct ply_elements {
    /* The attributes have one item for each position, or none. */
    ARRAY(vec3) positions;
    ARRAY(struct fmt_float3) normals;
    ARRAY(struct fmt_float2) uvs;
    struct ply_colors vertex_colors;
    ARRAY(struct ply_unfit) unfit;

    ARRAY(struct polygon_face) faces;
    index_list corners;
    ARRAY(struct fmt_float2) corner_uvs; /* one for each corner, or none */
    index_list face_textures; /* a number of the header's or none for each face, or empty */
    struct ply_colors face_colors;

    index_list strip_triangles;
    index_list edges;
    struct ply_colors edge_colors;
};

/* Every index that it gives is in range. False after an error. */
bool ply_read_elements(struct ply_body *body, struct ply_elements *elements);

void ply_elements_discard(struct ply_elements *elements);

#endif
