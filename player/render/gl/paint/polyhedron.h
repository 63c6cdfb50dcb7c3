/* A small mesh, analysed for shading face by face. */
#ifndef PLAYER_RENDER_GL_PAINT_POLYHEDRON_H
#define PLAYER_RENDER_GL_PAINT_POLYHEDRON_H

#include "format/tables.h"
#include "runtime/math/vector.h"

enum {
    POLYHEDRON_TRIANGLES = 24,
    POLYHEDRON_POINTS = 24
};

struct facet {
    vec4 plane;     /* in a convex polyhedron, positive outside */
    vec3 normal;    /* as given, or zero */
    uint32_t color; /* in the vectors, or none */
    uint8_t corners[3];
    bool has_normal;
    bool as_before; /* it is shaded as the facet before it is */
};

struct polyhedron {
    uint32_t point_count, facet_count; /* 0 for a mesh that is too large, smooth or morphing */
    bool convex;                       /* and closed, so that what faces away is hidden */
    vec3 *points;                      /* each once, with the mesh's origin added */
    struct facet facets[];
};

/* One block, to be freed; NULL when memory runs out. */
struct polyhedron *polyhedron_make(const struct fmt_tables *tables, const struct fmt_mesh *mesh);

#endif
