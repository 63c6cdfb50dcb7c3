/* A leaf's geometry and surface at the pose's frame. */
#ifndef RUNTIME_POSE_SHAPE_H
#define RUNTIME_POSE_SHAPE_H

#include "runtime/pose/pose.h"

struct shape_mesh {
    const struct fmt_mesh *record;
    const struct fmt_float3 *positions;
    const struct fmt_float3 *morph_positions; /* without a morph, the same */
    const uint32_t *indices;
    const uint32_t *faces;
    double weight; /* of the morph; it may lie outside 0..1 */
};

struct shape_material {
    vec3 color; /* the material's, else the one given; clamped */
    double parameters[FMT_MATERIAL_PARAMETERS];
    uint32_t texture; /* or FMT_NONE */
};

struct shape_mesh shape_mesh(const struct pose *pose, const struct fmt_node *node);

/* A vertex in the mesh node's frame: morphed, and with the origin added. */
static inline vec3 shape_vertex(const struct shape_mesh *mesh, uint32_t index) {
    vec3 position = vec3_from_floats(mesh->positions[index].v);
    if (mesh->weight != 0) {
        vec3 change = vec3_sub(vec3_from_floats(mesh->morph_positions[index].v), position);
        position = vec3_add_scaled(position, mesh->weight, change);
    }
    return vec3_add(position, vec3_from_doubles(mesh->record->origin));
}

/* The source face, counted from 0, that a triangle of a mesh node is part of. */
static inline uint32_t shape_face(const struct fmt_tables *tables, const struct fmt_node *node,
                                  uint32_t triangle) {
    return tables->faces[tables->meshes[node->first].first_face + triangle] >> FMT_FACE_SHIFT;
}

/* A sphere node's radius, never negative. */
double shape_radius(const struct pose *pose, const struct fmt_node *node);

/* Without a material, the surface is `color` with ambient and diffuse factors of 1. */
struct shape_material shape_material(const struct pose *pose, const struct fmt_node *node,
                                     vec3 color);

static inline bool shape_has_face_colors(const struct fmt_tables *tables,
                                         const struct fmt_node *node) {
    return node->kind == FMT_MESH && tables->meshes[node->first].colors != FMT_NONE;
}

/* Fills in what a pose knows of a node that is not a group. */
void shape_evaluate(const struct pose *pose, const struct fmt_node *node, struct pose_node *state);

#endif
