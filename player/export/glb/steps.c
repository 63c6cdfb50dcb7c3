#include "player/export/glb/steps.h"

#include "runtime/math/transform.h"

void keep_layers(mat4 *matrix, bool moves) {
    double w = matrix->row[3].w;
    matrix->row[0].z = matrix->row[1].z = matrix->row[3].z = 0;
    matrix->row[2] = (vec4){0, 0, moves || matrix->row[2].z == 0 ? w : matrix->row[2].z, 0};
}

struct affine step_matrix(const struct exporter *e, const struct fmt_step *step,
                          uint32_t instance) {
    double scratch[FMT_MAX_TUPLE];
    mat4 matrix = mat4_identity();
    transform_step(&matrix, step->kind, step_values(e, step, scratch));
    if (ignores_w(e, instance)) {
        matrix.row[3] = (vec4){0, 0, 0, 1};
    }
    if (e->layer_gap > 0) {
        keep_layers(&matrix, true);
    }
    return affine_of(&matrix);
}

bool steps_shear(const struct exporter *e, uint32_t instance) {
    const struct fmt_instance *record = &e->tables->instances[instance];
    for (uint32_t i = 0; i < record->step_count; i++) {
        const struct fmt_step *step = &e->tables->steps[record->first_step + i];
        if (step->kind >= FMT_STEP_AFFINE && fmt_is_animated(step->arguments)) {
            struct affine matrix = step_matrix(e, step, instance);
            if (!factor_is_identity(FACTOR_SHEAR, decompose(&matrix).factors[FACTOR_SHEAR])) {
                return true;
            }
        }
    }
    return false;
}
