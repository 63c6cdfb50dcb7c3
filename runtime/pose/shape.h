/* A leaf's geometry and surface at the pose's frame. */
#ifndef RUNTIME_POSE_SHAPE_H
#define RUNTIME_POSE_SHAPE_H

#include "runtime/pose/deform.h"

/* The one way to read a mesh, since what the file holds of one that deforms is out of date. Its
 * normals and BVH are this frame's only once the pose is enclosed. */
struct shape_mesh {
    const struct fmt_mesh *record; /* for its counts, origin, box and radius */
    const struct fmt_float3 *positions;
    const struct fmt_float3 *morph_positions; /* without a morph, the same */

    /* Each of these five has an item for every vertex, or is NULL. */
    const struct fmt_float3 *normals;
    const struct fmt_float3 *morph_normals; /* without any of their own, the same */
    const struct fmt_float3 *colors;        /* not clamped */
    const float *alphas;
    const struct fmt_float2 *uvs;

    const uint32_t *indices;
    const uint32_t *faces;
    const struct fmt_bound *bounds; /* its BVH; NULL if it has none that holds at this weight */
    double weight;                  /* of the morph; it may lie outside 0..1 */
    uint32_t index;                 /* among the file's meshes */
    bool deforms;                   /* its vertices hold only until the pose's `moment` changes */
};

struct shape_material {
    vec3 color; /* the material's, else the one given; clamped */
    double parameters[FMT_MATERIAL_PARAMETERS];
    uint32_t texture; /* or FMT_NONE */
    struct fmt_material_extension extension;
    double reflectance; /* the extension's, else the specular factor */
};

struct shape_mesh shape_mesh(const struct pose *pose, const struct fmt_node *node);

/* Any of the file's meshes, unmorphed. For one that no node uses, such as a coarser approximation,
 * first call deform_mesh, and do without the mesh if that fails. */
struct shape_mesh shape_mesh_at(const struct pose *pose, uint32_t index);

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
void shape_evaluate(struct pose *pose, const struct fmt_node *node, struct pose_node *state);

#endif
