/* Which meshes can be drawn without overlapping themselves, from any point of view. */
#ifndef PLAYER_RENDER_GL_BLEND_TOPOLOGY_H
#define PLAYER_RENDER_GL_BLEND_TOPOLOGY_H

#include "common/array.h"
#include "runtime/pose/shape.h"

enum topology {
    TOPOLOGY_UNKNOWN,
    TOPOLOGY_OTHER,
    TOPOLOGY_TILING,        /* triangles side by side in one plane */
    TOPOLOGY_NEARLY_CONVEX, /* its front hides its back, but may overlap itself in slivers */
    TOPOLOGY_CONVEX         /* and closed */
};

/* Zeroed, it is empty. */
struct topologies {
    ARRAY(uint8_t) meshes; /* each is found when it is first asked for */
};

void topologies_free(struct topologies *topologies);

/* Of a mesh's triangles. It is TOPOLOGY_OTHER too for a mesh that morphs, deforms or is too large
 * to check, and when memory runs out. */
enum topology topology_of(struct topologies *topologies, const struct fmt_tables *tables,
                          const struct shape_mesh *shape);

#endif
