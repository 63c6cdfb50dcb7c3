#include "compiler/graph/arithmetic.h"

#include <float.h>

union value value_ratio(const struct arithmetic *a, union value x, union value y) {
    return x.number == 0 ? x : OPERATE(a, DIV, x, OPERATE(a, MAX, y, NUMBER(DBL_MIN)));
}

struct vector vector_add(const struct arithmetic *a, struct vector u, struct vector v) {
    v.x = value_add(a, u.x, v.x);
    v.y = value_add(a, u.y, v.y);
    v.z = value_add(a, u.z, v.z);
    return v;
}

struct vector vector_sub(const struct arithmetic *a, struct vector u, struct vector v) {
    v.x = value_sub(a, u.x, v.x);
    v.y = value_sub(a, u.y, v.y);
    v.z = value_sub(a, u.z, v.z);
    return v;
}

struct vector vector_mul(const struct arithmetic *a, struct vector v, union value factor) {
    v.x = value_mul(a, v.x, factor);
    v.y = value_mul(a, v.y, factor);
    v.z = value_mul(a, v.z, factor);
    return v;
}

static union value determinant(const struct arithmetic *a, union value p, union value q,
                               union value r, union value s) {
    union value first = value_mul(a, p, s);
    return value_sub(a, first, value_mul(a, q, r));
}

struct vector vector_cross(const struct arithmetic *a, struct vector u, struct vector v) {
    struct vector product;
    product.x = determinant(a, u.y, u.z, v.y, v.z);
    product.y = determinant(a, u.z, u.x, v.z, v.x);
    product.z = determinant(a, u.x, u.y, v.x, v.y);
    return product;
}

struct vector vector_choose(const struct arithmetic *a, union value condition, struct vector u,
                            struct vector v) {
    v.x = u.x.bits == v.x.bits ? v.x : OPERATE(a, IF, condition, u.x, v.x);
    v.y = u.y.bits == v.y.bits ? v.y : OPERATE(a, IF, condition, u.y, v.y);
    v.z = u.z.bits == v.z.bits ? v.z : OPERATE(a, IF, condition, u.z, v.z);
    return v;
}

union value vector_length(const struct arithmetic *a, struct vector v) {
    union value in_plane = OPERATE(a, HYPOT, v.x, v.y);
    return v.z.number == 0 ? in_plane : OPERATE(a, HYPOT, in_plane, v.z);
}

struct vector vector_unit(const struct arithmetic *a, struct vector v) {
    union value length = vector_length(a, v);
    v.x = value_ratio(a, v.x, length);
    v.y = value_ratio(a, v.y, length);
    v.z = value_ratio(a, v.z, length);
    return v;
}
