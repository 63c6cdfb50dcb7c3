/* Gives each formula one program, and each distinct expression one lane of it, in order of use. */
#include "compiler/emit/emitter.h"

#include <string.h>

struct lanes {
    struct emitter *e;
    uint32_t *program_of; /* each formula's, or none */
    uint32_t *lane_of;    /* each expression's, within its program; none if it is not emitted */
    struct index distinct;
    const struct graph_expression *wanted;
};

static const double *operands_of(const struct graph *graph,
                                 const struct graph_expression *expression) {
    return graph->operands.items + expression->first_operand;
}

static size_t operand_bytes(const struct graph *graph, const struct graph_expression *expression) {
    return graph->formulas.items[expression->formula].operand_count * sizeof(double);
}

static bool is_same_expression(const void *key, uint32_t item) {
    const struct lanes *lanes = key;
    const struct graph *graph = lanes->e->graph;
    const struct graph_expression *other = &graph->expressions.items[item];
    return other->formula == lanes->wanted->formula &&
           memcmp(operands_of(graph, other), operands_of(graph, lanes->wanted),
                  operand_bytes(graph, other)) == 0;
}

static uint32_t first_equal(struct lanes *lanes, uint32_t expression) {
    const struct graph *graph = lanes->e->graph;
    if (lanes->e->c->options->unoptimized) {
        return expression;
    }
    const struct graph_expression *wanted = lanes->wanted = &graph->expressions.items[expression];
    uint32_t hash =
        index_hash(operands_of(graph, wanted), operand_bytes(graph, wanted), wanted->formula);
    return index_intern(lanes->e->heap, &lanes->distinct, hash, is_same_expression, lanes,
                        expression);
}

/* For now a program's `first_operand` is its count of operands for each expression. */
static struct fmt_program *program_for(struct lanes *lanes, uint32_t expression) {
    struct emitter *e = lanes->e;
    uint32_t number = e->graph->expressions.items[expression].formula;
    if (lanes->program_of[number] == FMT_NONE) {
        const struct graph_formula *formula = &e->graph->formulas.items[number];
        lanes->program_of[number] = (uint32_t)e->programs.count;
        HEAP_PUSH(e->heap, &e->programs,
                  (struct fmt_program){.first_code = (uint32_t)e->code.count,
                                       .code_size = formula->code_size,
                                       .stack_size = formula->stack_size,
                                       .first_operand = formula->operand_count});
        memcpy(HEAP_EXTEND(e->heap, &e->code, formula->code_size),
               e->graph->code.items + formula->first_code, formula->code_size);
    }
    return &e->programs.items[lanes->program_of[number]];
}

static void assign_lanes(struct lanes *lanes) {
    struct emitter *e = lanes->e;
    index_reserve(e->heap, &lanes->distinct, e->graph->expressions.count);
    for (size_t i = 0; i < e->references.count; i++) {
        if (e->references.items[i] & FMT_ANIMATED) {
            uint32_t expression = first_equal(lanes, e->references.items[i] ^ FMT_ANIMATED);
            e->references.items[i] = FMT_ANIMATED | expression;
            if (lanes->lane_of[expression] == FMT_NONE) {
                lanes->lane_of[expression] = program_for(lanes, expression)->expression_count++;
            }
        }
    }
    index_discard(&lanes->distinct);
}

static void place_programs(struct emitter *e) {
    for (size_t i = 0; i < e->programs.count; i++) {
        struct fmt_program *program = &e->programs.items[i];
        size_t operand_count = (size_t)program->first_operand * program->expression_count;
        program->first_operand = (uint32_t)e->operands.count;
        program->first_expression = (uint32_t)e->expressions.count;
        e->operands.count += operand_count;
        e->expressions.count += program->expression_count;
    }
    e->operands.items = heap_resize(e->heap, NULL, e->operands.count, sizeof *e->operands.items);
    e->expressions.items =
        heap_resize(e->heap, NULL, e->expressions.count, sizeof *e->expressions.items);
}

/* Writes an expression's operands and line, and gives its number in the file. */
static uint32_t fill_lane(struct lanes *lanes, uint32_t number) {
    struct emitter *e = lanes->e;
    const struct graph_expression *expression = &e->graph->expressions.items[number];
    const struct fmt_program *program = program_for(lanes, number);
    uint32_t lane = lanes->lane_of[number];
    for (size_t k = 0; k < e->graph->formulas.items[expression->formula].operand_count; k++) {
        e->operands.items[program->first_operand + k * program->expression_count + lane] =
            operands_of(e->graph, expression)[k];
    }
    e->expressions.items[program->first_expression + lane] = expression->line;
    return program->first_expression + lane;
}

void emit_programs(struct emitter *e) {
    struct lanes lanes = {
        .e = e,
        .program_of = heap_filled(e->heap, e->graph->formulas.count, sizeof(uint32_t), 0xFF),
        .lane_of = heap_filled(e->heap, e->graph->expressions.count, sizeof(uint32_t), 0xFF)};
    assign_lanes(&lanes);
    place_programs(e);
    for (size_t i = 0; i < e->references.count; i++) {
        if (e->references.items[i] & FMT_ANIMATED) {
            e->references.items[i] =
                FMT_ANIMATED | fill_lane(&lanes, e->references.items[i] ^ FMT_ANIMATED);
        }
    }
}
