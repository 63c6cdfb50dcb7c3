/* Arithmetic on values, any of which may depend on t. Constants give constants, so one formula
 * serves for what stands still and for what moves. No value may be an expression that is constant,
 * as those of -O0 are until they are folded. */
#ifndef COMPILER_GRAPH_ARITHMETIC_H
#define COMPILER_GRAPH_ARITHMETIC_H

#include "compiler/graph/code.h"

struct arithmetic {
    struct code_builder *code;
    struct code_origin origin;
};

struct vector {
    union value x, y, z;
};

#define NUMBER(n) value_of_number(n)
#define VECTOR(x, y, z) ((struct vector){NUMBER(x), NUMBER(y), NUMBER(z)})
#define OPERATE(a, name, ...) \
    code_operate((a)->code, FMT_OP_##name, (const union value[]){__VA_ARGS__}, (a)->origin)

static inline bool values_are_numbers(union value x, union value y) {
    return !value_is_expression(x) && !value_is_expression(y);
}

static inline union value value_add(const struct arithmetic *a, union value x, union value y) {
    return values_are_numbers(x, y) ? NUMBER(x.number + y.number)
           : x.number == 0          ? y
           : y.number == 0          ? x
                                    : OPERATE(a, ADD, x, y);
}

static inline union value value_sub(const struct arithmetic *a, union value x, union value y) {
    return values_are_numbers(x, y) ? NUMBER(x.number - y.number)
           : y.number == 0          ? x
           : x.bits == y.bits       ? NUMBER(0)
                                    : OPERATE(a, SUB, x, y);
}

static inline union value value_mul(const struct arithmetic *a, union value x, union value y) {
    return values_are_numbers(x, y)         ? NUMBER(x.number * y.number)
           : x.number == 0 || y.number == 1 ? x
           : y.number == 0 || x.number == 1 ? y
                                            : OPERATE(a, MUL, x, y);
}

static inline union value value_scale(const struct arithmetic *a, union value x, double factor) {
    return value_mul(a, x, NUMBER(factor));
}

/* x / y for a y that is never negative, and 0 where x and y both are. */
union value value_ratio(const struct arithmetic *a, union value x, union value y);

static inline bool vector_moves(struct vector v) {
    return !values_are_numbers(v.x, v.y) || value_is_expression(v.z);
}

static inline vec3 vector_numbers(struct vector v) {
    return (vec3){v.x.number, v.y.number, v.z.number};
}

struct vector vector_add(const struct arithmetic *a, struct vector u, struct vector v);
struct vector vector_sub(const struct arithmetic *a, struct vector u, struct vector v);
struct vector vector_mul(const struct arithmetic *a, struct vector v, union value factor);
struct vector vector_cross(const struct arithmetic *a, struct vector u, struct vector v);
struct vector vector_choose(const struct arithmetic *a, union value condition, struct vector u,
                            struct vector v);
union value vector_length(const struct arithmetic *a, struct vector v);

/* Zero stays zero. */
struct vector vector_unit(const struct arithmetic *a, struct vector v);

#endif
