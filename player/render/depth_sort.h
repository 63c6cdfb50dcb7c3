/* Puts a mesh's triangles in the order in which to blend them: the farthest centre first. */
#ifndef PLAYER_RENDER_DEPTH_SORT_H
#define PLAYER_RENDER_DEPTH_SORT_H

#include "common/array.h"
#include "runtime/pose/shape.h"

/* Memory to work in. Zeroed, it is empty. */
struct depth_sort {
    ARRAY(double) depths; /* of the vertices */
    ARRAY(uint64_t) keys; /* of the triangles, twice over */
    ARRAY(uint32_t) indices;
};

void depth_sort_free(struct depth_sort *sort);

/* Gives the triangles' indices, which last until the next call, or NULL when memory runs out.
 * `away` points away from the eye, in the mesh's frame. Those equally far keep their order. */
const uint32_t *depth_sort_triangles(struct depth_sort *sort, const struct shape_mesh *mesh,
                                     vec3 away);

#endif
