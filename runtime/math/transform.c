#include "runtime/math/transform.h"

#include <string.h>

static void rotate_about_z(mat4 *m, double degrees) {
    double c = cos(degrees * MATH_DEGREE);
    double s = sin(degrees * MATH_DEGREE);
    vec4 x = m->row[0];
    vec4 y = m->row[1];
    m->row[0] = vec4_add_scaled(vec4_scale(x, c), -s, y);
    m->row[1] = vec4_add_scaled(vec4_scale(x, s), c, y);
}

static void apply_rows(mat4 *m, const double *entries, size_t row_count) {
    mat4 step = mat4_identity();
    memcpy(&step, entries, row_count * sizeof(vec4));
    *m = mat4_mul(&step, m);
}

void transform_step(mat4 *m, enum fmt_step_kind kind, const double *arguments) {
    switch (kind) {
    case FMT_STEP_TRANSLATE:
        for (int i = 0; i < 3; i++) {
            m->row[i] = vec4_add_scaled(m->row[i], arguments[i], m->row[3]);
        }
        break;
    case FMT_STEP_SCALE:
        for (int i = 0; i < 3; i++) {
            m->row[i] = vec4_scale(m->row[i], arguments[i]);
        }
        break;
    case FMT_STEP_ROTATE_Z:
        rotate_about_z(m, arguments[0]);
        break;
    case FMT_STEP_ROTATE: {
        mat4 turn = mat4_rotation(arguments[0], vec3_from_doubles(arguments + 1));
        *m = mat4_mul(&turn, m);
        break;
    }
    default:
        apply_rows(m, arguments, kind == FMT_STEP_AFFINE ? 3 : 4);
        break;
    }
}

mat4 transform_matrix(const struct fmt_transformation *transformation) {
    const double *arguments = transformation->arguments;
    vec3 v = vec3_from_doubles(arguments);
    switch (transformation->kind) {
    case FMT_TRANSLATE:
        return mat4_translation(v);
    case FMT_SCALE:
        return (mat4){{{v.x, 0, 0, 0}, {0, v.y, 0, 0}, {0, 0, v.z, 0}, {0, 0, 0, 1}}};
    case FMT_ROTATE:
        return v.x == 0 && v.y == 0 && v.z == 0 ? mat4_identity() : mat4_rotation(arguments[3], v);
    case FMT_ROTATE_X:
        return mat4_rotation(arguments[0], (vec3){1, 0, 0});
    case FMT_ROTATE_Y:
        return mat4_rotation(arguments[0], (vec3){0, 1, 0});
    case FMT_ROTATE_Z:
        return mat4_rotation(arguments[0], (vec3){0, 0, 1});
    default:
        return mat4_identity();
    }
}
