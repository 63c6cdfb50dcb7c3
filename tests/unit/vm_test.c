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
    {FMT_OP_LESS, {1, 2}, 1},
    {FMT_OP_LESS, {2, 2}, 0},
    {FMT_OP_LESS_EQUAL, {2, 2}, 1},
    {FMT_OP_LESS_EQUAL, {3, 2}, 0},
    {FMT_OP_GREATER, {3, 2}, 1},
    {FMT_OP_GREATER, {2, 2}, 0},
    {FMT_OP_GREATER_EQUAL, {2, 2}, 1},
    {FMT_OP_GREATER_EQUAL, {1, 2}, 0},
    {FMT_OP_EQUAL, {0, -0.0}, 1},
    {FMT_OP_EQUAL, {1, 2}, 0},
    {FMT_OP_NOT_EQUAL, {1, 2}, 1},
    {FMT_OP_NOT_EQUAL, {2, 2}, 0},
    {FMT_OP_NOT, {0}, 1},
    {FMT_OP_NOT, {-3}, 0},
    {FMT_OP_AND, {2, -3}, 1},
    {FMT_OP_AND, {2, 0}, 0},
    {FMT_OP_OR, {0, -3}, 1},
    {FMT_OP_OR, {0, 0}, 0},
    {FMT_OP_FRACT, {-1.25}, 0.75},
    {FMT_OP_HYPOT, {3, -4}, 5},
    {FMT_OP_KEYS, {9, 2, 7}, 7},
    {FMT_OP_EASE, {-9, 2, 7}, 7},
    {FMT_OP_SPLINE, {2, 2, 7}, 7},
};

/* The keyed cases above have one key. */
static size_t arity(enum fmt_opcode opcode) {
    return fmt_decode((uint8_t[]){(uint8_t)opcode, 1, 0}).pops;
}

#define APPLY(name, ...) \
    vm_apply(FMT_OP_##name, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

static void operations_give_their_values(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_close(vm_apply(CASES[i].opcode, CASES[i].arguments, arity(CASES[i].opcode)),
                     CASES[i].result);
    }
}

static void no_operation_masks_a_nan(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        for (size_t k = 0; k < arity(CASES[i].opcode); k++) {
            double arguments[3];
            memcpy(arguments, CASES[i].arguments, sizeof arguments);
            arguments[k] = NAN;
            CHECK(isnan(vm_apply(CASES[i].opcode, arguments, arity(CASES[i].opcode))),
                  "%s masks a NaN", fmt_opcodes[CASES[i].opcode].mnemonic);
        }
    }
}

static void what_is_not_chosen_does_not_matter(void **state) {
    (void)state;
    assert_close(APPLY(IF, -2, 5, NAN), 5);
    assert_close(APPLY(IF, 0, INFINITY, 6), 6);
    assert_true(isnan(APPLY(IF, NAN, 5, 5)));
    assert_close(APPLY(AND, 0, NAN), 0);
    assert_close(APPLY(OR, 7, NAN), 1);
    assert_true(isnan(APPLY(HYPOT, INFINITY, NAN)));
}

static void curves_pass_through_their_keys(void **state) {
    (void)state;
    static const double expected[][4] = {
        /* x, straight, eased, cubic. The cubic's slope at x = 4 is (2 - 10) / (12 - 0). */
        {-INFINITY, 10, 10, 10},   {0, 10, 10, 10}, {1, 12, 11.25, 11.375}, {4, 18, 18, 18},
        {8, 10, 10, 10 - 2.0 / 3}, {12, 2, 2, 2},   {99, 2, 2, 2},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_close(APPLY(KEYS, expected[i][0], 0, 10, 4, 18, 12, 2), expected[i][1]);
        assert_close(APPLY(EASE, expected[i][0], 0, 10, 4, 18, 12, 2), expected[i][2]);
        assert_close(APPLY(SPLINE, expected[i][0], 0, 10, 4, 18, 12, 2), expected[i][3]);
    }
    assert_true(isnan(APPLY(KEYS, -1, 0, 1, 0, 2)));
    assert_true(isnan(APPLY(EASE, 0.5, 0, 1, 2, 2, 1, 3)));
    assert_true(isnan(APPLY(SPLINE, 0.5, 0, 1, 2, 2, NAN, 3)));
    for (int i = 0; i < 100; i++) {
        assert_true(APPLY(KEYS, i, 0, 3, 100, 3) == 3); /* exactly, or an lod would flicker */
    }
}

static void the_longest_curve_fits(void **state) {
    (void)state;
    double arguments[LIMIT_STACK + 1] = {1000.5};
    for (size_t i = 1; i < COUNT_OF(arguments); i++) {
        arguments[i] = (double)i;
    }
    assert_close(vm_apply(FMT_OP_KEYS, arguments, LIMIT_STACK - 1), 1001.5);
    assert_true(isnan(vm_apply(FMT_OP_KEYS, arguments, LIMIT_STACK + 1)));
}

/* 150 expressions are two full sets of lanes and a remainder. */
static void lanes_give_the_bits_of_one_at_a_time(void **state) {
    (void)state;
    enum {
        COUNT = 150
    };
    double operands[5 * COUNT];
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        operands[i] = sin((double)(i * i)) * 3;
    }
    for (enum fmt_opcode opcode = FMT_OP_ADD; opcode < FMT_OP_COUNT; opcode++) {
        const uint8_t bytes[] = {(uint8_t)opcode, 2, 0};
        struct fmt_instruction last = fmt_decode(bytes);
        if (last.takes_operand) {
            continue;
        }
        uint8_t code[8] = {FMT_OP_CONST};
        memcpy(code + last.pops, bytes, last.size);
        struct fmt_program program = {
            .code_size = last.pops + last.size, .stack_size = last.pops, .expression_count = COUNT};
        double results[COUNT];
        assert_int_equal(vm_run(&program, code, operands, 0, results), 128);
        for (size_t e = 0; e < COUNT; e++) {
            double arguments[5];
            for (size_t k = 0; k < last.pops; k++) {
                arguments[k] = operands[k * COUNT + e];
            }
            double alone = vm_apply(opcode, arguments, last.pops);
            assert_true(results[e] == alone || (isnan(results[e]) && isnan(alone)));
        }
    }
}

static void a_load_gives_an_earlier_result(void **state) {
    (void)state;
    enum {
        COUNT = 70
    };
    static const uint8_t code[] = {FMT_OP_LOAD, FMT_OP_CONST, FMT_OP_SUB};
    double operands[2 * COUNT];
    double results[3 + COUNT] = {100, 200, 300};
    for (size_t e = 0; e < COUNT; e++) {
        operands[e] = (double)(e % 3);
        operands[COUNT + e] = (double)e;
    }
    struct fmt_program program = {
        .code_size = 3, .stack_size = 2, .first_expression = 3, .expression_count = COUNT};
    vm_run(&program, code, operands, 0, results);
    for (size_t e = 0; e < COUNT; e++) {
        assert_close(results[3 + e], (double)(100 * (e % 3 + 1) - e));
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
        cmocka_unit_test(operations_give_their_values),
        cmocka_unit_test(what_is_not_chosen_does_not_matter),
        cmocka_unit_test(curves_pass_through_their_keys),
        cmocka_unit_test(the_longest_curve_fits),
        cmocka_unit_test(a_load_gives_an_earlier_result),
        cmocka_unit_test(no_operation_masks_a_nan),
        cmocka_unit_test(lanes_give_the_bits_of_one_at_a_time),
        cmocka_unit_test(the_largest_stack_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
