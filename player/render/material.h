/* A leaf's material, as a renderer uses it. */
#ifndef PLAYER_RENDER_MATERIAL_H
#define PLAYER_RENDER_MATERIAL_H

#include "runtime/pose/shape.h"

static inline vec3 texel_color(struct fmt_texel texel) {
    const float most = UINT8_MAX;
    const uint8_t *rgba = texel.rgba;
    return (vec3){(float)rgba[0] / most, (float)rgba[1] / most, (float)rgba[2] / most};
}

/* A texture's mean is the colour of outlines, and of a shape on which it cannot be placed. */
static inline struct shape_material material_of(const struct pose *pose,
                                                const struct fmt_node *node, vec3 inherited) {
    const struct fmt_tables *tables = pose->tables;
    struct shape_material material = shape_material(pose, node, inherited);
    if (material.texture != FMT_NONE) {
        material.color = texel_color(tables->textures[material.texture].mean);
        if (node->kind == FMT_CUBE ||
            (node->kind == FMT_MESH && tables->meshes[node->first].uvs == FMT_NONE)) {
            material.texture = FMT_NONE;
        }
    }
    return material;
}

#endif
