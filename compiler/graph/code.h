/* Gathers an expression's postfix code, folding constants as it goes, and files it in the graph.
 * One expression may be begun and finished in the middle of another. */
#ifndef COMPILER_GRAPH_CODE_H
#define COMPILER_GRAPH_CODE_H

#include "compiler/base/index.h"
#include "compiler/graph/graph.h"
#include "format/opcodes.h"

/* Of the expression being gathered. */
struct code_state {
    size_t first_code;
    size_t first_operand;
    size_t constants; /* how many of its last instructions are */
    uint32_t level;
    bool folds;
};

struct code_builder {
    struct heap *heap;
    struct graph *graph;
    struct code_state state;
    ARRAY(uint8_t) code;
    ARRAY(double) operands;
    struct index formulas;
    struct index shared;
    uint64_t steps; /* its own work, in steps of evaluation */
    union value t;  /* the frame number itself */
};

/* Where an expression was written, for the player's warnings. */
struct code_origin {
    uint32_t source;
    uint32_t line;
};

void code_init(struct code_builder *builder, struct heap *heap, struct graph *graph);
void code_discard(struct code_builder *builder);

/* Starts an expression. It gives the state of the one that it interrupts, for the end. */
struct code_state code_begin(struct code_builder *builder, bool folds);

/* An expression is loaded, not copied, so that it is worked out once a frame. */
void code_push(struct code_builder *builder, union value value);

/* `count` is how many values the instruction pops. */
void code_apply(struct code_builder *builder, enum fmt_opcode opcode, size_t count);

/* If the last value is a constant, this gives it. */
static inline bool code_peek(const struct code_builder *builder, double *number) {
    if (builder->state.constants > 0) {
        *number = builder->operands.items[builder->operands.count - 1];
    }
    return builder->state.constants > 0;
}

/* Removes that constant. */
void code_drop(struct code_builder *builder);

/* Whether the whole expression so far has folded to a number. */
static inline bool code_has_folded(const struct code_builder *builder) {
    return builder->state.folds && builder->state.constants == 1 &&
           builder->code.count == builder->state.first_code + 1;
}

/* Each ends the expression, which gives a number if it has folded to one. Equal expressions that
 * are shared are one value, so such values are compared by their bits. */
union value code_finish(struct code_builder *builder, struct code_state outer,
                        struct code_origin origin);
union value code_finish_shared(struct code_builder *builder, struct code_state outer,
                               struct code_origin origin);

/* Ends one that only stands for its formula, and that the scene will not use. */
union value code_finish_example(struct code_builder *builder, struct code_state outer);

/* Another expression of a formula that the graph has. Its operands lie `stride` apart. */
union value code_add_expression(struct code_builder *builder, uint32_t formula,
                                const double *operands, size_t stride, struct code_origin origin);

/* The same, but shared, and with its operands side by side. */
union value code_share_expression(struct code_builder *builder, uint32_t formula,
                                  const double *operands, struct code_origin origin);

bool code_is_shared(const struct code_builder *builder, uint32_t expression);
struct code_origin code_origin_of(const struct graph *graph, uint32_t expression);

/* One operation on finished values, which gives a shared one. */
union value code_operate(struct code_builder *builder, enum fmt_opcode opcode,
                         const union value *arguments, struct code_origin origin);

#endif
