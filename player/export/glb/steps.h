/* An instance's steps at the tick last sought, as glTF can hold them. */
#ifndef PLAYER_EXPORT_GLB_STEPS_H
#define PLAYER_EXPORT_GLB_STEPS_H

#include "player/export/glb/decompose.h"
#include "player/export/glb/exporter.h"

static inline const double *step_values(const struct exporter *e, const struct fmt_step *step,
                                        double scratch[FMT_MAX_TUPLE]) {
    return pose_tuple(&e->steps, step->arguments, fmt_step_arguments[step->kind], scratch);
}

/* Lights and cameras ignore a matrix's bottom row, and courses' files often have zeros there. */
static inline bool ignores_w(const struct exporter *e, uint32_t instance) {
    return !e->holds_shapes[e->tables->instances[instance].child];
}

/* The layers of a flat scene must keep their spacing along z. */
void keep_layers(mat4 *matrix, bool moves);

/* Of a step that depends on t. */
struct affine step_matrix(const struct exporter *e, const struct fmt_step *step, uint32_t instance);

/* Whether one of an instance's matrices that depend on t shears. */
bool steps_shear(const struct exporter *e, uint32_t instance);

#endif
