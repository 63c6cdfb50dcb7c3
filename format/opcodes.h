/* The bytecode: one table for the emitter, the verifier, the VM and the disassembler. */
#ifndef FORMAT_OPCODES_H
#define FORMAT_OPCODES_H

#include <stdint.h>

/* X(NAME, mnemonic, values popped, result). An instruction is one byte. It pops its arguments,
 * a being the one pushed first, and pushes one result. Opcodes are numbered in the order of this
 * table, which is part of the file format: add at the end only. */
#define FMT_OPERATIONS(X)                          \
    X(ADD, "add", 2, a + b)                        \
    X(SUB, "sub", 2, a - b)                        \
    X(MUL, "mul", 2, (a * b))                      \
    X(DIV, "div", 2, a / b)                        \
    X(MOD, "mod", 2, a - b * floor(a / b))         \
    X(POW, "pow", 2, pow(a, b))                    \
    X(NEG, "neg", 1, -a)                           \
    X(SIN, "sin", 1, sin(a))                       \
    X(COS, "cos", 1, cos(a))                       \
    X(TAN, "tan", 1, tan(a))                       \
    X(ASIN, "asin", 1, asin(a))                    \
    X(ACOS, "acos", 1, acos(a))                    \
    X(ATAN, "atan", 1, atan(a))                    \
    X(ATAN2, "atan2", 2, atan2(a, b))              \
    X(EXP, "exp", 1, exp(a))                       \
    X(LOG, "log", 1, log(a))                       \
    X(SQRT, "sqrt", 1, sqrt(a))                    \
    X(ABS, "abs", 1, fabs(a))                      \
    X(FLOOR, "floor", 1, floor(a))                 \
    X(CEIL, "ceil", 1, ceil(a))                    \
    X(ROUND, "round", 1, round(a))                 \
    X(SIGN, "sign", 1, sign(a))                    \
    X(MIN, "min", 2, lesser(a, b))                 \
    X(MAX, "max", 2, greater(a, b))                \
    X(CLAMP, "clamp", 3, lesser(greater(a, b), c)) \
    X(MIX, "mix", 3, (a * (1 - c) + b * c))        \
    X(STEP, "step", 2, step(a, b))                 \
    X(SMOOTHSTEP, "smoothstep", 3, smoothstep(a, b, c))

enum fmt_opcode {
    FMT_OP_CONST, /* pushes the expression's next operand */
    FMT_OP_T,     /* pushes the frame number */
#define X(name, mnemonic, pops, result) FMT_OP_##name,
    FMT_OPERATIONS(X)
#undef X
    FMT_OP_COUNT
};

struct fmt_opcode_info {
    const char *mnemonic;
    uint8_t pops;
};

extern const struct fmt_opcode_info fmt_opcodes[FMT_OP_COUNT];

#endif
