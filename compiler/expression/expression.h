/* Compiles one {expression} at a time to postfix code in the AST. */
#ifndef COMPILER_EXPRESSION_EXPRESSION_H
#define COMPILER_EXPRESSION_EXPRESSION_H

#include "compiler/syntax/scan.h"
#include "format/opcodes.h"

struct expression_token {
    struct span span;
    int kind;
};

struct expression_parser {
    struct compilation *c;
    struct scan scan;
    void *scanner;

    /* Of the expression being read. Its code and operands are the last in the AST. */
    struct span braces;
    struct expression_token token;
    struct expression_token previous;
    ARRAY(uint32_t) open; /* where each '(' is that has not been closed */
    uint32_t length;
    uint32_t nesting;
    bool failed;
    bool recovering; /* from a syntax error, so what the grammar reduces may be made up */
    bool abandoned;  /* nothing more is said about it */
    size_t first_code;
    size_t first_operand;
};

/* The parser must stay where it is until expression_end. */
void expression_begin(struct expression_parser *p, struct compilation *c);
void expression_end(struct expression_parser *p);

/* Gives a number if the expression folds to one. False after an error. */
bool expression_read(struct expression_parser *p, struct span braces, union ast_value *value);

/* ---- The grammar's actions ---- */

struct function;

/* False, with an error, past the limit. */
bool expression_nest(struct expression_parser *p);
void expression_call(struct expression_parser *p, const struct function *function, size_t count,
                     struct span span);
void expression_power(struct expression_parser *p, size_t count, struct span span);
void expression_refuse_token(struct expression_parser *p);

/* ---- code.c ---- */

void code_begin(struct expression_parser *p);
void code_push(struct expression_parser *p, double number);
void code_apply(struct expression_parser *p, enum fmt_opcode opcode);

/* False, with an error, if the value is a constant that is not finite. */
bool code_finish(struct expression_parser *p, union ast_value *value);

#endif
