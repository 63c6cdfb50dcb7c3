#include "common/array.h"
#include "format/limits.h"
#include "runtime/math/vector.h"
#include "runtime/vm.h"
#include "tests/support/check.h"

#include <string.h>

static const struct {
    enum fmt_opcode opcode;
    double arguments[3];
    double result;
} CASES[] = {
    {FMT_OP_ADD, {2, 3}, 5},
    {FMT_OP_SUB, {2, 3}, -1},
    {FMT_OP_MUL, {2, 3}, 6},
    {FMT_OP_DIV, {3, 2}, 1.5},
    {FMT_OP_MOD, {-1, 3}, 2},
    {FMT_OP_MOD, {1, -3}, -2},
    {FMT_OP_POW, {2, -1}, 0.5},
    {FMT_OP_NEG, {2}, -2},
    {FMT_OP_SIN, {MATH_PI / 6}, 0.5},
    {FMT_OP_COS, {MATH_PI / 3}, 0.5},
    {FMT_OP_TAN, {MATH_PI / 4}, 1},
    {FMT_OP_ASIN, {0.5}, MATH_PI / 6},
    {FMT_OP_ACOS, {0.5}, MATH_PI / 3},
    {FMT_OP_ATAN, {1}, MATH_PI / 4},
    {FMT_OP_ATAN2, {1, -1}, 3 * MATH_PI / 4},
    {FMT_OP_EXP, {1}, 2.718281828459045},
    {FMT_OP_LOG, {2}, 0.693147180559945},
    {FMT_OP_SQRT, {9}, 3},
    {FMT_OP_ABS, {-2}, 2},
    {FMT_OP_FLOOR, {-1.5}, -2},
    {FMT_OP_CEIL, {-1.5}, -1},
    {FMT_OP_ROUND, {-2.5}, -3},
    {FMT_OP_SIGN, {-7}, -1},
    {FMT_OP_SIGN, {0}, 0},
    {FMT_OP_MIN, {2, 3}, 2},
    {FMT_OP_MAX, {2, 3}, 3},
    {FMT_OP_CLAMP, {5, 0, 2}, 2},
    {FMT_OP_CLAMP, {-5, 0, 2}, 0},
    {FMT_OP_MIX, {10, 20, 0.25}, 12.5},
    {FMT_OP_STEP, {2, 2}, 1},
    {FMT_OP_STEP, {2, 1}, 0},
    {FMT_OP_SMOOTHSTEP, {0, 4, 1}, 0.15625},
    {FMT_OP_SMOOTHSTEP, {0, 4, 9}, 1},
};

static void every_operation_gives_its_value(void **state) {
    (void)state;
    bool tried[FMT_OP_COUNT] = {[FMT_OP_CONST] = true, [FMT_OP_T] = true};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_close(vm_apply(CASES[i].opcode, CASES[i].arguments), CASES[i].result);
        tried[CASES[i].opcode] = true;
    }
    assert_null(memchr(tried, false, sizeof tried));
}

static void no_operation_masks_a_nan(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        for (size_t k = 0; k < fmt_opcodes[CASES[i].opcode].pops; k++) {
            double arguments[3];
            memcpy(arguments, CASES[i].arguments, sizeof arguments);
            arguments[k] = NAN;
            CHECK(isnan(vm_apply(CASES[i].opcode, arguments)), "%s masks a NaN",
                  fmt_opcodes[CASES[i].opcode].mnemonic);
        }
    }
}

/* 150 expressions are two full sets of lanes and a remainder. */
static void lanes_give_the_bits_of_one_at_a_time(void **state) {
    (void)state;
    enum {
        COUNT = 150
    };
    double operands[3 * COUNT];
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        operands[i] = sin((double)i) * 3;
    }
    for (enum fmt_opcode opcode = FMT_OP_ADD; opcode < FMT_OP_COUNT; opcode++) {
        uint32_t pops = fmt_opcodes[opcode].pops;
        uint8_t code[4] = {FMT_OP_CONST, FMT_OP_CONST, FMT_OP_CONST};
        code[pops] = (uint8_t)opcode;
        struct fmt_program program = {
            .code_size = pops + 1, .stack_size = pops, .expression_count = COUNT};
        double results[COUNT];
        assert_int_equal(vm_run(&program, code, operands, 0, results), 128);
        for (size_t e = 0; e < COUNT; e++) {
            double alone = vm_apply(
                opcode, (double[]){operands[e], operands[COUNT + e], operands[COUNT + COUNT + e]});
            assert_true(results[e] == alone || (isnan(results[e]) && isnan(alone)));
        }
    }
}

static void the_largest_stack_fits(void **state) {
    (void)state;
    enum {
        COUNT = 70
    };
    uint8_t code[2 * LIMIT_STACK - 1];
    memset(code, FMT_OP_T, LIMIT_STACK);
    memset(code + LIMIT_STACK, FMT_OP_ADD, LIMIT_STACK - 1);
    struct fmt_program program = {
        .code_size = sizeof code, .stack_size = LIMIT_STACK, .expression_count = COUNT};
    double results[COUNT];
    vm_run(&program, code, NULL, 0.5, results);
    assert_close(results[0], 0.5 * LIMIT_STACK);
    assert_close(results[COUNT - 1], 0.5 * LIMIT_STACK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operation_gives_its_value),
        cmocka_unit_test(no_operation_masks_a_nan),
        cmocka_unit_test(lanes_give_the_bits_of_one_at_a_time),
        cmocka_unit_test(the_largest_stack_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
