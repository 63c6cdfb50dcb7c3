#include "compiler/expand/code.h"

#include "runtime/vm.h"

#include <string.h>

void code_push(struct code_builder *b, double number) {
    HEAP_PUSH(b->heap, &b->code, FMT_OP_CONST);
    HEAP_PUSH(b->heap, &b->operands, number);
}

/* In postfix code, arguments that are constants are the very last instructions. */
static bool ends_with_constants(const struct code_builder *b, size_t count) {
    for (size_t i = 1; i <= count; i++) {
        if (b->code.items[b->code.count - i] != FMT_OP_CONST) {
            return false;
        }
    }
    return count > 0;
}

void code_apply(struct code_builder *b, enum fmt_opcode opcode) {
    size_t pops = fmt_opcodes[opcode].pops;
    if (b->folds && ends_with_constants(b, pops)) {
        b->code.count -= pops;
        b->operands.count -= pops;
        code_push(b, vm_apply(opcode, b->operands.items + b->operands.count, pops));
    } else {
        HEAP_PUSH(b->heap, &b->code, (uint8_t)opcode);
    }
}

static void add_formula(struct code_builder *b) {
    struct graph *graph = b->graph;
    struct graph_formula formula = {.first_code = (uint32_t)graph->code.count,
                                    .code_size = (uint32_t)b->code.count,
                                    .operand_count = (uint32_t)b->operands.count};
    uint32_t height = 0;
    for (size_t i = 0; i < b->code.count; i++) {
        uint8_t opcode = b->code.items[i];
        height = height - fmt_opcodes[opcode].pops + 1;
        formula.stack_size = height > formula.stack_size ? height : formula.stack_size;
        formula.uses_t |= opcode == FMT_OP_T;
    }
    memcpy(HEAP_EXTEND(b->heap, &graph->code, b->code.count), b->code.items, b->code.count);
    HEAP_PUSH(b->heap, &graph->formulas, formula);
}

static bool has_same_code(const void *key, uint32_t item) {
    const struct code_builder *b = key;
    const struct graph_formula *formula = &b->graph->formulas.items[item];
    return formula->code_size == b->code.count &&
           memcmp(b->graph->code.items + formula->first_code, b->code.items, b->code.count) == 0;
}

static uint32_t intern_formula(struct code_builder *b) {
    uint32_t fresh = (uint32_t)b->graph->formulas.count;
    uint32_t formula =
        index_intern(b->heap, &b->formulas, index_hash(b->code.items, b->code.count, 0),
                     has_same_code, b, fresh);
    if (formula == fresh) {
        add_formula(b);
    }
    return formula;
}

static union value add_expression(struct code_builder *b, uint32_t line) {
    struct graph *graph = b->graph;
    struct graph_expression expression = {intern_formula(b), (uint32_t)graph->operands.count, line};
    double *operands = HEAP_EXTEND(b->heap, &graph->operands, b->operands.count);
    for (size_t i = 0; i < b->operands.count; i++) {
        operands[i] = b->operands.items[i];
    }
    HEAP_PUSH(b->heap, &graph->expressions, expression);
    return value_of_expression((uint32_t)graph->expressions.count - 1);
}

union value code_finish(struct code_builder *b, uint32_t line) {
    union value value = b->folds && ends_with_constants(b, 1)
                            ? value_of_number(b->operands.items[0])
                            : add_expression(b, line);
    b->code.count = b->operands.count = 0;
    return value;
}

void code_discard(struct code_builder *b) {
    HEAP_DISCARD(&b->code);
    HEAP_DISCARD(&b->operands);
    index_discard(&b->formulas);
}
