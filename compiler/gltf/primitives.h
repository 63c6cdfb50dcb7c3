/* A glTF primitive becomes one mesh. All are opened, and so counted, before any is built. */
#ifndef COMPILER_GLTF_PRIMITIVES_H
#define COMPILER_GLTF_PRIMITIVES_H

#include "compiler/gltf/accessors.h"
#include "compiler/gltf/materials.h"

enum gltf_mode {
    GLTF_POINTS,
    GLTF_LINES,
    GLTF_LINE_LOOP,
    GLTF_LINE_STRIP,
    GLTF_TRIANGLES,
    GLTF_TRIANGLE_STRIP,
    GLTF_TRIANGLE_FAN
};

/* How a node holds a mesh at rest. */
struct gltf_pose {
    const json_t *weights; /* of the morph targets, or NULL */
    uint32_t skin;         /* or none */
};

struct gltf_skin {
    bool is_read;
    size_t joint_count;
    mat4 *joints; /* from the mesh's frame to the model's */
};

/* A morph target that has a weight. Either accessor may be NULL. */
struct gltf_target {
    double weight;
    const struct gltf_accessor *positions, *normals;
};

/* Four joints for each vertex, and their weights. */
struct gltf_influences {
    struct gltf_place place;
    const struct gltf_accessor *joints, *weights;
};

struct gltf_primitive {
    const json_t *object;
    const json_t *attributes;
    const struct gltf_material *material;
    enum gltf_mode mode;
    uint32_t corner_count; /* as the file lists them */
    uint32_t item_count;   /* triangles, lines or points */
    uint32_t first_face;
    /* All but the positions may be NULL. */
    const struct gltf_accessor *indices, *positions, *normals, *colors, *uvs;
    ARRAY(struct gltf_target) targets;
    ARRAY(struct gltf_influences) influences;
    const struct gltf_skin *skin; /* or NULL; with one, the mesh is built in the model's frame */
};

/* False if it draws nothing. */
bool gltf_open_primitive(struct gltf *g, const json_t *object, struct gltf_pose pose,
                         struct gltf_primitive *primitive);

void gltf_build_primitive(struct gltf *g, const struct gltf_primitive *primitive,
                          struct mesh *mesh);

/* Whether it has corners that make no whole triangle or line. */
bool gltf_has_spare_corners(const struct gltf_primitive *primitive);

/* Gives the accessor that a place names, or NULL, having checked that it has an element for each
 * of the primitive's vertices. */
const struct gltf_accessor *gltf_attribute(struct gltf *g, const struct gltf_primitive *primitive,
                                           struct gltf_place place, uint32_t narrowest,
                                           uint32_t widest);

/* ---- Morphs and skins ---- */

void gltf_open_pose(struct gltf *g, struct gltf_pose pose, struct gltf_primitive *primitive);

/* Moves a mesh's positions and normals, which are those of the selected vertices. */
void gltf_apply_pose(struct gltf *g, const struct gltf_primitive *primitive,
                     struct gltf_selection vertices, struct mesh *mesh);

#endif
