/* The typed arrays in a glTF file's buffers. */
#ifndef COMPILER_GLTF_ACCESSORS_H
#define COMPILER_GLTF_ACCESSORS_H

#include "compiler/gltf/document.h"

enum gltf_component {
    GLTF_INT8 = 5120,
    GLTF_UINT8,
    GLTF_INT16,
    GLTF_UINT16,
    GLTF_UINT32 = 5125,
    GLTF_FLOAT
};

/* Every element lies within its buffer. */
struct gltf_accessor {
    const json_t *object;
    uint32_t count;
    uint32_t width; /* components in an element */
    enum gltf_component component;
    bool is_normalized;
    const uint8_t *start; /* or NULL, for zeros */
    size_t stride;

    /* The elements that a sparse one replaces, in rising order. */
    uint32_t sparse_count;
    enum gltf_component sparse_component;
    const uint8_t *sparse_indices;
    const uint8_t *sparse_values;
};

/* The accessor that a place names, or NULL. Its width must be from `narrowest` to `widest`. */
const struct gltf_accessor *gltf_accessor(struct gltf *g, struct gltf_place place,
                                          uint32_t narrowest, uint32_t widest);

/* Refuses such an accessor, unless it is NULL or of unsigned integers. */
void gltf_require_integers(struct gltf *g, struct gltf_place place,
                           const struct gltf_accessor *accessor);

/* Some of an accessor's elements: those in a list or, with none, the first. */
struct gltf_selection {
    const uint32_t *list;
    size_t count;
};

/* Sets `width` floats for each selected element, from its components from `first` on. */
void gltf_read_floats(const struct gltf_accessor *accessor, struct gltf_selection selection,
                      uint32_t first, uint32_t width, void *floats);

/* Sets every element, of an accessor of single integers. */
void gltf_read_indices(const struct gltf_accessor *accessor, uint32_t *indices);

#endif
