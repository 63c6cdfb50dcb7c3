/* A mesh's attributes, as glTF has them. */
#ifndef PLAYER_EXPORT_GLB_VERTICES_H
#define PLAYER_EXPORT_GLB_VERTICES_H

#include "player/export/glb/exporter.h"

enum attribute {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_COLOR,
    MORPHING_ATTRIBUTES,
    ATTRIBUTE_COLOR_AND_ALPHA = MORPHING_ATTRIBUTES,
    ATTRIBUTE_ALPHA, /* with white */
    ATTRIBUTE_UV
};

static inline const char *attribute_name(enum attribute attribute) {
    return attribute == ATTRIBUTE_POSITION ? "POSITION"
           : attribute == ATTRIBUTE_NORMAL ? "NORMAL"
           : attribute == ATTRIBUTE_UV     ? "TEXCOORD_0"
                                           : "COLOR_0";
}

/* One of those that morph. A normal is a unit vector, even where the mesh's is zero. */
static inline vec3 vertex_value(const struct shape_mesh *mesh, enum attribute attribute,
                                uint32_t vertex) {
    const struct fmt_float3 *values = attribute == ATTRIBUTE_POSITION ? mesh->positions
                                      : attribute == ATTRIBUTE_NORMAL ? mesh->normals
                                                                      : mesh->colors;
    const float *v = values[vertex].v;
    vec3 value = {float_range(v[0]), float_range(v[1]), float_range(v[2])};
    if (attribute == ATTRIBUTE_NORMAL) {
        return vec3_length(value) > 0 ? vec3_unit(value) : (vec3){0, 0, 1};
    }
    return attribute == ATTRIBUTE_COLOR ? color_clamp(linear_color(value)) : value;
}

static inline void store_vector(float *floats, vec3 v) {
    floats[0] = (float)v.x;
    floats[1] = (float)v.y;
    floats[2] = (float)v.z;
}

#endif
