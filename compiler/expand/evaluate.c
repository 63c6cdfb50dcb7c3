/* Turns an expression's syntax into code.
 *
 * The parser reads every `a(b)` as a call. Where `a` is a number it is the product a·(b), which
 * binds more loosely: 1/a(b)^2 is (1/a)·(b^2). So the operators within one product wait on a stack
 * for their operands, and such a "call" applies them all before it starts the next factor. */
#include "compiler/expand/expander.h"
#include "compiler/resolve/builtins.h"
#include "compiler/syntax/words.h"

#include <inttypes.h>

static void compile(struct expander *e, const struct syntax *node);

static enum fmt_opcode opcode_after(const struct syntax *operand) {
    switch (*syntax_operator_after(operand)) {
    case '+':
        return FMT_OP_ADD;
    case '-':
        return FMT_OP_SUB;
    case '%':
        return FMT_OP_MOD;
    case '/':
        return FMT_OP_DIV;
    default: /* written or implied */
        return FMT_OP_MUL;
    }
}

static void defer(struct expander *e, enum fmt_opcode opcode) {
    HEAP_PUSH(&e->c->heap, &e->operators, (uint8_t)opcode);
}

static void apply_deferred(struct expander *e, size_t floor) {
    while (e->operators.count > floor) {
        code_apply(&e->code, e->operators.items[--e->operators.count]);
    }
}

static void compile_number(struct expander *e, struct span word) {
    double number = 0;
    e->failed |= !word_number(e->c, word, &number);
    code_push(&e->code, number);
}

/* NULL, with a stand-in for its value, if the name has an error. */
static const struct builtin *builtin_of(struct expander *e, const struct syntax *reference) {
    uint32_t binding = module_binding(e->module, reference);
    if (binding == FMT_NONE) {
        e->failed = true;
        code_push(&e->code, 0);
    }
    return binding == FMT_NONE ? NULL : &builtins[binding];
}

/* NOLINTBEGIN(misc-no-recursion): LIMIT_EXPRESSION_NESTING bounds the depth */

/* These three compile part of a product, whose waiting operators start at `floor`. Each is true if
 * it has started a new factor. */
static bool compile_factor(struct expander *e, const struct syntax *node, size_t floor);

static bool compile_call(struct expander *e, const struct syntax *call, size_t floor) {
    struct syntax part = syntax_first(call);
    const struct builtin *builtin = builtin_of(e, &part);
    if (builtin == NULL) {
        return false;
    }
    bool is_product = !builtin_is_function(builtin);
    if (is_product) {
        code_push(&e->code, builtin->value);
        apply_deferred(e, floor);
        defer(e, FMT_OP_MUL);
    }
    size_t count = 0;
    for (; syntax_next(&part); count++) {
        compile(e, &part);
    }
    if (!is_product) {
        code_apply(&e->code, builtin->forms[count - builtin->fewest]);
    }
    return is_product;
}

static bool compile_power(struct expander *e, const struct syntax *power, size_t floor) {
    struct syntax part = syntax_first(power);
    bool started_factor = compile_factor(e, &part, floor);
    while (syntax_next(&part)) {
        size_t waiting = e->operators.count;
        defer(e, FMT_OP_POW);
        if (compile_factor(e, &part, floor)) {
            started_factor = true;
        } else {
            apply_deferred(e, waiting);
        }
    }
    return started_factor;
}

static bool compile_factor(struct expander *e, const struct syntax *node, size_t floor) {
    if (node->kind == SYNTAX_CALL) {
        return compile_call(e, node, floor);
    }
    if (node->kind == SYNTAX_POWER) {
        return compile_power(e, node, floor);
    }
    if (node->kind != SYNTAX_UNARY) {
        compile(e, node);
        return false;
    }
    if (*span_text(node->span) == '-') {
        defer(e, FMT_OP_NEG);
    }
    struct syntax operand = syntax_first(node);
    return compile_factor(e, &operand, floor);
}

static void compile_whole_factor(struct expander *e, const struct syntax *node, size_t floor) {
    compile_factor(e, node, floor);
    apply_deferred(e, floor);
}

static void compile_product(struct expander *e, const struct syntax *product) {
    size_t floor = e->operators.count;
    struct syntax part = syntax_first(product);
    compile_whole_factor(e, &part, floor);
    while (!syntax_is_last(&part)) {
        defer(e, opcode_after(&part));
        syntax_next(&part);
        compile_whole_factor(e, &part, floor);
    }
}

static void compile_chain(struct expander *e, const struct syntax *chain) {
    struct syntax part = syntax_first(chain);
    compile(e, &part);
    while (!syntax_is_last(&part)) {
        enum fmt_opcode opcode = opcode_after(&part);
        syntax_next(&part);
        compile(e, &part);
        code_apply(&e->code, opcode);
    }
}

static void compile(struct expander *e, const struct syntax *node) {
    const struct builtin *constant = NULL;
    switch (node->kind) {
    case SYNTAX_NUMBER:
        compile_number(e, node->span);
        break;
    case SYNTAX_T:
        code_apply(&e->code, FMT_OP_T);
        break;
    case SYNTAX_REFERENCE:
        if ((constant = builtin_of(e, node)) != NULL) {
            code_push(&e->code, constant->value);
        }
        break;
    case SYNTAX_PRODUCT:
        compile_product(e, node);
        break;
    case SYNTAX_CALL:
    case SYNTAX_UNARY:
    case SYNTAX_POWER:
        compile_whole_factor(e, node, e->operators.count);
        break;
    default: /* brackets hold a chain of one */
        compile_chain(e, node);
        break;
    }
}

/* NOLINTEND(misc-no-recursion) */

static void report_finding(struct expander *e, struct span braces, uint32_t expression) {
    const int64_t *frames = e->findings->not_finite_at;
    if (frames != NULL && frames[expression] != FINDING_NEVER) {
        double number = graph_evaluate(e->graph, &e->graph->expressions.items[expression],
                                       (double)frames[expression]);
        diagnose(e->c, DIAG_NOT_FINITE_AT, braces, "%s is %s at t = %" PRId64, QUOTE(braces),
                 isnan(number) ? "undefined" : "infinite", frames[expression]);
    }
}

static bool depends_on_t(const struct graph *graph, union value value) {
    return value_is_expression(value) &&
           graph->formulas.items[graph->expressions.items[value_expression(value)].formula].uses_t;
}

bool evaluate_value(struct expander *e, const struct syntax *node, union value *value) {
    if (node->kind == SYNTAX_NUMBER) {
        return word_number(e->c, node->span, &value->number);
    }
    e->failed = false;
    compile(e, node);
    *value = code_finish(&e->code, line_cursor_move(&e->lines, node->span));
    if (e->failed) {
        return false;
    }
    if (depends_on_t(e->graph, *value)) {
        report_finding(e, node->span, value_expression(*value));
        return true;
    }
    double number = graph_constant(e->graph, *value);
    if (!isfinite(number)) {
        diagnose(e->c, DIAG_NOT_FINITE, node->span, "%s is %s", QUOTE(node->span),
                 isnan(number) ? "undefined" : "infinite");
    }
    return isfinite(number);
}
