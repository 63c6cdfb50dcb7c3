/* Triangles whose vertices are values, on their way to becoming a geometry of the graph. */
#ifndef COMPILER_SHAPES_SURFACE_H
#define COMPILER_SHAPES_SURFACE_H

#include "compiler/shapes/shapes.h"

struct surface_vertex {
    struct vector position;
    struct vector normal; /* zero for flat shading */
    struct vector color;
    struct fmt_float2 uv;
};

/* The part of the plane that a texture covers. */
struct texture_window {
    double left, bottom, width, height;
};

/* How far a surface lies from the true shape: a length, and a share of its own longest side. */
struct deviation {
    vec3 axes; /* 1 for each along which it does */
    double length;
    double share;
};

/* A zeroed one is empty. */
struct surface {
    ARRAY(struct surface_vertex) vertices;
    index_list triangles;
    index_list faces;
    index_list welds; /* if it has these, its normals come from its triangles */
    bool has_normals, has_colors;
    bool has_planar_uvs;
    struct texture_window window; /* for those; if it has no width, the surface's own box */
    struct deviation deviation;
};

/* Gives the vertex's number. */
uint32_t surface_add_vertex(struct shape_builder *b, struct surface *s,
                            struct surface_vertex vertex);

/* Corners go anticlockwise, seen from outside. */
void surface_add_triangle(struct shape_builder *b, struct surface *s, uint32_t face,
                          struct polygon_piece piece);
void surface_add_quad(struct shape_builder *b, struct surface *s, const uint32_t corners[4]);

/* Adds a mesh to the graph, which takes it over, and gives its geometry's number. */
uint32_t shape_add_geometry(struct shape_builder *b, const struct mesh *mesh,
                            struct graph_geometry geometry);

/* Makes a geometry of a surface, and empties that. */
uint32_t surface_finish(struct shape_builder *b, struct surface *s);

static inline double mesh_size(const struct mesh *mesh) {
    return extent_longest_side(mesh_extent(mesh));
}

#endif
