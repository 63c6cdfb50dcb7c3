#include "compiler/graph/specialise.h"

#include "runtime/vm.h"

enum {
    MOST_RESERVED = 1 << 22 /* items; more must wait for the budget to allow them */
};

/* A run of a formula's code that gives one value, and the operands that it takes. */
struct term {
    uint32_t first_code, code_size;
    uint32_t first_operand;
};

/* Nothing folds t, and an expression that is not shared is like no other. */
void specialiser_begin(struct specialiser *s, struct code_builder *code, union value *unknowns,
                       uint32_t count) {
    *s = (struct specialiser){
        .code = code, .first = (uint32_t)code->graph->expressions.count, .unknown_count = count};
    for (uint32_t i = 0; i < count; i++) {
        struct code_state outer = code_begin(code, true);
        code_apply(code, FMT_OP_T, 0);
        unknowns[i] = code_finish(code, outer, (struct code_origin){0});
        HEAP_PUSH(code->heap, &s->residuals, (struct residual){.formula = FMT_NONE});
    }
}

void specialiser_discard(struct specialiser *s) {
    HEAP_DISCARD(&s->residuals);
    HEAP_DISCARD(&s->sources);
    HEAP_DISCARD(&s->programs);
    HEAP_DISCARD(&s->operands);
    HEAP_DISCARD(&s->rows);
}

/* ---- Splitting an expression into what folds and what is left ---- */

static uint32_t add_row(struct specialiser *s, double number) {
    double *row = HEAP_EXTEND(s->code->heap, &s->rows, SPECIALISER_LANES);
    for (size_t lane = 0; lane < SPECIALISER_LANES; lane++) {
        row[lane] = number;
    }
    return (uint32_t)(s->rows.count / SPECIALISER_LANES - 1);
}

/* Has a term's value worked out in a row. */
static void add_program(struct specialiser *s, struct term term, uint32_t stack_size,
                        uint32_t row) {
    const struct graph *graph = s->code->graph;
    HEAP_PUSH(s->code->heap, &s->programs,
              (struct fmt_program){term.first_code, term.code_size, stack_size,
                                   (uint32_t)s->operands.count, row * SPECIALISER_LANES,
                                   SPECIALISER_LANES});
    const double *operand = graph->operands.items + term.first_operand;
    for (uint32_t at = 0; at < term.code_size;) {
        struct fmt_instruction instruction = fmt_decode(graph->code.items + term.first_code + at);
        for (uint32_t lane = 0; instruction.takes_operand && lane < SPECIALISER_LANES; lane++) {
            HEAP_PUSH(s->code->heap, &s->operands,
                      instruction.opcode == FMT_OP_LOAD
                          ? (*operand - s->first) * SPECIALISER_LANES + lane
                          : *operand);
        }
        operand += instruction.takes_operand;
        at += instruction.size;
    }
}

/* The row of a term that is an operand of a residual. */
static uint32_t source_of(struct specialiser *s, struct term term, uint32_t stack_size) {
    const struct graph *graph = s->code->graph;
    double operand = graph->operands.items[term.first_operand];
    if (term.code_size > 1) {
        uint32_t row = add_row(s, 0);
        add_program(s, term, stack_size, row);
        return row;
    }
    return graph->code.items[term.first_code] == FMT_OP_LOAD && operand >= s->first
               ? (uint32_t)operand - s->first
               : add_row(s, operand);
}

/* Any number will do for one that is not known yet. */
static union value stand_in(const struct specialiser *s, enum fmt_opcode opcode, double operand) {
    if (opcode == FMT_OP_CONST) {
        return value_of_number(1);
    }
    if (operand < s->first) {
        return value_of_expression((uint32_t)operand);
    }
    const struct residual *loaded = &s->residuals.items[(uint32_t)operand - s->first];
    return loaded->formula == FMT_NONE ? value_of_number(1) : value_of_expression(loaded->example);
}

/* Gives the builder an expression again, with stand-ins. It leaves a term for each operand that
 * remains, and gives their count. */
static size_t refold(struct specialiser *s, uint32_t expression, struct term *terms) {
    const struct graph *graph = s->code->graph;
    const struct graph_formula *formula = graph_formula_of(graph, expression);
    uint32_t operand = graph->expressions.items[expression].first_operand;
    size_t count = 0;
    for (uint32_t at = formula->first_code; at < formula->first_code + formula->code_size;) {
        struct fmt_instruction instruction = fmt_decode(graph->code.items + at);
        if (instruction.takes_operand) {
            code_push(s->code, stand_in(s, instruction.opcode, graph->operands.items[operand]));
            terms[count++] = (struct term){at, instruction.size, operand++};
        } else {
            code_apply(s->code, instruction.opcode, instruction.pops);
            if (s->code->state.constants > 0) {
                count -= instruction.pops - 1;
                terms[count - 1].code_size = at + instruction.size - terms[count - 1].first_code;
            }
        }
        at += instruction.size;
    }
    return count;
}

static void add_residual(struct specialiser *s, uint32_t expression) {
    struct code_builder *code = s->code;
    const struct graph_formula formula = *graph_formula_of(code->graph, expression);
    struct residual residual = {.formula = FMT_NONE,
                                .first_source = (uint32_t)s->sources.count,
                                .is_shared = code_is_shared(code, expression),
                                .origin = code_origin_of(code->graph, expression)};
    struct term *terms = heap_resize(code->heap, NULL, formula.operand_count, sizeof *terms);
    struct code_state outer = code_begin(code, true);
    size_t count = refold(s, expression, terms);
    union value example = code_finish_example(code, outer);
    if (value_is_expression(example)) {
        residual.example = value_expression(example);
        residual.formula = code->graph->expressions.items[residual.example].formula;
        for (size_t i = 0; i < count; i++) {
            uint32_t row = source_of(s, terms[i], formula.stack_size);
            HEAP_PUSH(code->heap, &s->sources, row);
        }
    } else {
        add_program(s, terms[0], formula.stack_size, expression - s->first);
    }
    heap_free(terms);
    HEAP_PUSH(code->heap, &s->residuals, residual);
}

void specialiser_end(struct specialiser *s) {
    uint32_t end = (uint32_t)s->code->graph->expressions.count;
    for (uint32_t i = s->first; i < end; i++) {
        add_row(s, 0);
    }
    for (uint32_t i = s->first + s->unknown_count; i < end; i++) {
        add_residual(s, i);
    }
}

void specialiser_reserve(const struct specialiser *s, size_t lanes) {
    struct code_builder *code = s->code;
    size_t made = 0;
    size_t shared = 0;
    for (size_t i = 0; i < s->residuals.count; i++) {
        made += s->residuals.items[i].formula != FMT_NONE;
        shared += s->residuals.items[i].formula != FMT_NONE && s->residuals.items[i].is_shared;
    }
    if (lanes * (made + s->sources.count) > MOST_RESERVED) {
        return;
    }
    HEAP_RESERVE(code->heap, &code->graph->expressions, lanes * made);
    HEAP_RESERVE(code->heap, &code->graph->operands, lanes * s->sources.count);
    if (lanes * shared > code->shared.capacity) {
        index_reserve(code->heap, &code->shared, 2 * code->shared.count + lanes * shared);
    }
}

/* ---- Lanes ---- */

static uint64_t lanes_past(const double *row, double limit) {
    uint64_t lanes = 0;
    for (size_t lane = 0; lane < SPECIALISER_LANES; lane++) {
        lanes |= (uint64_t) !(fabs(row[lane]) <= limit) << lane;
    }
    return lanes;
}

uint64_t specialiser_fold(struct specialiser *s, double limit) {
    uint64_t lanes = 0;
    for (uint32_t i = 0; i < s->unknown_count; i++) {
        lanes |= lanes_past(specialiser_row(s, i), limit);
    }
    for (size_t i = 0; i < s->programs.count; i++) {
        const struct fmt_program *program = &s->programs.items[i];
        vm_run(program, s->code->graph->code.items, s->operands.items, 0, s->rows.items);
        lanes |= lanes_past(s->rows.items + program->first_expression, limit);
    }
    return lanes;
}

void specialiser_make(struct specialiser *s, size_t lane) {
    struct code_builder *code = s->code;
    double *column = s->rows.items + lane;
    for (size_t i = 0; i < s->residuals.count; i++) {
        const struct residual *residual = &s->residuals.items[i];
        if (residual->formula == FMT_NONE) {
            continue;
        }
        uint32_t count = code->graph->formulas.items[residual->formula].operand_count;
        HEAP_RESERVE(code->heap, &code->operands, count);
        double *operands = code->operands.items + code->operands.count;
        for (uint32_t k = 0; k < count; k++) {
            operands[k] =
                column[(size_t)s->sources.items[residual->first_source + k] * SPECIALISER_LANES];
        }
        column[i * SPECIALISER_LANES] = value_expression(
            residual->is_shared
                ? code_share_expression(code, residual->formula, operands, residual->origin)
                : code_add_expression(code, residual->formula, operands, 1, residual->origin));
    }
}

union value specialiser_value(const struct specialiser *s, size_t lane, union value value) {
    if (!value_is_expression(value) || value_expression(value) < s->first) {
        return value;
    }
    uint32_t row = value_expression(value) - s->first;
    double number = specialiser_row(s, row)[lane];
    return s->residuals.items[row].formula == FMT_NONE ? value_of_number(number)
                                                       : value_of_expression((uint32_t)number);
}
