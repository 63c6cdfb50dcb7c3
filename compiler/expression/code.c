/* Appends an expression's instructions, folding as it goes, and files the result by its formula. */
#include "compiler/expression/expression.h"
#include "runtime/vm.h"

#include <string.h>

void code_begin(struct expression_parser *p) {
    p->first_code = p->c->ast.code.count;
    p->first_operand = p->c->ast.operands.count;
}

void code_push(struct expression_parser *p, double number) {
    HEAP_PUSH(&p->c->heap, &p->c->ast.code, FMT_OP_CONST);
    HEAP_PUSH(&p->c->heap, &p->c->ast.operands, number);
}

/* In postfix code, arguments that are constants are the very last instructions. */
static bool ends_with_constants(const struct ast *ast, size_t count) {
    for (size_t i = 1; i <= count; i++) {
        if (ast->code.items[ast->code.count - i] != FMT_OP_CONST) {
            return false;
        }
    }
    return count > 0;
}

void code_apply(struct expression_parser *p, enum fmt_opcode opcode) {
    struct ast *ast = &p->c->ast;
    size_t pops = fmt_opcodes[opcode].pops;
    if (p->failed) {
        return;
    }
    if (!p->c->options->unoptimized && ends_with_constants(ast, pops)) {
        ast->code.count -= pops;
        ast->operands.count -= pops;
        code_push(p, vm_apply(opcode, ast->operands.items + ast->operands.count, pops));
    } else {
        HEAP_PUSH(&p->c->heap, &ast->code, (uint8_t)opcode);
    }
}

static struct ast_formula measure(const struct ast *ast, size_t first_code) {
    struct ast_formula formula = {.first_code = (uint32_t)first_code,
                                  .code_size = (uint32_t)(ast->code.count - first_code)};
    uint32_t height = 0;
    for (size_t i = first_code; i < ast->code.count; i++) {
        uint8_t opcode = ast->code.items[i];
        height = height - fmt_opcodes[opcode].pops + 1;
        formula.stack_size = height > formula.stack_size ? height : formula.stack_size;
        formula.operand_count += opcode == FMT_OP_CONST;
        formula.uses_t |= opcode == FMT_OP_T;
    }
    return formula;
}

static bool has_same_code(const void *key, uint32_t item) {
    const struct expression_parser *p = key;
    const struct ast *ast = &p->c->ast;
    const struct ast_formula *formula = &ast->formulas.items[item];
    return formula->code_size == ast->code.count - p->first_code &&
           memcmp(ast->code.items + formula->first_code, ast->code.items + p->first_code,
                  formula->code_size) == 0;
}

static uint32_t intern_formula(struct expression_parser *p) {
    struct ast *ast = &p->c->ast;
    uint32_t hash = index_hash(ast->code.items + p->first_code, ast->code.count - p->first_code, 0);
    uint32_t formula = index_intern(&p->c->heap, &ast->formula_index, hash, has_same_code, p,
                                    (uint32_t)ast->formulas.count);
    if (formula == ast->formulas.count) {
        HEAP_PUSH(&p->c->heap, &ast->formulas, measure(ast, p->first_code));
    } else {
        ast->code.count = p->first_code;
    }
    return formula;
}

bool code_finish(struct expression_parser *p, union ast_value *value) {
    struct compilation *c = p->c;
    struct ast *ast = &c->ast;
    struct ast_expression expression = {intern_formula(p), (uint32_t)p->first_operand,
                                        source_line(&c->scene, p->braces.start), p->braces};
    if (!ast->formulas.items[expression.formula].uses_t) {
        *value = ast_number(ast_evaluate(ast, &expression, 0));
        if (!isfinite(value->number)) {
            diagnose(c, DIAG_NOT_FINITE, p->braces, "%s is %s", QUOTE(c, p->braces),
                     isnan(value->number) ? "undefined" : "infinite");
            return false;
        }
        if (!c->options->unoptimized) {
            ast->operands.count = p->first_operand;
            return true;
        }
    }
    *value = ast_index((uint32_t)ast->expressions.count);
    HEAP_PUSH(&c->heap, &ast->expressions, expression);
    return true;
}
