#include "compiler/expand/templates.h"

#include "compiler/expand/expander.h"
#include "runtime/vm.h"

void templates_init(struct templates *templates, struct heap *heap) {
    *templates = (struct templates){0};
    code_init(&templates->code, heap, &templates->graph);
}

void templates_discard(struct templates *templates) {
    code_discard(&templates->code);
    graph_discard(&templates->graph);
    HEAP_DISCARD(&templates->all);
    HEAP_DISCARD(&templates->holes);
    index_discard(&templates->index);
}

/* ---- Reading ---- */

void template_add_hole(struct expander *e, uint32_t variable) {
    HEAP_PUSH(&e->c->heap, &e->templates.holes,
              (struct hole){(uint32_t)e->code.operands.count, variable});
    code_push(&e->code, value_of_number(0));
}

static void swap_builders(struct expander *e) {
    struct code_builder other = e->templates.code;
    e->templates.code = e->code;
    e->code = other;
    e->templates.is_reading = !e->templates.is_reading;
}

/* Gives an expression of the templates' graph, or none. */
static uint32_t read_code(struct expander *e, const struct syntax *node) {
    bool outer_failed = e->failed;
    swap_builders(e);
    struct code_state outer = code_begin(&e->code, false);
    e->failed = false;
    compile_expression(e, node);
    union value value = code_finish(&e->code, outer, (struct code_origin){0});
    swap_builders(e);
    uint32_t expression = e->failed ? FMT_NONE : value_expression(value);
    e->failed = outer_failed;
    return expression;
}

static void add_template(struct expander *e, const struct syntax *node) {
    struct templates *templates = &e->templates;
    struct expression_template made = {node->inside,
                                       .first_hole = (uint32_t)templates->holes.count};
    uint64_t steps = e->budget.steps;
    uint32_t expression = read_code(e, node);
    made.hole_count = (uint32_t)templates->holes.count - made.first_hole;
    made.steps = (uint32_t)(e->budget.steps - steps);
    e->budget.steps = steps;
    if (expression != FMT_NONE &&
        graph_formula_of(&templates->graph, expression)->stack_size <= LIMIT_STACK) {
        made.program = graph_program(&templates->graph, expression, 0);
        made.operand_count = graph_formula_of(&templates->graph, expression)->operand_count;
    }
    HEAP_PUSH(&e->c->heap, &templates->all, made);
}

struct template_key {
    const struct templates *templates;
    const union syntax_cell *text;
};

static bool has_text(const void *key, uint32_t item) {
    const struct template_key *wanted = key;
    return wanted->templates->all.items[item].text == wanted->text;
}

const struct expression_template *template_for(struct expander *e, const struct syntax *node) {
    if (!e->repeating || !syntax_has_children(node)) {
        return NULL;
    }
    struct templates *templates = &e->templates;
    uint32_t fresh = (uint32_t)templates->all.count;
    uint32_t found = index_intern(&e->c->heap, &templates->index, index_hash_address(node->inside),
                                  has_text, &(struct template_key){templates, node->inside}, fresh);
    if (found == fresh) {
        add_template(e, node);
    }
    return templates->all.items[found].program.code_size > 0 ? &templates->all.items[found] : NULL;
}

/* ---- Filling in ---- */

/* NOLINTBEGIN(misc-no-recursion): LIMIT_VALUE_NESTING bounds the depth */

/* True if every hole has got a number. Evaluating a Let may move the templates' arrays, but cannot
 * come back to this template, since Lets form no circle. */
static bool fill_holes(struct expander *e, const struct expression_template *pattern,
                       struct span span) {
    bool is_constant = true;
    for (uint32_t i = 0; i < pattern->hole_count; i++) {
        struct hole hole = e->templates.holes.items[pattern->first_hole + i];
        e->uses_time |= hole.variable == HOLE_FOR_T;
        union value value =
            hole.variable == HOLE_FOR_T ? e->time : variable_value(e, hole.variable, span);
        e->templates.graph.operands.items[pattern->program.first_operand + hole.operand] =
            value.number;
        is_constant &= !value_is_expression(value);
    }
    return is_constant;
}

static void copy_code(struct expander *e, const struct fmt_program *program) {
    const uint8_t *code = e->templates.graph.code.items + program->first_code;
    const double *operand = e->templates.graph.operands.items + program->first_operand;
    for (uint32_t at = 0; at < program->code_size; at++) {
        if (code[at] == FMT_OP_CONST) {
            code_push(&e->code, (union value){.number = *operand++});
        } else {
            code_apply(&e->code, code[at], fmt_opcodes[code[at]].pops);
        }
    }
}

static void compile_template(struct expander *e, const struct expression_template *pattern,
                             struct span span) {
    e->budget.steps += pattern->steps;
    if (fill_holes(e, pattern, span) && e->code.state.folds) {
        const struct graph *graph = &e->templates.graph;
        double result = 0;
        vm_run(&pattern->program, graph->code.items, graph->operands.items, 0, &result);
        code_push(&e->code, value_of_number(result));
    } else {
        copy_code(e, &pattern->program);
    }
}

void compile_value(struct expander *e, const struct syntax *node) {
    const struct expression_template *found = template_for(e, node);
    if (found == NULL) {
        compile_expression(e, node);
    } else {
        struct expression_template pattern = *found;
        compile_template(e, &pattern, node->span);
    }
}

/* NOLINTEND(misc-no-recursion) */
