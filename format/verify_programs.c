/* Bytecode has no jumps, so one pass over it finds exactly what the VM will push and read. */
#include "format/limits.h"
#include "format/opcodes.h"
#include "format/verify.h"

static bool verify_code(struct fmt_verifier *v, const struct fmt_program *program,
                        uint64_t *operand_count) {
    const uint8_t *code = v->tables->code + program->first_code;
    uint32_t height = 0;
    REQUIRE(program->stack_size <= LIMIT_STACK, "its stack is too large");
    for (uint32_t i = 0; i < program->code_size; i++) {
        REQUIRE(code[i] < FMT_OP_COUNT, "an opcode is unknown");
        REQUIRE(height >= fmt_opcodes[code[i]].pops, "it pops an empty stack");
        height = height - fmt_opcodes[code[i]].pops + 1;
        REQUIRE(height <= program->stack_size, "it overflows its stack");
        *operand_count += code[i] == FMT_OP_CONST;
    }
    REQUIRE(height == 1, "it does not leave one result");
    return true;
}

bool fmt_verify_programs(struct fmt_verifier *v) {
    const struct fmt_tables *t = v->tables;
    uint64_t code = 0;
    uint64_t operands = 0;
    uint64_t expressions = 0;
    FOR_EACH_RECORD(FMT_PROGRAMS_SECTION, programs) {
        const struct fmt_program *program = &t->programs[v->record];
        uint64_t operands_each = 0;
        REQUIRE(fmt_tiles(&code, program->first_code, program->code_size, t->code_count),
                "its code is misplaced");
        if (!verify_code(v, program, &operands_each)) {
            return false;
        }
        REQUIRE(fmt_tiles(&operands, program->first_operand,
                          operands_each * program->expression_count, t->operands_count),
                "its operands are misplaced");
        REQUIRE(fmt_tiles(&expressions, program->first_expression, program->expression_count,
                          t->expressions_count),
                "its expressions are misplaced");
    }
    REQUIRE(expressions == t->expressions_count, "an expression has no program");
    return true;
}
