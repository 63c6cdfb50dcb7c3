/* A glTF file's trees of nodes. */
#ifndef COMPILER_GLTF_NODES_H
#define COMPILER_GLTF_NODES_H

#include "compiler/gltf/document.h"

struct gltf_node {
    const json_t *object;
    uint32_t parent; /* or none */
    bool is_listed;  /* in the scene, so far */
    bool is_placed;  /* `world` is set */
    mat4 world;
};

/* Refuses nodes that do not form trees. Gives those of the default scene, parents first. */
index_list gltf_scene_nodes(struct gltf *g);

/* From a node's frame to the model's. It follows gltf_scene_nodes. */
const mat4 *gltf_world(struct gltf *g, uint32_t node);

/* The affine matrix that glTF writes as these columns. */
mat4 gltf_matrix_of(const double columns[16]);

#endif
