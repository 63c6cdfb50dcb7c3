/* Gives each formula one program, and each distinct expression one lane of it, in order of use. A
 * program comes after those whose values it loads. */
#include "compiler/emit/emitter.h"
#include "format/opcodes.h"

#include <stdlib.h>
#include <string.h>

#define LANE_REPEAT                                                               \
    UINT32_C(0x80000000) /* an earlier expression has the same lane, and fills it \
                          */
#define LANE_WANTED (FMT_NONE - 1)

enum {
    LOOKAHEAD = 16 /* references */
};

/* Of a formula. */
struct program_plan {
    uint32_t formula;
    uint32_t level;
    uint32_t order; /* of first use */
};

struct lanes {
    struct emitter *e;
    const struct graph *graph;
    ARRAY(struct program_plan) plans;
    struct fmt_program *programs; /* each formula's; its count is 0 if it is not used */
    uint32_t *lane_of; /* each expression's, within its program; none if it is not used */
    ARRAY(uint32_t) loads;
    uint32_t *first_load; /* each formula's, and then their end */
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

/* ---- Lanes ---- */

static bool is_same_expression(const void *key, uint32_t item) {
    const struct lanes *lanes = key;
    const struct graph *graph = lanes->graph;
    const struct graph_expression *other = &graph->expressions.items[item];
    return other->formula == lanes->wanted->formula &&
           memcmp(operands_of(graph, other), operands_of(graph, lanes->wanted),
                  operand_bytes(graph, other)) == 0;
}

static uint32_t hash_of(const struct graph *graph, uint32_t number) {
    const struct graph_expression *expression = &graph->expressions.items[number];
    return index_hash(operands_of(graph, expression), operand_bytes(graph, expression),
                      expression->formula);
}

static bool may_repeat(const struct lanes *lanes, uint32_t expression) {
    return graph_formula_of(lanes->graph, expression)->has_unshared &&
           !lanes->e->c->options->unoptimized;
}

static uint32_t first_equal(struct lanes *lanes, uint32_t expression) {
    const struct graph *graph = lanes->graph;
    if (!may_repeat(lanes, expression)) {
        return expression;
    }
    lanes->wanted = &graph->expressions.items[expression];
    return index_intern(lanes->e->heap, &lanes->distinct, hash_of(graph, expression),
                        is_same_expression, lanes, expression);
}

static void assign_lane(struct lanes *lanes, uint32_t expression) {
    if (lanes->lane_of[expression] < LANE_WANTED) {
        return;
    }
    uint32_t first = first_equal(lanes, expression);
    uint32_t formula = lanes->graph->expressions.items[expression].formula;
    struct fmt_program *program = &lanes->programs[formula];
    if (first != expression) {
        lanes->lane_of[expression] = lanes->lane_of[first] | LANE_REPEAT;
        return;
    }
    if (program->expression_count == 0) {
        HEAP_PUSH(lanes->e->heap, &lanes->plans,
                  (struct program_plan){formula, lanes->graph->formulas.items[formula].level,
                                        (uint32_t)lanes->plans.count});
    }
    lanes->lane_of[expression] = program->expression_count++;
}

/* Lists, for each formula, which of its operands are loads. */
static void find_loads(struct lanes *lanes) {
    const struct graph *graph = lanes->graph;
    for (size_t i = 0; i < graph->formulas.count; i++) {
        const struct graph_formula *formula = &graph->formulas.items[i];
        uint32_t operand = 0;
        lanes->first_load[i] = (uint32_t)lanes->loads.count;
        for (uint32_t at = 0; formula->level > 0 && at < formula->code_size;) {
            struct fmt_instruction instruction =
                fmt_decode(graph->code.items + formula->first_code + at);
            if (instruction.opcode == FMT_OP_LOAD) {
                HEAP_PUSH(lanes->e->heap, &lanes->loads, operand);
            }
            operand += instruction.takes_operand;
            at += instruction.size;
        }
    }
    lanes->first_load[graph->formulas.count] = (uint32_t)lanes->loads.count;
}

static void want_loaded(struct lanes *lanes, uint32_t number) {
    const struct graph_expression *expression = &lanes->graph->expressions.items[number];
    const uint32_t *first_load = &lanes->first_load[expression->formula];
    for (uint32_t i = first_load[0]; i < first_load[1]; i++) {
        uint32_t loaded = (uint32_t)operands_of(lanes->graph, expression)[lanes->loads.items[i]];
        if (lanes->lane_of[loaded] == FMT_NONE) {
            lanes->lane_of[loaded] = LANE_WANTED;
        }
    }
}

/* An expression loads only earlier ones, so one pass backwards finds all that are loaded. */
static void assign_lanes(struct lanes *lanes) {
    struct emitter *e = lanes->e;
    index_reserve(e->heap, &lanes->distinct, lanes->graph->expressions.count);
    for (size_t i = 0; i < e->references.count; i++) {
        uint32_t later =
            i + LOOKAHEAD < e->references.count ? e->references.items[i + LOOKAHEAD] : 0;
        if ((later & FMT_ANIMATED) && may_repeat(lanes, later ^ FMT_ANIMATED)) {
            index_prefetch(&lanes->distinct, hash_of(lanes->graph, later ^ FMT_ANIMATED));
        }
        if (e->references.items[i] & FMT_ANIMATED) {
            assign_lane(lanes, e->references.items[i] ^ FMT_ANIMATED);
        }
    }
    for (uint32_t i = (uint32_t)lanes->graph->expressions.count; i-- > 0;) {
        if (lanes->lane_of[i] != FMT_NONE) {
            assign_lane(lanes, i);
            want_loaded(lanes, i);
        }
    }
    index_discard(&lanes->distinct);
}

/* ---- Programs ---- */

static int by_level(const void *left, const void *right) {
    const struct program_plan *a = left;
    const struct program_plan *b = right;
    return a->level != b->level ? (a->level < b->level ? -1 : 1)
                                : (a->order > b->order) - (a->order < b->order);
}

static void place_programs(struct lanes *lanes) {
    struct emitter *e = lanes->e;
    if (lanes->plans.count > 0) {
        qsort(lanes->plans.items, lanes->plans.count, sizeof *lanes->plans.items, by_level);
    }
    for (size_t i = 0; i < lanes->plans.count; i++) {
        const struct graph_formula *formula =
            &lanes->graph->formulas.items[lanes->plans.items[i].formula];
        struct fmt_program *program = &lanes->programs[lanes->plans.items[i].formula];
        *program = (struct fmt_program){(uint32_t)e->code.count,
                                        formula->code_size,
                                        formula->stack_size,
                                        (uint32_t)e->operands.count,
                                        (uint32_t)e->expressions.count,
                                        program->expression_count};
        memcpy(HEAP_EXTEND(e->heap, &e->code, formula->code_size),
               lanes->graph->code.items + formula->first_code, formula->code_size);
        e->operands.count += (size_t)formula->operand_count * program->expression_count;
        e->expressions.count += program->expression_count;
        HEAP_PUSH(e->heap, &e->programs, *program);
    }
    e->operands.items = heap_resize(e->heap, NULL, e->operands.count, sizeof *e->operands.items);
    e->expressions.items =
        heap_resize(e->heap, NULL, e->expressions.count, sizeof *e->expressions.items);
    e->expression_sources.count = lanes->graph->sources.count > 1 ? e->expressions.count : 0;
    e->expression_sources.items =
        heap_filled(e->heap, e->expression_sources.count, sizeof(uint32_t), 0);
}

static uint32_t number_in_file(const struct lanes *lanes, uint32_t expression) {
    const struct fmt_program *program =
        &lanes->programs[lanes->graph->expressions.items[expression].formula];
    return program->first_expression + (lanes->lane_of[expression] & ~LANE_REPEAT);
}

static void fill_lane(const struct lanes *lanes, uint32_t number) {
    struct emitter *e = lanes->e;
    const struct graph *graph = lanes->graph;
    const struct graph_expression *expression = &graph->expressions.items[number];
    const struct graph_formula *formula = &graph->formulas.items[expression->formula];
    const struct fmt_program *program = &lanes->programs[expression->formula];
    const double *operands = operands_of(graph, expression);
    const uint32_t *first_load = &lanes->first_load[expression->formula];
    double *column = e->operands.items + program->first_operand + lanes->lane_of[number];
    for (size_t k = 0; k < formula->operand_count; k++) {
        column[k * program->expression_count] = operands[k];
    }
    for (uint32_t i = first_load[0]; i < first_load[1]; i++) {
        size_t k = lanes->loads.items[i];
        column[k * program->expression_count] = number_in_file(lanes, (uint32_t)operands[k]);
    }
    e->expressions.items[number_in_file(lanes, number)] = expression->line;
    if (number < graph->expression_sources.count) {
        e->expression_sources.items[number_in_file(lanes, number)] =
            graph->expression_sources.items[number];
    }
}

void emit_programs(struct emitter *e) {
    const struct graph *graph = e->graph;
    struct lanes lanes = {
        .e = e,
        .graph = graph,
        .programs = heap_filled(e->heap, graph->formulas.count, sizeof *lanes.programs, 0),
        .first_load = heap_resize(e->heap, NULL, graph->formulas.count + 1, sizeof(uint32_t)),
        .lane_of = heap_filled(e->heap, graph->expressions.count, sizeof *lanes.lane_of, 0xFF)};
    find_loads(&lanes);
    assign_lanes(&lanes);
    place_programs(&lanes);
    for (uint32_t i = 0; i < graph->expressions.count; i++) {
        if (lanes.lane_of[i] < LANE_REPEAT) {
            fill_lane(&lanes, i);
        }
    }
    for (size_t i = 0; i < e->references.count; i++) {
        if (e->references.items[i] & FMT_ANIMATED) {
            e->references.items[i] =
                FMT_ANIMATED | number_in_file(&lanes, e->references.items[i] ^ FMT_ANIMATED);
        }
    }
}
