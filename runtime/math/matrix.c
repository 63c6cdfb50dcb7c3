#include "runtime/math/matrix.h"

mat4 mat4_from_axes(vec3 x, vec3 y, vec3 z, vec3 origin) {
    return (mat4){{{x.x, y.x, z.x, origin.x},
                   {x.y, y.y, z.y, origin.y},
                   {x.z, y.z, z.z, origin.z},
                   {0, 0, 0, 1}}};
}

mat4 mat4_rotation(double degrees, vec3 axis) {
    /* Dividing by the largest part first keeps the length from overflowing or vanishing. */
    double largest = max_of(fabs(axis.x), max_of(fabs(axis.y), fabs(axis.z)));
    vec3 a = vec3_unit((vec3){axis.x / largest, axis.y / largest, axis.z / largest});
    double c = cos(degrees * MATH_DEGREE);
    vec3 s = vec3_scale(a, sin(degrees * MATH_DEGREE));
    vec3 k = vec3_scale(a, 1 - c);
    return (mat4){{{k.x * a.x + c, k.x * a.y - s.z, k.x * a.z + s.y, 0},
                   {k.y * a.x + s.z, k.y * a.y + c, k.y * a.z - s.x, 0},
                   {k.z * a.x - s.y, k.z * a.y + s.x, k.z * a.z + c, 0},
                   {0, 0, 0, 1}}};
}

bool mat4_invert_affine(const mat4 *m, mat4 *inverse) {
    vec3 a = vec4_xyz(m->row[0]);
    vec3 b = vec4_xyz(m->row[1]);
    vec3 c = vec4_xyz(m->row[2]);
    double determinant = vec3_dot(a, vec3_cross(b, c));
    if (!(fabs(determinant) > 1e-14 * vec3_length(a) * vec3_length(b) * vec3_length(c))) {
        return false;
    }
    vec3 x = vec3_scale(vec3_cross(b, c), 1 / determinant);
    vec3 y = vec3_scale(vec3_cross(c, a), 1 / determinant);
    vec3 z = vec3_scale(vec3_cross(a, b), 1 / determinant);
    mat4 linear = mat4_from_axes(x, y, z, (vec3){0, 0, 0});
    *inverse = mat4_from_axes(x, y, z, vec3_scale(mat4_direction(&linear, mat4_origin(m)), -1));
    return mat4_is_finite(inverse);
}
