/* Expressions of one shape run side by side: each stack slot is a row of lanes, one for each
 * expression, so that an instruction is decoded once for many of them. */
#include "runtime/vm.h"

#include "format/limits.h"
#include "runtime/math/curve.h"
#include "runtime/math/noise.h"
#include "runtime/math/sine.h"

#include <math.h>
#include <string.h>

enum {
    MAX_LANES = SINE_BATCH,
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

static double unless_nan(double a, double b, double result) {
    return isunordered(a, b) ? a + b : result;
}

static double choose(double condition, double if_true, double if_false) {
    return isnan(condition) ? condition : condition != 0 ? if_true : if_false;
}

/* What each form of instruction does before it works on the lanes, and then in each lane. */
#define BEGIN_NULLARY double *top = end
#define BEGIN_UNARY double *top = end - lanes
#define BEGIN_BINARY double *top = end - 2 * lanes
#define BEGIN_TERNARY double *top = end - 3 * lanes
#define BEGIN_OPERAND                     \
    double *top = end;                    \
    const double *row = cursor->operands; \
    cursor->operands += cursor->operand_stride
#define BEGIN_KEYED                                  \
    size_t key_count = fmt_key_count(cursor->code);  \
    double *top = end - (2 * key_count + 1) * lanes; \
    cursor->code += FMT_KEYED_SIZE - 1
#define FETCH_NULLARY
#define FETCH_UNARY double a = top[lane]
#define FETCH_BINARY FETCH_UNARY, b = top[lanes + lane]
#define FETCH_TERNARY FETCH_BINARY, c = top[2 * lanes + lane]
#define FETCH_OPERAND double a = row[lane]
#define FETCH_KEYED                              \
    FETCH_UNARY;                                 \
    const struct curve *keys = &(struct curve) { \
        top + lanes + lane, lanes, key_count     \
    }

#define RUN(form, result)                         \
    BEGIN_##form;                                 \
    for (size_t lane = 0; lane < lanes; lane++) { \
        FETCH_##form;                             \
        top[lane] = result;                       \
    }                                             \
    return top + lanes

/* The instruction at hand, and the first lane's next operand. */
struct cursor {
    const uint8_t *code;
    const double *operands;
    size_t operand_stride;
};

/* Runs one instruction: it replaces its arguments' rows, which end at `end`, with its result's.
 * Returns the new end, and leaves the cursor at the instruction's last byte. */
static inline __attribute__((always_inline)) double *
execute(struct cursor *cursor, double t, const double *results, double *end, size_t lanes) {
    uint8_t opcode = *cursor->code;
    /* Half of all instructions are these two, and a test costs less than the switch's jump. */
    if (__builtin_expect(opcode == FMT_OP_CONST, 1)) {
        RUN(OPERAND, a);
    }
    if (opcode == FMT_OP_T) {
        RUN(NULLARY, t);
    }
    if (lanes == MAX_LANES && (opcode == FMT_OP_SIN || opcode == FMT_OP_COS)) {
        sine_batch(end - lanes, opcode == FMT_OP_COS);
        return end;
    }
    switch (opcode) {
#define X(name, mnemonic, form, result) \
    case FMT_OP_##name: {               \
        RUN(form, result);              \
    }
        FMT_OPERATIONS(X)
#undef X
    default:
        __builtin_unreachable();
    }
}

/* Inlined, so that a constant number of lanes gets loops that are vectorised, or none at all. */
static inline __attribute__((always_inline)) void
run_lanes(const struct fmt_program *program, const uint8_t *code, const double *operands, double t,
          double *results, size_t first_lane, size_t lanes) {
    double stack[STACK_VALUES];
    double *end = stack;
    struct cursor cursor = {code + program->first_code,
                            operands + program->first_operand + first_lane,
                            program->expression_count};
    for (const uint8_t *stop = cursor.code + program->code_size; cursor.code < stop;
         cursor.code++) {
        end = execute(&cursor, t, results, end, lanes);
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

double vm_apply(enum fmt_opcode opcode, const double *arguments, size_t count) {
    double stack[LIMIT_STACK];
    if (count > LIMIT_STACK) {
        return NAN;
    }
    size_t key_count = count / 2;
    const uint8_t code[FMT_KEYED_SIZE] = {(uint8_t)opcode, (uint8_t)key_count,
                                          (uint8_t)(key_count >> 8)};
    memcpy(stack, arguments, count * sizeof *stack);
    execute(&(struct cursor){code, arguments, 0}, 0, arguments, stack + count, 1);
    return stack[0];
}
