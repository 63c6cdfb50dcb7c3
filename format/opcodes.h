/* The bytecode: one table for the emitter, the verifier, the VM and the disassembler. */
#ifndef FORMAT_OPCODES_H
#define FORMAT_OPCODES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What an instruction takes. Each pops its arguments, a being the one pushed first, and pushes one
 * result. All but the last form are one byte long. */
enum fmt_form {
    FMT_FORM_NULLARY, /* this and the next three are the number of values popped */
    FMT_FORM_UNARY,
    FMT_FORM_BINARY,
    FMT_FORM_TERNARY,
    FMT_FORM_OPERAND, /* it pops nothing, and a is the expression's next operand */
    FMT_FORM_KEYED    /* a u16 follows, the number of keys; it pops a, then x and v for each key */
};

/* X(NAME, mnemonic, form, result). Opcodes are numbered in the order of this table, which is part
 * of the file format: add at the end only. Version 1 has those before `load`. */
#define FMT_OPERATIONS(X)                                               \
    X(CONST, "const", OPERAND, a)                                       \
    X(T, "t", NULLARY, t)                                               \
    X(ADD, "add", BINARY, a + b)                                        \
    X(SUB, "sub", BINARY, a - b)                                        \
    X(MUL, "mul", BINARY, (a * b))                                      \
    X(DIV, "div", BINARY, a / b)                                        \
    X(MOD, "mod", BINARY, a - b * floor(a / b))                         \
    X(POW, "pow", BINARY, pow(a, b))                                    \
    X(NEG, "neg", UNARY, -a)                                            \
    X(SIN, "sin", UNARY, sin(a))                                        \
    X(COS, "cos", UNARY, cos(a))                                        \
    X(TAN, "tan", UNARY, tan(a))                                        \
    X(ASIN, "asin", UNARY, asin(a))                                     \
    X(ACOS, "acos", UNARY, acos(a))                                     \
    X(ATAN, "atan", UNARY, atan(a))                                     \
    X(ATAN2, "atan2", BINARY, atan2(a, b))                              \
    X(EXP, "exp", UNARY, exp(a))                                        \
    X(LOG, "log", UNARY, log(a))                                        \
    X(SQRT, "sqrt", UNARY, sqrt(a))                                     \
    X(ABS, "abs", UNARY, fabs(a))                                       \
    X(FLOOR, "floor", UNARY, floor(a))                                  \
    X(CEIL, "ceil", UNARY, ceil(a))                                     \
    X(ROUND, "round", UNARY, round(a))                                  \
    X(SIGN, "sign", UNARY, sign(a))                                     \
    X(MIN, "min", BINARY, lesser(a, b))                                 \
    X(MAX, "max", BINARY, greater(a, b))                                \
    X(CLAMP, "clamp", TERNARY, lesser(greater(a, b), c))                \
    X(MIX, "mix", TERNARY, (a * (1 - c) + b * c))                       \
    X(STEP, "step", BINARY, step(a, b))                                 \
    X(SMOOTHSTEP, "smoothstep", TERNARY, smoothstep(a, b, c))           \
    X(LOAD, "load", OPERAND, results[(uint32_t)a])                      \
    X(LESS, "less", BINARY, unless_nan(a, b, a < b))                    \
    X(LESS_EQUAL, "less-equal", BINARY, unless_nan(a, b, a <= b))       \
    X(GREATER, "greater", BINARY, unless_nan(a, b, a > b))              \
    X(GREATER_EQUAL, "greater-equal", BINARY, unless_nan(a, b, a >= b)) \
    X(EQUAL, "equal", BINARY, unless_nan(a, b, a == b))                 \
    X(NOT_EQUAL, "not-equal", BINARY, unless_nan(a, b, a != b))         \
    X(NOT, "not", UNARY, choose(a, 0, 1))                               \
    X(AND, "and", BINARY, choose(a, choose(b, 1, 0), 0))                \
    X(OR, "or", BINARY, choose(a, 1, choose(b, 1, 0)))                  \
    X(IF, "if", TERNARY, choose(a, b, c))                               \
    X(FRACT, "fract", UNARY, a - floor(a))                              \
    X(HYPOT, "hypot", BINARY, unless_nan(a, b, hypot(a, b)))            \
    X(RAND1, "rand1", UNARY, noise_rand((double[]){a}, 1))              \
    X(RAND2, "rand2", BINARY, noise_rand((double[]){a, b}, 2))          \
    X(RAND3, "rand3", TERNARY, noise_rand((double[]){a, b, c}, 3))      \
    X(NOISE1, "noise1", UNARY, noise_smooth((double[]){a}, 1))          \
    X(NOISE2, "noise2", BINARY, noise_smooth((double[]){a, b}, 2))      \
    X(NOISE3, "noise3", TERNARY, noise_smooth((double[]){a, b, c}, 3))  \
    X(KEYS, "keys", KEYED, curve_linear(a, keys))                       \
    X(EASE, "ease", KEYED, curve_eased(a, keys))                        \
    X(SPLINE, "spline", KEYED, curve_cubic(a, keys))

enum fmt_opcode {
#define X(name, mnemonic, form, result) FMT_OP_##name,
    FMT_OPERATIONS(X)
#undef X
    FMT_OP_COUNT
};

struct fmt_opcode_info {
    const char *mnemonic;
    uint8_t form; /* enum fmt_form */
    uint8_t pops; /* a keyed instruction pops two more for each key */
};

extern const struct fmt_opcode_info fmt_opcodes[FMT_OP_COUNT];

/* The first version of the format to have an opcode. */
static inline uint32_t fmt_opcode_version(uint8_t opcode) {
    return opcode < FMT_OP_LOAD ? 1 : 2;
}

enum {
    FMT_KEYED_SIZE = 3 /* the bytes in a keyed instruction */
};

struct fmt_instruction {
    enum fmt_opcode opcode;
    uint32_t size; /* in bytes */
    uint32_t pops;
    bool takes_operand;
};

static inline uint32_t fmt_key_count(const uint8_t *instruction) {
    return instruction[1] | (uint32_t)instruction[2] << 8;
}

/* `code` points at a whole instruction, whose opcode is known. */
static inline struct fmt_instruction fmt_decode(const uint8_t *code) {
    const struct fmt_opcode_info *info = &fmt_opcodes[*code];
    bool keyed = info->form == FMT_FORM_KEYED;
    return (struct fmt_instruction){.opcode = *code,
                                    .size = keyed ? FMT_KEYED_SIZE : 1,
                                    .pops = info->pops + (keyed ? 2 * fmt_key_count(code) : 0),
                                    .takes_operand = info->form == FMT_FORM_OPERAND};
}

#endif
