/* Expressions of one shape run side by side: each stack slot is a row of lanes, one for each
 * expression, so that an instruction is decoded once for many of them. */
#include "runtime/vm.h"

#include "format/limits.h"

#include <math.h>
#include <string.h>

enum {
    MAX_LANES = 64,
    STACK_VALUES = 2 * LIMIT_STACK
};

/* These pass a NaN on, unlike fmin and fmax, so that a mistake is reported and not masked. */
static double lesser(double a, double b) {
    return b < a || isnan(b) ? b : a;
}

static double greater(double a, double b) {
    return b > a || isnan(b) ? b : a;
}

static double sign(double a) {
    return isnan(a) ? a : (a > 0) - (a < 0);
}

static double step(double edge, double x) {
    return isunordered(edge, x) ? edge + x : x >= edge;
}

static double smoothstep(double from, double to, double x) {
    double s = lesser(greater((x - from) / (to - from), 0), 1);
    return s * s * (3 - 2 * s);
}

#define LOAD_1 double a = top[lane]
#define LOAD_2 LOAD_1, b = top[lanes + lane]
#define LOAD_3 LOAD_2, c = top[2 * lanes + lane]

/* Replaces an operation's argument rows, which end at `end`, with its result. Returns the new end.
 */
static inline __attribute__((always_inline)) double *operate(uint8_t opcode, double *end,
                                                             size_t lanes) {
    switch (opcode) {
#define X(name, mnemonic, pops, result)               \
    case FMT_OP_##name: {                             \
        double *top = end - lanes * (pops);           \
        for (size_t lane = 0; lane < lanes; lane++) { \
            LOAD_##pops;                              \
            top[lane] = result;                       \
        }                                             \
        return top + lanes;                           \
    }
        FMT_OPERATIONS(X)
#undef X
    default:
        return end;
    }
}

/* Inlined, so that a constant number of lanes gets loops that are vectorised, or none at all. */
static inline __attribute__((always_inline)) void
run_lanes(const struct fmt_program *program, const uint8_t *code, const double *operands, double t,
          double *results, size_t first_lane, size_t lanes) {
    double stack[STACK_VALUES];
    double *end = stack;
    size_t operand = program->first_operand + first_lane;
    for (uint32_t i = 0; i < program->code_size; i++) {
        uint8_t opcode = code[program->first_code + i];
        if (opcode == FMT_OP_CONST) {
            memcpy(end, operands + operand, lanes * sizeof *end);
            operand += program->expression_count;
            end += lanes;
        } else if (opcode == FMT_OP_T) {
            for (size_t lane = 0; lane < lanes; lane++) {
                *end++ = t;
            }
        } else {
            end = operate(opcode, end, lanes);
        }
    }
    memcpy(results + program->first_expression + first_lane, stack, lanes * sizeof *results);
}

size_t vm_run(const struct fmt_program *program, const uint8_t *code, const double *operands,
              double t, double *results) {
    size_t done = 0;
    if (program->stack_size <= STACK_VALUES / MAX_LANES) {
        for (; program->expression_count - done >= MAX_LANES; done += MAX_LANES) {
            run_lanes(program, code, operands, t, results, done, MAX_LANES);
        }
    }
    for (size_t i = done; i < program->expression_count; i++) {
        run_lanes(program, code, operands, t, results, i, 1);
    }
    return done;
}

double vm_apply(enum fmt_opcode opcode, const double *arguments) {
    double stack[3] = {0};
    size_t count = fmt_opcodes[opcode].pops;
    memcpy(stack, arguments, count * sizeof *stack);
    operate((uint8_t)opcode, stack + count, 1);
    return stack[0];
}
