/* What an OBJ file says of its looks, which matters only under (materials). */
#ifndef COMPILER_OBJ_LOOKS_H
#define COMPILER_OBJ_LOOKS_H

#include "compiler/model/reader.h"

/* Where the file had got to in each list of its polygons. */
struct obj_mark {
    uint32_t face, line, point;
};

static inline struct obj_mark obj_mark_of(const struct polygons *polygons) {
    return (struct obj_mark){(uint32_t)polygons->faces.count, (uint32_t)polygons->lines.count,
                             (uint32_t)polygons->points.count};
}

struct obj_material_use {
    struct span name;
    struct obj_mark start;
};

struct obj_smoothing {
    uint32_t group; /* 0 for none */
    uint32_t first_face;
};

struct obj_looks {
    ARRAY(struct span) libraries; /* what follows each mtllib */
    ARRAY(struct obj_material_use) uses;
    ARRAY(struct obj_smoothing) smoothings;
    ARRAY(struct fmt_float3) colors; /* of the first positions, as written; NaN for none */
};

/* Gives normals to the faces that are in a smoothing group and have none. */
void obj_smooth(struct heap *heap, const struct obj_looks *looks, struct polygons *polygons);

/* Makes a mesh and a part for each material, from prepared faces. This discards the looks. */
void obj_build_model(const struct model_reader *reader, struct obj_looks *looks,
                     struct polygons *polygons);

#endif
