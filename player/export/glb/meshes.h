/* Meshes. Vertices and indices are stored once, whatever materials they are shown in. */
#ifndef PLAYER_EXPORT_GLB_MESHES_H
#define PLAYER_EXPORT_GLB_MESHES_H

#include "player/export/glb/inheritance.h"

/* A node at a lod, or FMT_NONE if nothing shows. A mesh lacks its origin, a sphere has a radius of
 * 1, and a box is the outline of the unit cube. */
uint32_t mesh_for(struct exporter *e, const struct fmt_node *node,
                  const struct inheritance *inheritance, enum lod lod);

#endif
