#include "compiler/expand/forecast.h"

#include "compiler/expand/expander.h"
#include "runtime/vm.h"

enum {
    MOST_ROUNDS = 64, /* as many as the VM runs at once */
    FEWEST_ROUNDS = 8
};

/* A value that depends on t has the same formula in each round, so only its operands are needed. */
struct forecast {
    const union syntax_cell *text;
    uint64_t loop;        /* its serial */
    uint64_t rounds_left; /* in the round that made it */
    uint32_t rounds;
    uint32_t steps;
    uint32_t formula; /* or none, for a number */
    struct code_origin origin;
    double *results; /* a row of rounds for the number, or for each operand */
};

void forecasts_discard(struct forecasts *forecasts) {
    for (size_t i = 0; i < forecasts->all.count; i++) {
        heap_free(forecasts->all.items[i].results);
    }
    HEAP_DISCARD(&forecasts->all);
    HEAP_DISCARD(&forecasts->operands);
    HEAP_DISCARD(&forecasts->constants);
    index_discard(&forecasts->index);
}

struct forecast_key {
    const struct forecasts *forecasts;
    const union syntax_cell *text;
};

static bool has_text(const void *key, uint32_t item) {
    const struct forecast_key *wanted = key;
    return wanted->forecasts->all.items[item].text == wanted->text;
}

/* The loop whose every round evaluates the value at hand, at the same time and with the same outer
 * variables; or NULL. */
static const struct loop_frame *loop_at_hand(const struct expander *e) {
    return e->leaf == NULL && e->frames.count > 0 && innermost_frame(e)->list.kind == SYNTAX_FOR
               ? &innermost_frame(e)->loop
               : NULL;
}

/* ---- Making one ---- */

/* False if a hole stands for one of the loop's own Lets. */
static bool follows_counter(const struct expander *e, const struct expression_template *pattern) {
    uint32_t scope = innermost_frame(e)->scope;
    for (uint32_t i = 0; i < pattern->hole_count; i++) {
        uint32_t variable = e->templates.holes.items[pattern->first_hole + i].variable;
        if (variable != HOLE_FOR_T && e->program->variables.items[variable].scope == scope &&
            variable != e->program->scopes.items[scope].first_variable) {
            return false;
        }
    }
    return true;
}

/* The template's operands are still those of this round. */
static void spread_operands(struct expander *e, const struct expression_template *pattern,
                            uint32_t rounds) {
    const struct frame *frame = innermost_frame(e);
    const double *operands = e->templates.graph.operands.items + pattern->program.first_operand;
    e->forecasts.operands.count = 0;
    double *rows =
        HEAP_EXTEND(&e->c->heap, &e->forecasts.operands, (size_t)pattern->operand_count * rounds);
    for (size_t i = 0; i < pattern->operand_count; i++) {
        union value value = {operands[i]};
        double operand = value_is_expression(value) ? value_expression(value) : value.number;
        for (size_t round = 0; round < rounds; round++) {
            rows[i * rounds + round] = operand;
        }
    }
    for (uint32_t i = 0; i < pattern->hole_count; i++) {
        struct hole hole = e->templates.holes.items[pattern->first_hole + i];
        if (hole.variable != e->program->scopes.items[frame->scope].first_variable) {
            continue;
        }
        for (uint32_t round = 0; round < rounds; round++) {
            rows[(size_t)hole.operand * rounds + round] =
                (double)(frame->loop.counter + (round + 1) * frame->loop.step);
        }
    }
}

/* Finds the code for each operand that folding would leave, as code_apply does it. */
static void find_constants(struct expander *e, const struct expression_template *pattern,
                           uint32_t rounds) {
    struct forecasts *f = &e->forecasts;
    const struct fmt_program *whole = &pattern->program;
    const double *operands = e->templates.graph.operands.items + whole->first_operand;
    size_t foldable = 0; /* how many of the last are */
    f->constants.count = 0;
    for (uint32_t at = whole->first_code, operand = 0; at < whole->first_code + whole->code_size;
         at++) {
        uint8_t opcode = e->templates.graph.code.items[at];
        size_t pops = fmt_opcodes[opcode].pops;
        if (opcode == FMT_OP_CONST) {
            union value value = {operands[operand]};
            if (value.bits != e->code.t.bits) {
                HEAP_PUSH(&e->c->heap, &f->constants,
                          (struct fmt_program){at, 1, whole->stack_size, operand * rounds,
                                               (uint32_t)f->constants.count * rounds, rounds});
            }
            foldable = value_is_expression(value) ? 0 : foldable + 1;
            operand++;
        } else if (foldable >= pops) {
            foldable -= pops - 1;
            f->constants.count -= pops - 1;
            struct fmt_program *folded = &f->constants.items[f->constants.count - 1];
            folded->code_size = at + 1 - folded->first_code;
        } else {
            foldable = 0;
        }
    }
}

static struct forecast *find_or_add(struct expander *e, const struct syntax *node) {
    struct forecasts *f = &e->forecasts;
    uint32_t fresh = (uint32_t)f->all.count;
    uint32_t found = index_intern(&e->c->heap, &f->index, index_hash_address(node->inside),
                                  has_text, &(struct forecast_key){f, node->inside}, fresh);
    if (found == fresh) {
        HEAP_PUSH(&e->c->heap, &f->all, (struct forecast){.text = node->inside});
    }
    return &f->all.items[found];
}

void forecast_make(struct expander *e, const struct syntax *node, union value value) {
    const struct loop_frame *loop = loop_at_hand(e);
    /* A fault that a check has found is reported as its expression is made. */
    if (loop == NULL || loop->rounds_left < FEWEST_ROUNDS || e->c->options->unoptimized ||
        e->findings->not_finite != NULL) {
        return;
    }
    const struct expression_template *pattern = template_for(e, node);
    if (pattern == NULL || pattern->program.code_size == 1 || !follows_counter(e, pattern)) {
        return;
    }
    uint32_t rounds = loop->rounds_left < MOST_ROUNDS ? (uint32_t)loop->rounds_left : MOST_ROUNDS;
    struct forecasts *f = &e->forecasts;
    spread_operands(e, pattern, rounds);
    find_constants(e, pattern, rounds);
    struct forecast *made = find_or_add(e, node);
    *made = (struct forecast){
        made->text,
        loop->serial,
        loop->rounds_left,
        rounds,
        pattern->steps,
        value_is_expression(value) ? e->graph->expressions.items[value_expression(value)].formula
                                   : FMT_NONE,
        origin_of(e, node->span),
        heap_resize(&e->c->heap, made->results, f->constants.count * rounds, sizeof(double))};
    for (size_t i = 0; i < f->constants.count; i++) {
        vm_run(&f->constants.items[i], e->templates.graph.code.items, f->operands.items, 0,
               made->results);
    }
}

/* ---- Using one ---- */

/* Each round asks for them in the same order. */
static const struct forecast *find(struct forecasts *f, const union syntax_cell *text) {
    uint32_t found = f->next < f->all.count && f->all.items[f->next].text == text
                         ? f->next
                         : index_find(&f->index, index_hash_address(text), has_text,
                                      &(struct forecast_key){f, text});
    if (found == INDEX_VACANT) {
        return NULL;
    }
    f->next = found + 1 < f->all.count ? found + 1 : 0;
    return &f->all.items[found];
}

bool forecast_take(struct expander *e, const union syntax_cell *text, union value *value) {
    const struct loop_frame *loop = loop_at_hand(e);
    const struct forecast *forecast = loop != NULL ? find(&e->forecasts, text) : NULL;
    if (forecast == NULL) {
        return false;
    }
    uint64_t round = forecast->rounds_left - loop->rounds_left - 1;
    if (forecast->loop != loop->serial || round >= forecast->rounds) {
        return false;
    }
    if (forecast->formula != FMT_NONE) {
        *value = code_add_expression(&e->code, forecast->formula, forecast->results + round,
                                     forecast->rounds, forecast->origin);
    } else if (isfinite(forecast->results[round])) {
        *value = value_of_number(forecast->results[round]);
    } else {
        return false; /* to be reported, with its cause */
    }
    e->budget.steps += forecast->steps;
    return true;
}
