#include "compiler/shapes/parts.h"

void shape_builder_discard(struct shape_builder *b) {
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        HEAP_DISCARD(&b->samples.results[i]);
    }
    memo_discard(&b->geometries);
    HEAP_DISCARD(&b->parts);
}

void shape_add_part(struct shape_builder *b, uint32_t geometry, struct affine matrix) {
    shape_add_chosen_part(b, NUMBER(1), geometry, matrix);
}

void shape_add_chosen_part(struct shape_builder *b, union value is_shown, uint32_t geometry,
                           struct affine matrix) {
    HEAP_PUSH(b->heap, &b->parts, (struct shape_part){geometry, matrix, is_shown});
}

/* The x axis turns with the shortest arc from +y, or from -y if that is nearer. */
struct affine affine_along(const struct arithmetic *a, struct vector from, struct vector to,
                           union value radius) {
    struct vector axis = vector_sub(a, to, from);
    struct vector y = vector_unit(a, axis);
    union value sign = OPERATE(a, IF, OPERATE(a, LESS, y.y, NUMBER(0)), NUMBER(-1), NUMBER(1));
    struct vector halfway = {y.x, value_add(a, y.y, sign), y.z};
    union value share = OPERATE(a, DIV, y.x, value_mul(a, halfway.y, sign));
    struct vector x =
        vector_mul(a, vector_sub(a, VECTOR(1, 0, 0), vector_mul(a, halfway, share)), radius);
    struct vector z = vector_cross(a, x, y);
    return (struct affine){x, axis, z, vector_add(a, from, vector_mul(a, axis, NUMBER(0.5)))};
}

union value polyline_collapse(const struct arithmetic *a, struct polyline path,
                              struct vector *positions) {
    size_t sure = 0; /* the first point that is always chosen, or else the last */
    while (sure + 1 < path.count && value_is_expression(path.points[sure].is_chosen)) {
        sure++;
    }
    struct vector last = path.points[sure].position;
    union value any = path.points[sure].is_chosen;
    for (size_t i = sure; i-- > 0;) {
        last = vector_choose(a, path.points[i].is_chosen, path.points[i].position, last);
        any = value_is_expression(any) ? OPERATE(a, OR, any, path.points[i].is_chosen) : any;
    }
    for (size_t i = 0; i < path.count; i++) {
        last = positions[i] =
            vector_choose(a, path.points[i].is_chosen, path.points[i].position, last);
    }
    return any;
}
