/* The base colour of a glTF material, with its texture and its alpha. */
#ifndef COMPILER_GLTF_MATERIALS_H
#define COMPILER_GLTF_MATERIALS_H

#include "compiler/gltf/document.h"

struct gltf_material {
    bool is_read;
    uint32_t number; /* in the model, or none */
    bool uses_alpha;
    uint32_t uv_set;
    double uv_rows[2][3]; /* take the file's (u, v, 1) to ours */
};

struct gltf_image {
    bool is_read;
    uint32_t texture; /* or none */
};

/* The material that a place names, which it adds to the model, or else the default one. */
const struct gltf_material *gltf_material(struct gltf *g, struct gltf_place place);

/* glTF's numbers measure light, and our colours, like an image's, are sRGB. It clamps to 0..1. */
double gltf_srgb_of(double linear);

#endif
