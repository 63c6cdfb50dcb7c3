/* Gathers an expression's postfix code, folding constants as it goes, and files it in the graph. */
#ifndef COMPILER_EXPAND_CODE_H
#define COMPILER_EXPAND_CODE_H

#include "compiler/base/index.h"
#include "compiler/graph/graph.h"
#include "format/opcodes.h"

/* All but the first three fields start as zero. */
struct code_builder {
    struct heap *heap;
    struct graph *graph;
    bool folds;
    ARRAY(uint8_t) code;
    ARRAY(double) operands;
    struct index formulas;
};

void code_push(struct code_builder *builder, double number);
void code_apply(struct code_builder *builder, enum fmt_opcode opcode);

/* Ends an expression, which gives a number if it has folded to one. */
union value code_finish(struct code_builder *builder, uint32_t line);

void code_discard(struct code_builder *builder);

#endif
