/* Clauses that the format lacks, worked out in terms of those that it has. Each step folds where it
 * can, so constants give constants. */
#include "compiler/expand/expander.h"

struct lowering {
    struct code_builder *code;
    struct code_origin origin;
};

struct vector {
    union value x, y, z;
};

#define OPERATE(l, name, ...) \
    code_operate((l)->code, FMT_OP_##name, (const union value[]){__VA_ARGS__}, (l)->origin)
#define NUMBER(n) value_of_number(n)

static struct lowering lowering_of(struct expander *e, const struct clause *clause) {
    return (struct lowering){&e->code, origin_of(e, clause->span)};
}

static bool finish_clause(struct expander *e, struct clause *clause, enum syntax_kind kind,
                          size_t count) {
    bool sound = true;
    e->not_finite_value = FMT_NONE;
    for (size_t i = 0; i < count && sound; i++) {
        sound = check_value(e, clause->values[i], clause->span);
    }
    clause->kind = kind;
    clause->count = count;
    graph_constants(e->graph, clause->values, count, clause->constants);
    return sound;
}

/* Round the hue's circle of six sectors, each part falls, stays low, rises and stays high. */
bool lower_hsv(struct expander *e, struct clause *clause) {
    static const double first_sectors[3] = {5, 3, 1};
    struct lowering lowering = lowering_of(e, clause);
    const struct lowering *l = &lowering;
    union value hue = OPERATE(l, MUL, clause->values[0], NUMBER(6));
    union value saturation = clause->values[1];
    union value brightness = clause->values[2];
    for (size_t i = 0; i < 3; i++) {
        union value sector =
            OPERATE(l, MOD, OPERATE(l, ADD, hue, NUMBER(first_sectors[i])), NUMBER(6));
        union value dip =
            OPERATE(l, CLAMP, OPERATE(l, MIN, sector, OPERATE(l, SUB, NUMBER(4), sector)),
                    NUMBER(0), NUMBER(1));
        clause->values[i] = OPERATE(l, MUL, brightness,
                                    OPERATE(l, SUB, NUMBER(1), OPERATE(l, MUL, saturation, dip)));
    }
    return finish_clause(e, clause, SYNTAX_COLOR, 3);
}

/* ---- lookat ---- */

static union value cross_part(const struct lowering *l, union value a, union value b, union value c,
                              union value d) {
    union value first = OPERATE(l, MUL, a, b);
    return OPERATE(l, SUB, first, OPERATE(l, MUL, c, d));
}

static struct vector cross(const struct lowering *l, struct vector a, struct vector b) {
    struct vector product;
    product.x = cross_part(l, a.y, b.z, a.z, b.y);
    product.y = cross_part(l, a.z, b.x, a.x, b.z);
    product.z = cross_part(l, a.x, b.y, a.y, b.x);
    return product;
}

static union value length_of(const struct lowering *l, struct vector v) {
    return OPERATE(l, HYPOT, OPERATE(l, HYPOT, v.x, v.y), v.z);
}

static struct vector unit(const struct lowering *l, struct vector v) {
    union value length = length_of(l, v);
    v.x = OPERATE(l, DIV, v.x, length);
    v.y = OPERATE(l, DIV, v.y, length);
    v.z = OPERATE(l, DIV, v.z, length);
    return v;
}

/* Looking along `up`, any other direction will do for it: -z when that is along y, and else +y. */
static struct vector usable_up(const struct lowering *l, struct vector up, struct vector back) {
    union value tolerance = OPERATE(l, MUL, length_of(l, up), NUMBER(1e-9));
    union value is_usable = OPERATE(l, GREATER, length_of(l, cross(l, up, back)), tolerance);
    union value is_steep = OPERATE(l, GREATER, OPERATE(l, ABS, back.y), NUMBER(0.5));
    up.x = OPERATE(l, IF, is_usable, up.x, NUMBER(0));
    up.y = OPERATE(l, IF, is_usable, up.y, OPERATE(l, NOT, is_steep));
    up.z = OPERATE(l, IF, is_usable, up.z, OPERATE(l, NEG, is_steep));
    return up;
}

bool lower_lookat(struct expander *e, struct clause *clause) {
    struct lowering lowering = lowering_of(e, clause);
    const struct lowering *l = &lowering;
    union value *v = clause->values;
    struct vector eye = {v[0], v[1], v[2]};
    struct vector back;
    back.x = OPERATE(l, SUB, v[0], v[3]);
    back.y = OPERATE(l, SUB, v[1], v[4]);
    back.z = OPERATE(l, SUB, v[2], v[5]);
    if (back.x.number == 0 && back.y.number == 0 && back.z.number == 0) {
        diagnose(e->c, DIAG_BAD_CAMERA, clause->span,
                 "the eye is at its target, so it has no direction to look in");
        return false;
    }
    back = unit(l, back);
    struct vector up = clause->count == 9 ? (struct vector){v[6], v[7], v[8]}
                                          : (struct vector){NUMBER(0), NUMBER(1), NUMBER(0)};
    struct vector right = unit(l, cross(l, usable_up(l, up, back), back));
    up = cross(l, back, right);
    const union value matrix[FMT_MAX_TUPLE] = {right.x, up.x,   back.x,          eye.x,   right.y,
                                               up.y,    back.y, eye.y,           right.z, up.z,
                                               back.z,  eye.z,  [15] = NUMBER(1)};
    for (size_t i = 0; i < FMT_MAX_TUPLE; i++) {
        v[i] = matrix[i];
    }
    return finish_clause(e, clause, SYNTAX_XFORM, FMT_MAX_TUPLE);
}

/* ---- fov ---- */

bool lower_field_of_view(struct expander *e, const struct clause *clause,
                         union value camera[FMT_CAMERA_PARAMETERS]) {
    if (clause->constants[0] <= 0 || clause->constants[0] >= 180) {
        diagnose(e->c, DIAG_BAD_CAMERA, clause->span,
                 "the field of view must be between 0 and 180 degrees; found %g",
                 clause->constants[0]);
        return false;
    }
    struct lowering lowering = lowering_of(e, clause);
    const struct lowering *l = &lowering;
    union value slope =
        OPERATE(l, TAN, OPERATE(l, MUL, clause->values[0], NUMBER(MATH_DEGREE / 2)));
    union value half = OPERATE(l, MUL, slope, OPERATE(l, ABS, camera[FMT_CAMERA_NEAR]));
    camera[FMT_CAMERA_RIGHT] = camera[FMT_CAMERA_TOP] = half;
    camera[FMT_CAMERA_LEFT] = camera[FMT_CAMERA_BOTTOM] = OPERATE(l, NEG, half);
    return check_value(e, half, clause->span);
}
