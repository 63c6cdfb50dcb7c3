#include "compiler/resolve/builtins.h"

#include "runtime/math/vector.h"

#define CONSTANT(name, number) \
    { name, .value = (number) }
#define FUNCTION(name, count, opcode) \
    { name, count, count, {FMT_OP_##opcode}, 0 }
#define ARC_TANGENT(name) \
    { name, 1, 2, {FMT_OP_ATAN, FMT_OP_ATAN2}, 0 }

const struct builtin builtins[] = {
    CONSTANT("dgr", MATH_DEGREE),
    CONSTANT("pi", MATH_PI),
    FUNCTION("sin", 1, SIN),
    FUNCTION("cos", 1, COS),
    FUNCTION("tan", 1, TAN),
    FUNCTION("asin", 1, ASIN),
    FUNCTION("acos", 1, ACOS),
    ARC_TANGENT("atan"),
    FUNCTION("exp", 1, EXP),
    FUNCTION("ln", 1, LOG),
    FUNCTION("log", 1, LOG),
    FUNCTION("sqrt", 1, SQRT),
    FUNCTION("abs", 1, ABS),
    FUNCTION("floor", 1, FLOOR),
    FUNCTION("ceil", 1, CEIL),
    FUNCTION("round", 1, ROUND),
    FUNCTION("sign", 1, SIGN),
    FUNCTION("min", 2, MIN),
    FUNCTION("max", 2, MAX),
    FUNCTION("pow", 2, POW),
    FUNCTION("atan2", 2, ATAN2),
    FUNCTION("mod", 2, MOD),
    FUNCTION("clamp", 3, CLAMP),
    FUNCTION("mix", 3, MIX),
    FUNCTION("step", 2, STEP),
    FUNCTION("smoothstep", 3, SMOOTHSTEP),
    FUNCTION("tg", 1, TAN),
    FUNCTION("arcsin", 1, ASIN),
    FUNCTION("arccos", 1, ACOS),
    ARC_TANGENT("arctan"),
    ARC_TANGENT("atg"),
    ARC_TANGENT("arctg"),
    CONSTANT("tau", 2 * MATH_PI),
    FUNCTION("fract", 1, FRACT),
    FUNCTION("hypot", 2, HYPOT),
    FUNCTION("if", 3, IF),
    FUNCTION("keys", 3, KEYS),
    FUNCTION("ease", 3, EASE),
    FUNCTION("spline", 3, SPLINE),
    {"rand", 1, 3, {FMT_OP_RAND1, FMT_OP_RAND2, FMT_OP_RAND3}, 0},
    {"noise", 1, 3, {FMT_OP_NOISE1, FMT_OP_NOISE2, FMT_OP_NOISE3}, 0},
};

const size_t builtin_count = COUNT_OF(builtins);

uint32_t builtin_find(struct span name) {
    for (uint32_t i = 0; i < COUNT_OF(builtins); i++) {
        if (span_spells(name, builtins[i].name)) {
            return i;
        }
    }
    return UINT32_MAX;
}

void builtin_offer(struct suggestion *suggestion, bool functions) {
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        if (builtin_is_function(&builtins[i]) == functions) {
            suggestion_offer(suggestion, builtins[i].name);
        }
    }
}
