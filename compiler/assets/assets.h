/* The meshes and images that a scene holds or names, each stored once. */
#ifndef COMPILER_ASSETS_ASSETS_H
#define COMPILER_ASSETS_ASSETS_H

#include "compiler/image/image.h"
#include "compiler/model/model.h"

struct shape {
    const struct model *model; /* or NULL for polygons, which have no materials of their own */

    /* Indices of polygons. Without a morph, the last two are none. */
    uint32_t polygons;
    uint32_t morph;
    uint32_t joint_cuts; /* which hold only the cuts that suit both forms */

    struct extent extent; /* of the vertices that it uses, in both forms */
    bool is_flat;         /* it lies in the plane z = 0 */
    double size;          /* its box's longest side */
};

struct texture {
    uint32_t width;
    uint32_t height;
    const struct fmt_texel *texels;
    enum image_alpha alpha;
};

struct assets {
    ARRAY(struct polygons) polygons;
    ARRAY(struct model *) models; /* as they were read; a morph only borrows */
    ARRAY(struct shape) shapes;
    ARRAY(struct texture) textures;
};

/* Frees all but the textures. */
void assets_discard_shapes(struct assets *assets);

#endif
