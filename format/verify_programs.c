/* Bytecode has no jumps, so one pass over it finds exactly what the VM will push and read. */
#include "format/limits.h"
#include "format/opcodes.h"
#include "format/verify.h"

#include <math.h>

/* What a program's code asks of each of its expressions. */
struct needs {
    uint64_t operands;
    bool loads;
};

/* Checks that the `size` bytes at `code` start with a whole instruction. */
static bool verify_instruction(struct fmt_verifier *v, const uint8_t *code, uint32_t size) {
    REQUIRE(*code < FMT_OP_COUNT && fmt_opcode_version(*code) <= v->version,
            "an opcode is unknown");
    if (fmt_opcodes[*code].form == FMT_FORM_KEYED) {
        REQUIRE(size >= FMT_KEYED_SIZE, "its last instruction is cut short");
        REQUIRE(fmt_key_count(code) > 0, "a curve has no keys");
    }
    return true;
}

static bool verify_code(struct fmt_verifier *v, const struct fmt_program *program,
                        struct needs *needs) {
    const uint8_t *code = v->tables->code + program->first_code;
    uint32_t height = 0;
    REQUIRE(program->stack_size <= LIMIT_STACK, "its stack is too large");
    for (uint32_t at = 0; at < program->code_size;) {
        if (!verify_instruction(v, code + at, program->code_size - at)) {
            return false;
        }
        struct fmt_instruction instruction = fmt_decode(code + at);
        REQUIRE(height >= instruction.pops, "it pops an empty stack");
        height = height - instruction.pops + 1;
        REQUIRE(height <= program->stack_size, "it overflows its stack");
        needs->operands += instruction.takes_operand;
        needs->loads |= instruction.opcode == FMT_OP_LOAD;
        at += instruction.size;
    }
    REQUIRE(height == 1, "it does not leave one result");
    return true;
}

/* The program's code and its runs of operands and expressions are known to be sound. */
static bool verify_loads(struct fmt_verifier *v, const struct fmt_program *program) {
    const double *row = v->tables->operands + program->first_operand;
    for (uint32_t at = 0; at < program->code_size;) {
        struct fmt_instruction instruction = fmt_decode(v->tables->code + program->first_code + at);
        for (uint32_t e = 0; instruction.opcode == FMT_OP_LOAD && e < program->expression_count;
             e++) {
            REQUIRE(row[e] >= 0 && row[e] < program->first_expression && row[e] == floor(row[e]),
                    "it loads no earlier program's expression");
        }
        row += instruction.takes_operand ? program->expression_count : 0;
        at += instruction.size;
    }
    return true;
}

bool fmt_verify_programs(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    uint64_t code = 0;
    uint64_t operands = 0;
    uint64_t expressions = 0;
    FOR_EACH_RECORD(FMT_PROGRAMS_SECTION, programs) {
        const struct fmt_program *program = &t->programs[v->record];
        struct needs needs = {0};
        REQUIRE(fmt_tiles(&code, program->first_code, program->code_size, t->code_count),
                "its code is misplaced");
        if (!verify_code(v, program, &needs)) {
            return false;
        }
        REQUIRE(fmt_tiles(&operands, program->first_operand,
                          needs.operands * program->expression_count, t->operands_count),
                "its operands are misplaced");
        REQUIRE(fmt_tiles(&expressions, program->first_expression, program->expression_count,
                          t->expressions_count),
                "its expressions are misplaced");
        if (needs.loads && !verify_loads(v, program)) {
            return false;
        }
    }
    REQUIRE(expressions == t->expressions_count, "an expression has no program");
    return true;
}
