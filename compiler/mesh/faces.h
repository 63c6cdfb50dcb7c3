/* Readies a shape's faces to become triangles, while their text is there to point at. */
#ifndef COMPILER_MESH_FACES_H
#define COMPILER_MESH_FACES_H

#include "compiler/compilation.h"
#include "compiler/mesh/mesh.h"

/* Cuts up the faces that are not convex, warns of those without area, and holds the shape, whose
 * place is `whole`, to the limits. Every index must be in range. */
void prepare_faces(struct compilation *c, struct polygons *polygons, struct span whole);

/* Whether two shapes differ only in where their vertices are, as a morph's forms must. */
bool have_same_faces(const struct polygons *a, const struct polygons *b);

/* Polygons that hold only cuts: those that suit both forms of a morph. It warns at `span` of a face
 * that gets none. */
struct polygons cut_for_morph(struct compilation *c, const struct polygons *from,
                              const struct polygons *to, struct span span);

/* Adds a face of some of a mesh's vertices, whose attributes must be there already. One
 * that crosses itself adds vertices. False after an error, which is reported at `span`. */
bool mesh_add_face(struct compilation *c, struct mesh *mesh, const uint32_t *vertices,
                   uint32_t count, uint32_t face, struct span span);

/* A face's corner, seen along an axis. The third coordinate is 0. */
typedef double flat_corner[3];

enum tessellation {
    TESSELLATED,
    TOO_MANY_CROSSINGS,
    TOO_INTRICATE
};

/* Adds a cut that fills a face by the odd-even rule. It may change `corners`. */
enum tessellation tessellate(struct heap *heap, struct polygons *polygons, uint32_t face,
                             flat_corner *corners, uint32_t count);

struct contours {
    flat_corner *corners;
    const uint32_t *ends; /* of each contour's corners */
    uint32_t count;       /* at least 1 */
    bool is_nonzero;      /* they fill by the non-zero rule, and not by the odd-even one */
};

/* The same for several contours. Its triangles go anticlockwise. */
enum tessellation tessellate_contours(struct heap *heap, struct polygons *polygons,
                                      const struct contours *contours);

/* The corners that each side passes along an axis, summed. Cutting a face sweeps it along x, and
 * may first swap its x and y. */
int64_t sweep_length(struct heap *heap, flat_corner *corners, uint32_t count, int axis);

#endif
