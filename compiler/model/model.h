/* What a model's file holds, whatever its format: meshes, materials, and the parts that use them.
 */
#ifndef COMPILER_MODEL_MODEL_H
#define COMPILER_MODEL_MODEL_H

#include "compiler/mesh/mesh.h"
#include "format/tables.h"
#include "runtime/math/matrix.h"

struct model_material {
    bool has_color; /* otherwise it takes the inherited one */
    double color[3];
    double parameters[FMT_MATERIAL_PARAMETERS];
    uint32_t texture;                        /* as model_add_texture gives it, or none */
    struct fmt_material_extension extension; /* with no reflectance */
};

/* Shades as a shape with no material does. */
#define MODEL_PLAIN_MATERIAL                                                    \
    ((struct model_material){                                                   \
        .parameters = {[FMT_MATERIAL_AMBIENT] = 1, [FMT_MATERIAL_DIFFUSE] = 1}, \
        .texture = FMT_NONE,                                                    \
        .extension = FMT_PLAIN_MATERIAL})

/* One use of a mesh. */
struct model_part {
    uint32_t mesh;
    uint32_t material; /* or none */
    mat4 matrix;       /* affine, and finite */
};

struct model {
    ARRAY(struct mesh) meshes; /* with every index in range, and every number finite */
    ARRAY(struct model_material) materials;
    ARRAY(struct model_part) parts;
};

/* Adds an empty mesh, and a part that shows it where it stands. `material` may be NULL. */
struct mesh *model_add_whole(struct heap *heap, struct model *model,
                             const struct model_material *material);

/* The box round a model's vertices, where its parts put them. */
struct extent model_extent(struct heap *heap, const struct model *model);

bool model_same_matrix(const mat4 *a, const mat4 *b);

/* Whether two models differ only in their meshes' attributes, and in their materials. */
bool model_can_morph(const struct model *from, const struct model *to);

/* It borrows from both, so it is never discarded. */
struct model model_morph(struct heap *heap, const struct model *from, const struct model *to);

void model_discard(struct model *model);

#endif
