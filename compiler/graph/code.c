#include "compiler/graph/code.h"

#include "runtime/vm.h"

#include <string.h>

/* What these cost, beside evaluating one number or name. */
enum {
    OPERATION_STEPS = 3,
    SHARING_STEPS = 16
};

struct code_state code_begin(struct code_builder *b, bool folds) {
    struct code_state outer = b->state;
    b->state = (struct code_state){b->code.count, b->operands.count, .folds = folds};
    return outer;
}

static inline void push_operand(struct code_builder *b, enum fmt_opcode opcode, double operand) {
    HEAP_PUSH(b->heap, &b->code, (uint8_t)opcode);
    HEAP_PUSH(b->heap, &b->operands, operand);
}

static void push_constant(struct code_builder *b, double number) {
    push_operand(b, FMT_OP_CONST, number);
    b->state.constants++;
}

void code_push(struct code_builder *b, union value value) {
    if (!value_is_expression(value)) {
        push_constant(b, value.number);
    } else if (value.bits == b->t.bits) {
        code_apply(b, FMT_OP_T, 0);
    } else {
        uint32_t level = graph_formula_of(b->graph, value_expression(value))->level + 1;
        push_operand(b, FMT_OP_LOAD, value_expression(value));
        b->state.constants = 0;
        b->state.level = level > b->state.level ? level : b->state.level;
    }
}

static void drop_constants(struct code_builder *b, size_t count) {
    b->code.count -= count;
    b->operands.count -= count;
    b->state.constants -= count;
}

void code_drop(struct code_builder *b) {
    drop_constants(b, 1);
}

/* In postfix code, arguments that are constants are the very last instructions. */
void code_apply(struct code_builder *b, enum fmt_opcode opcode, size_t count) {
    if (b->state.folds && count > 0 && b->state.constants >= count) {
        drop_constants(b, count);
        push_constant(b, vm_apply(opcode, b->operands.items + b->operands.count, count));
        return;
    }
    HEAP_PUSH(b->heap, &b->code, (uint8_t)opcode);
    if (fmt_opcodes[opcode].form == FMT_FORM_KEYED) {
        HEAP_PUSH(b->heap, &b->code, (uint8_t)(count / 2));
        HEAP_PUSH(b->heap, &b->code, (uint8_t)(count / 2 >> 8));
    }
    b->state.constants = 0;
}

/* ---- Formulas ---- */

static const uint8_t *own_code(const struct code_builder *b) {
    return b->code.items + b->state.first_code;
}

static uint32_t own_code_size(const struct code_builder *b) {
    return (uint32_t)(b->code.count - b->state.first_code);
}

static uint32_t own_operand_count(const struct code_builder *b) {
    return (uint32_t)(b->operands.count - b->state.first_operand);
}

static void add_formula(struct code_builder *b) {
    struct graph *graph = b->graph;
    struct graph_formula formula = {.first_code = (uint32_t)graph->code.count,
                                    .code_size = own_code_size(b),
                                    .operand_count = own_operand_count(b),
                                    .level = b->state.level,
                                    .uses_t = b->state.level > 0};
    uint32_t height = 0;
    for (uint32_t at = 0; at < formula.code_size;) {
        struct fmt_instruction instruction = fmt_decode(own_code(b) + at);
        height = height - instruction.pops + 1;
        formula.stack_size = height > formula.stack_size ? height : formula.stack_size;
        formula.uses_t |= instruction.opcode == FMT_OP_T;
        at += instruction.size;
    }
    memcpy(HEAP_EXTEND(b->heap, &graph->code, formula.code_size), own_code(b), formula.code_size);
    HEAP_PUSH(b->heap, &graph->formulas, formula);
}

static bool has_same_code(const void *key, uint32_t item) {
    const struct code_builder *b = key;
    const struct graph_formula *formula = &b->graph->formulas.items[item];
    return formula->code_size == own_code_size(b) && formula->level == b->state.level &&
           memcmp(b->graph->code.items + formula->first_code, own_code(b), formula->code_size) == 0;
}

static uint32_t intern_formula(struct code_builder *b) {
    uint32_t fresh = (uint32_t)b->graph->formulas.count;
    uint32_t hash = index_hash(own_code(b), own_code_size(b), b->state.level);
    uint32_t formula = index_intern(b->heap, &b->formulas, hash, has_same_code, b, fresh);
    if (formula == fresh) {
        add_formula(b);
    }
    return formula;
}

/* ---- Expressions ---- */

static inline union value add_expression(struct code_builder *b, uint32_t formula,
                                         const double *operands, size_t stride,
                                         struct code_origin origin) {
    struct graph *graph = b->graph;
    uint32_t count = graph->formulas.items[formula].operand_count;
    HEAP_PUSH(b->heap, &graph->expressions,
              (struct graph_expression){formula, (uint32_t)graph->operands.count, origin.line});
    double *copy = HEAP_EXTEND(b->heap, &graph->operands, count);
    for (size_t i = 0; i < count; i++) {
        copy[i] = operands[i * stride];
    }
    while (origin.source != 0 && graph->expression_sources.count < graph->expressions.count) {
        bool is_new = graph->expression_sources.count + 1 == graph->expressions.count;
        HEAP_PUSH(b->heap, &graph->expression_sources, is_new ? origin.source : 0);
    }
    return value_of_expression((uint32_t)graph->expressions.count - 1);
}

union value code_add_expression(struct code_builder *b, uint32_t formula, const double *operands,
                                size_t stride, struct code_origin origin) {
    b->graph->formulas.items[formula].has_unshared = true;
    return add_expression(b, formula, operands, stride, origin);
}

struct code_origin code_origin_of(const struct graph *graph, uint32_t expression) {
    bool has_source = expression < graph->expression_sources.count;
    return (struct code_origin){has_source ? graph->expression_sources.items[expression] : 0,
                                graph->expressions.items[expression].line};
}

struct expression_key {
    const struct graph *graph;
    uint32_t formula;
    const double *operands;
    size_t size; /* of those, in bytes */
};

static struct expression_key key_of(const struct graph *graph, uint32_t formula,
                                    const double *operands) {
    return (struct expression_key){graph, formula, operands,
                                   graph->formulas.items[formula].operand_count * sizeof *operands};
}

static bool is_same_expression(const void *key, uint32_t item) {
    const struct expression_key *wanted = key;
    const struct graph_expression *expression = &wanted->graph->expressions.items[item];
    return expression->formula == wanted->formula &&
           memcmp(wanted->graph->operands.items + expression->first_operand, wanted->operands,
                  wanted->size) == 0;
}

union value code_share_expression(struct code_builder *b, uint32_t formula, const double *operands,
                                  struct code_origin origin) {
    uint32_t fresh = (uint32_t)b->graph->expressions.count;
    struct expression_key key = key_of(b->graph, formula, operands);
    uint32_t found = index_intern(b->heap, &b->shared, index_hash(operands, key.size, formula),
                                  is_same_expression, &key, fresh);
    if (found != fresh) {
        return value_of_expression(found);
    }
    b->steps += SHARING_STEPS;
    return add_expression(b, formula, operands, 1, origin);
}

bool code_is_shared(const struct code_builder *b, uint32_t expression) {
    const struct graph_expression *own = &b->graph->expressions.items[expression];
    struct expression_key key =
        key_of(b->graph, own->formula, b->graph->operands.items + own->first_operand);
    return index_find(&b->shared, index_hash(key.operands, key.size, key.formula),
                      is_same_expression, &key) == expression;
}

enum ending {
    ENDING_UNSHARED,
    ENDING_SHARED,
    ENDING_EXAMPLE
};

static inline union value finish(struct code_builder *b, struct code_state outer,
                                 struct code_origin origin, enum ending ending) {
    const double *operands = b->operands.items + b->state.first_operand;
    union value value;
    if (code_has_folded(b)) {
        value = value_of_number(*operands);
    } else if (own_code_size(b) == 1 && *own_code(b) == FMT_OP_LOAD) {
        value = value_of_expression((uint32_t)*operands);
    } else if (ending == ENDING_EXAMPLE) {
        value = add_expression(b, intern_formula(b), operands, 1, origin);
    } else if (ending == ENDING_SHARED) {
        value = code_share_expression(b, intern_formula(b), operands, origin);
    } else {
        value = code_add_expression(b, intern_formula(b), operands, 1, origin);
    }
    b->code.count = b->state.first_code;
    b->operands.count = b->state.first_operand;
    b->state = outer;
    return value;
}

union value code_finish(struct code_builder *b, struct code_state outer,
                        struct code_origin origin) {
    return finish(b, outer, origin, ENDING_UNSHARED);
}

union value code_finish_shared(struct code_builder *b, struct code_state outer,
                               struct code_origin origin) {
    return finish(b, outer, origin, ENDING_SHARED);
}

union value code_finish_example(struct code_builder *b, struct code_state outer) {
    return finish(b, outer, (struct code_origin){0}, ENDING_EXAMPLE);
}

union value code_operate(struct code_builder *b, enum fmt_opcode opcode,
                         const union value *arguments, struct code_origin origin) {
    if (opcode == FMT_OP_IF && !isnan(graph_fold(b->graph, arguments[0]).number)) {
        return graph_fold(b->graph,
                          arguments[graph_fold(b->graph, arguments[0]).number != 0 ? 1 : 2]);
    }
    struct code_state outer = code_begin(b, true);
    b->steps += OPERATION_STEPS;
    for (size_t i = 0; i < fmt_opcodes[opcode].pops; i++) {
        code_push(b, graph_fold(b->graph, arguments[i]));
    }
    code_apply(b, opcode, fmt_opcodes[opcode].pops);
    return code_finish_shared(b, outer, origin);
}

void code_init(struct code_builder *b, struct heap *heap, struct graph *graph) {
    *b = (struct code_builder){.heap = heap, .graph = graph};
    HEAP_RESERVE(heap, &b->operands, 1);
    struct code_state outer = code_begin(b, true);
    code_apply(b, FMT_OP_T, 0);
    b->t = code_finish_shared(b, outer, (struct code_origin){0, 1});
}

void code_discard(struct code_builder *b) {
    HEAP_DISCARD(&b->code);
    HEAP_DISCARD(&b->operands);
    index_discard(&b->formulas);
    index_discard(&b->shared);
}
