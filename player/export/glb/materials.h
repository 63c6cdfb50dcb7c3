/* Materials and textures. Each different look of a shape is one material. */
#ifndef PLAYER_EXPORT_GLB_MATERIALS_H
#define PLAYER_EXPORT_GLB_MATERIALS_H

#include "player/export/glb/inheritance.h"

/* A material, and what it takes from a mesh. */
struct finish {
    uint32_t material;
    bool lit, textured, takes_colors, takes_alphas;
};

/* For a shape's faces or, without `for_faces`, its lines and points. At LOD_BOX, any node will do.
 */
struct finish material_for(struct exporter *e, const struct fmt_node *node,
                           const struct inheritance *inheritance, enum lod lod, bool for_faces);

#endif
