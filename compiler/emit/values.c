/* Tuples of numbers, and the steps of an instance. */
#include "compiler/emit/emitter.h"
#include "runtime/math/transform.h"

#include <string.h>

enum {
    FEWEST_MERGED = 2
};

/* Scenes repeat their constants at short range, so remembering a few finds nearly all that a whole
 * index would, in no memory to speak of. */
static uint32_t emit_constants(struct emitter *e, const void *numbers, size_t count) {
    size_t size = count * sizeof(double);
    uint32_t *recent = &e->recent[index_hash(numbers, size, 0) % RECENT_TUPLES];
    if (*recent + count > e->constants.count ||
        memcmp(e->constants.items + *recent, numbers, size) != 0) {
        *recent = (uint32_t)e->constants.count;
        memcpy(HEAP_EXTEND(e->heap, &e->constants, count), numbers, size);
    }
    return *recent;
}

static bool is_constant(const union ast_value *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (ast_is_expression(values[i])) {
            return false;
        }
    }
    return true;
}

fmt_tuple emit_tuple(struct emitter *e, const union ast_value *values, size_t count) {
    if (is_constant(values, count)) {
        return emit_constants(e, values, count);
    }
    fmt_tuple tuple = FMT_ANIMATED | (uint32_t)e->references.count;
    for (size_t i = 0; i < count; i++) {
        HEAP_PUSH(e->heap, &e->references,
                  ast_is_expression(values[i]) ? FMT_ANIMATED | values[i].index
                                               : emit_constants(e, &values[i], 1));
    }
    return tuple;
}

fmt_tuple emit_clause(struct emitter *e, struct ast_range clauses, int key) {
    const struct ast_clause *clause = ast_find(e->ast, clauses, key);
    return clause == NULL ? FMT_NONE : emit_tuple(e, ast_values(e->ast, clause), clause->count);
}

/* Makes one step of the constant ones that an instance starts with, and gives the clauses that are
 * left. The player multiplies from the first step on, so this changes no bit of its result. */
static struct ast_range merge_leading_steps(struct emitter *e, struct ast_range clauses) {
    mat4 product = mat4_identity();
    size_t merged = 0;
    uint32_t next = clauses.first;
    for (struct ast_step step; next < ast_range_end(clauses); next++) {
        if (!ast_step(e->ast, &e->ast->clauses.items[next], &step)) {
            continue;
        }
        size_t count = fmt_step_arguments[step.kind];
        if (!is_constant(step.arguments, count)) {
            break;
        }
        double arguments[FMT_MAX_TUPLE];
        memcpy(arguments, step.arguments, count * sizeof *arguments);
        transform_step(&product, step.kind, arguments);
        merged++;
    }
    if (merged < FEWEST_MERGED || !mat4_is_finite(&product)) {
        return clauses;
    }
    enum fmt_step_kind kind = mat4_is_affine(&product) ? FMT_STEP_AFFINE : FMT_STEP_MATRIX;
    HEAP_PUSH(e->heap, &e->steps,
              (struct fmt_step){kind, emit_constants(e, &product, fmt_step_arguments[kind])});
    return (struct ast_range){next, ast_range_end(clauses) - next};
}

void emit_steps(struct emitter *e, struct ast_range clauses) {
    if (!e->c->options->unoptimized && clauses.count >= FEWEST_MERGED) {
        clauses = merge_leading_steps(e, clauses);
    }
    for (uint32_t i = clauses.first; i < ast_range_end(clauses); i++) {
        struct ast_step step;
        if (ast_step(e->ast, &e->ast->clauses.items[i], &step)) {
            fmt_tuple arguments = emit_tuple(e, step.arguments, fmt_step_arguments[step.kind]);
            HEAP_PUSH(e->heap, &e->steps, (struct fmt_step){step.kind, arguments});
        }
    }
}
