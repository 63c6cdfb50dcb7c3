/* Turns an expression's syntax into code.
 *
 * The parser reads every `a(b)` as a call. Where `a` is a number it is the product a·(b), which
 * binds more loosely: 1/a(b)^2 is (1/a)·(b^2). So the operators within one product wait on a stack
 * for their operands, and such a "call" applies them all before it starts the next factor. */
#include "compiler/expand/expander.h"
#include "compiler/resolve/builtins.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

static enum fmt_opcode opcode_after(const struct syntax *operand) {
    const char *sign = syntax_operator_after(operand);
    switch (*sign) {
    case '+':
        return FMT_OP_ADD;
    case '-':
        return FMT_OP_SUB;
    case '/':
        return FMT_OP_DIV;
    case '%':
        return FMT_OP_MOD;
    case '<':
        return sign[1] == '=' ? FMT_OP_LESS_EQUAL : FMT_OP_LESS;
    case '>':
        return sign[1] == '=' ? FMT_OP_GREATER_EQUAL : FMT_OP_GREATER;
    case '=':
        return FMT_OP_EQUAL;
    case '!':
        return FMT_OP_NOT_EQUAL;
    default: /* written or implied */
        return FMT_OP_MUL;
    }
}

static void defer(struct expander *e, enum fmt_opcode opcode) {
    HEAP_PUSH(&e->c->heap, &e->operators, (uint8_t)opcode);
}

static void apply_deferred(struct expander *e, size_t floor) {
    while (e->operators.count > floor) {
        uint8_t opcode = e->operators.items[--e->operators.count];
        code_apply(&e->code, opcode, fmt_opcodes[opcode].pops);
    }
}

/* Stands in for a value whose error has been reported. */
static void compile_failure(struct expander *e) {
    e->failed = true;
    code_push(&e->code, value_of_number(0));
}

static void compile_number(struct expander *e, struct span word) {
    double number = 0;
    e->failed |= !word_number(e->c, word, &number);
    code_push(&e->code, value_of_number(number));
}

static void compile_time(struct expander *e) {
    if (e->templates.is_reading) {
        template_add_hole(e, HOLE_FOR_T);
    } else {
        e->uses_time = true;
        code_push(&e->code, e->time);
    }
}

bool enter_nesting(struct expander *e, struct span span) {
    if (e->nesting < LIMIT_VALUE_NESTING) {
        e->nesting++;
        return true;
    }
    if (!e->budget.is_spent) {
        diagnose(e->c, DIAG_LIMIT, span,
                 "finding this value goes through more names, brackets and signs at once than the "
                 "limit of %d",
                 LIMIT_VALUE_NESTING);
    }
    e->budget.is_spent = true;
    return false;
}

/* NOLINTBEGIN(misc-no-recursion): LIMIT_VALUE_NESTING bounds the depth */

static void compile_name(struct expander *e, const struct syntax *reference) {
    uint32_t binding = module_binding(e->module, reference);
    if (binding == FMT_NONE) {
        compile_failure(e);
    } else if (binding & BINDING_BUILTIN) {
        code_push(&e->code, value_of_number(builtins[binding ^ BINDING_BUILTIN].value));
    } else if (e->templates.is_reading) {
        template_add_hole(e, binding);
    } else {
        code_push(&e->code, variable_value(e, binding, reference->span));
    }
}

/* What decides the code's shape is folded even under -O0. True if it gives a constant. */
static bool compile_folded(struct expander *e, const struct syntax *node, double *constant) {
    bool folds = e->code.state.folds;
    e->code.state.folds = true;
    compile_expression(e, node);
    e->code.state.folds = folds;
    return code_peek(&e->code, constant);
}

/* ---- Functions ---- */

/* With a constant condition, the other side is not evaluated at all. */
static void compile_if(struct expander *e, struct syntax part) {
    double condition = 0;
    syntax_next(&part);
    bool is_constant = compile_folded(e, &part, &condition);
    if (is_constant && isnan(condition)) {
        return;
    }
    if (is_constant) {
        code_drop(&e->code);
    }
    for (int side = 1; syntax_next(&part); side--) {
        if (!is_constant || (condition != 0) == side) {
            compile_expression(e, &part);
        }
    }
    if (!is_constant) {
        code_apply(&e->code, FMT_OP_IF, 3);
    }
}

static void compile_curve(struct expander *e, enum fmt_opcode opcode, const struct syntax *call) {
    size_t count = syntax_count_children(call) - 1;
    if (count > LIMIT_STACK) {
        diagnose(e->c, DIAG_LIMIT, call->span, "this has %zu keys; the limit is %d", count / 2,
                 (LIMIT_STACK - 1) / 2);
        compile_failure(e);
        return;
    }
    struct syntax part = syntax_first(call);
    double last = -INFINITY;
    for (size_t i = 0; syntax_next(&part); i++) {
        double x = 0;
        if (i % 2 == 0) {
            compile_expression(e, &part);
        } else if (compile_folded(e, &part, &x) && !e->failed) {
            if (x <= last) {
                diagnose(e->c, DIAG_BAD_KEYS, part.span,
                         "the keys must rise, but %.15g comes after %.15g", x, last);
                e->failed = true;
            }
            last = x;
        }
    }
    code_apply(&e->code, opcode, count);
}

static bool is_plain(const struct builtin *builtin) {
    return builtin->forms[0] != FMT_OP_IF && !builtin_takes_keys(builtin);
}

static void compile_builtin(struct expander *e, const struct builtin *builtin,
                            const struct syntax *call) {
    struct syntax part = syntax_first(call);
    size_t count = 0;
    if (e->has_unknowns && !is_plain(builtin)) {
        compile_failure(e);
    } else if (builtin->forms[0] == FMT_OP_IF) {
        compile_if(e, part);
    } else if (builtin_takes_keys(builtin)) {
        compile_curve(e, builtin->forms[0], call);
    } else {
        for (; syntax_next(&part); count++) {
            compile_expression(e, &part);
        }
        code_apply(&e->code, builtin->forms[count - builtin->fewest], count);
    }
}

/* Whether a call's code is the same whatever its arguments are, as a template's must be. */
static bool has_fixed_code(const struct expander *e, uint32_t binding) {
    if ((binding & BINDING_BUILTIN) == 0) {
        return !program_is_function(e->program, binding);
    }
    return is_plain(&builtins[binding ^ BINDING_BUILTIN]);
}

/* ---- Products ---- */

/* These three compile part of a product, whose waiting operators start at `floor`. Each is true if
 * it has started a new factor. */
static bool compile_factor(struct expander *e, const struct syntax *node, size_t floor);

static bool compile_call(struct expander *e, const struct syntax *call, size_t floor) {
    struct syntax part = syntax_first(call);
    uint32_t binding = module_binding(e->module, &part);
    if (binding == FMT_NONE || (e->templates.is_reading && !has_fixed_code(e, binding))) {
        compile_failure(e);
    } else if (!program_is_function(e->program, binding)) {
        compile_name(e, &part);
        apply_deferred(e, floor);
        defer(e, FMT_OP_MUL);
        syntax_next(&part);
        compile_expression(e, &part);
        return true;
    } else if (binding & BINDING_BUILTIN) {
        compile_builtin(e, &builtins[binding ^ BINDING_BUILTIN], call);
    } else {
        code_push(&e->code, call_function(e, binding, call));
    }
    return false;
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

static bool compile_unary(struct expander *e, const struct syntax *unary, size_t floor) {
    if (*span_text(unary->span) != '+') {
        defer(e, *span_text(unary->span) == '-' ? FMT_OP_NEG : FMT_OP_NOT);
    }
    struct syntax operand = syntax_first(unary);
    return compile_factor(e, &operand, floor);
}

static bool compile_factor(struct expander *e, const struct syntax *node, size_t floor) {
    if (node->kind == SYNTAX_POWER) {
        return compile_power(e, node, floor);
    }
    if (node->kind != SYNTAX_CALL && node->kind != SYNTAX_UNARY) {
        compile_expression(e, node);
        return false;
    }
    if (!enter_nesting(e, node->span)) {
        compile_failure(e);
        return false;
    }
    e->budget.steps++;
    bool started_factor =
        (node->kind == SYNTAX_CALL ? compile_call : compile_unary)(e, node, floor);
    e->nesting--;
    return started_factor;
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

/* ---- Looser operators ---- */

static void compile_chain(struct expander *e, const struct syntax *chain) {
    struct syntax part = syntax_first(chain);
    compile_expression(e, &part);
    while (!syntax_is_last(&part)) {
        enum fmt_opcode opcode = opcode_after(&part);
        syntax_next(&part);
        compile_expression(e, &part);
        code_apply(&e->code, opcode, 2);
    }
}

/* A constant on the left may decide, which leaves the result a constant whatever follows. */
static void compile_logic(struct expander *e, const struct syntax *chain) {
    bool is_or = chain->kind == SYNTAX_OR;
    bool folds = e->code.state.folds;
    struct syntax part = syntax_first(chain);
    e->code.state.folds = true;
    compile_expression(e, &part);
    for (double left = 0; syntax_next(&part);) {
        if (code_peek(&e->code, &left) && !isnan(left) && (left != 0) == is_or) {
            code_drop(&e->code);
            code_push(&e->code, value_of_number(is_or));
            break;
        }
        compile_expression(e, &part);
        code_apply(&e->code, is_or ? FMT_OP_OR : FMT_OP_AND, 2);
    }
    e->code.state.folds = folds;
}

static void compile_parentheses(struct expander *e, const struct syntax *node) {
    if (enter_nesting(e, node->span)) {
        compile_chain(e, node);
        e->nesting--;
    } else {
        compile_failure(e);
    }
}

void compile_expression(struct expander *e, const struct syntax *node) {
    e->budget.steps++;
    switch (node->kind) {
    case SYNTAX_NUMBER:
        compile_number(e, node->span);
        break;
    case SYNTAX_T:
        compile_time(e);
        break;
    case SYNTAX_REFERENCE:
        compile_name(e, node);
        break;
    case SYNTAX_PARENTHESES:
        compile_parentheses(e, node);
        break;
    case SYNTAX_CALL:
    case SYNTAX_UNARY:
    case SYNTAX_POWER:
        compile_whole_factor(e, node, e->operators.count);
        break;
    case SYNTAX_PRODUCT:
        compile_product(e, node);
        break;
    case SYNTAX_BRACES: /* a chain of one */
    case SYNTAX_SUM:
    case SYNTAX_COMPARISON:
        compile_chain(e, node);
        break;
    case SYNTAX_AND:
    case SYNTAX_OR:
        if (e->templates.is_reading || e->has_unknowns) {
            compile_failure(e);
        } else {
            compile_logic(e, node);
        }
        break;
    default:
        compile_failure(e);
        break;
    }
}

/* NOLINTEND(misc-no-recursion) */
