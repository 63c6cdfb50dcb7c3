/* Clauses that the format lacks, worked out in terms of those that it has. Each step folds where it
 * can, so constants give constants. */
#include "compiler/expand/expander.h"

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

static void apply_with(struct code_builder *code, enum fmt_opcode opcode, union value operand) {
    code_push(code, operand);
    code_apply(code, opcode, 2);
}

/* Round the hue's circle of six sectors, each part falls, stays low, rises and stays high. It is
 * one expression, since a Patch may have one for each vertex:
 *
 *     v (1 - s clamp(2 - |mod(6 h + first, 6) - 2|, 0, 1)) */
static union value hsv_part(struct expander *e, const union value hsv[3], double first_sector,
                            struct code_origin origin) {
    struct code_builder *code = &e->code;
    struct code_state outer = code_begin(code, true);
    code_push(code, NUMBER(1));
    code_push(code, NUMBER(2));
    code_push(code, hsv[0]);
    apply_with(code, FMT_OP_MUL, NUMBER(6));
    apply_with(code, FMT_OP_ADD, NUMBER(first_sector));
    apply_with(code, FMT_OP_MOD, NUMBER(6));
    apply_with(code, FMT_OP_SUB, NUMBER(2));
    code_apply(code, FMT_OP_ABS, 1);
    code_apply(code, FMT_OP_SUB, 2);
    apply_with(code, FMT_OP_MAX, NUMBER(0));
    apply_with(code, FMT_OP_MIN, NUMBER(1));
    apply_with(code, FMT_OP_MUL, hsv[1]);
    code_apply(code, FMT_OP_SUB, 2);
    apply_with(code, FMT_OP_MUL, hsv[2]);
    return code_finish_shared(code, outer, origin);
}

bool lower_hsv(struct expander *e, struct clause *clause) {
    static const double first_sectors[3] = {5, 3, 1};
    struct code_origin origin = origin_of(e, clause->span);
    union value hsv[3];
    for (size_t i = 0; i < 3; i++) {
        hsv[i] = graph_fold(e->graph, clause->values[i]);
    }
    for (size_t i = 0; i < 3; i++) {
        clause->values[i] = hsv_part(e, hsv, first_sectors[i], origin);
    }
    return finish_clause(e, clause, SYNTAX_COLOR, 3);
}

/* ---- lookat ---- */

/* Zero gives no direction, which the checks then report. */
static struct vector unit(const struct arithmetic *a, struct vector v) {
    union value length = vector_length(a, v);
    v.x = OPERATE(a, DIV, v.x, length);
    v.y = OPERATE(a, DIV, v.y, length);
    v.z = OPERATE(a, DIV, v.z, length);
    return v;
}

/* Looking along `up`, any other direction will do for it: -z when that is along y, and else +y. */
static struct vector usable_up(const struct arithmetic *a, struct vector up, struct vector back) {
    union value tolerance = OPERATE(a, MUL, vector_length(a, up), NUMBER(1e-9));
    union value is_usable =
        OPERATE(a, GREATER, vector_length(a, vector_cross(a, up, back)), tolerance);
    union value is_steep = OPERATE(a, GREATER, OPERATE(a, ABS, back.y), NUMBER(0.5));
    up.x = OPERATE(a, IF, is_usable, up.x, NUMBER(0));
    up.y = OPERATE(a, IF, is_usable, up.y, OPERATE(a, NOT, is_steep));
    up.z = OPERATE(a, IF, is_usable, up.z, OPERATE(a, NEG, is_steep));
    return up;
}

bool lower_lookat(struct expander *e, struct clause *clause) {
    const struct arithmetic *a = &(struct arithmetic){&e->code, origin_of(e, clause->span)};
    union value *v = clause->values;
    struct vector eye = {v[0], v[1], v[2]};
    struct vector back;
    back.x = OPERATE(a, SUB, v[0], v[3]);
    back.y = OPERATE(a, SUB, v[1], v[4]);
    back.z = OPERATE(a, SUB, v[2], v[5]);
    if (back.x.number == 0 && back.y.number == 0 && back.z.number == 0) {
        diagnose(e->c, DIAG_BAD_CAMERA, clause->span,
                 "the eye is at its target, so it has no direction to look in");
        return false;
    }
    back = unit(a, back);
    struct vector up = clause->count == 9 ? (struct vector){v[6], v[7], v[8]}
                                          : (struct vector){NUMBER(0), NUMBER(1), NUMBER(0)};
    struct vector right = unit(a, vector_cross(a, usable_up(a, up, back), back));
    up = vector_cross(a, back, right);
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
    const struct arithmetic *a = &(struct arithmetic){&e->code, origin_of(e, clause->span)};
    union value slope =
        OPERATE(a, TAN, OPERATE(a, MUL, clause->values[0], NUMBER(MATH_DEGREE / 2)));
    union value half = OPERATE(a, MUL, slope, OPERATE(a, ABS, camera[FMT_CAMERA_NEAR]));
    camera[FMT_CAMERA_RIGHT] = camera[FMT_CAMERA_TOP] = half;
    camera[FMT_CAMERA_LEFT] = camera[FMT_CAMERA_BOTTOM] = OPERATE(a, NEG, half);
    return check_value(e, half, clause->span);
}
