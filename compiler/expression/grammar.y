/* Expressions, loosest first. Bison reduces operands before their operator, which is the order of
 * the bytecode, so each action appends one instruction. */

%require "3.8"
%expect 0
%define api.prefix {expression_}
%define api.token.prefix {TOKEN_}
%define api.pure full
%define api.value.type union
%define api.location.type {struct span}
%define parse.error custom
%locations
%param {struct expression_parser *p}

%code requires {
#include "compiler/syntax/scan.h"

struct expression_parser;
struct function;
}

%code provides {
int expression_lex(EXPRESSION_STYPE *value, struct span *span, struct expression_parser *p);
}

%code {
#include "compiler/expression/expression.h"
#include "format/limits.h"

/* A level of nesting holds at most eleven symbols, so the stack neither moves nor fills. */
#define YYINITDEPTH (12 * LIMIT_EXPRESSION_NESTING)
#define expression_error(span, p, message) ((void)0)
}

%token END 0
%token <double> NUMBER
%token <const struct function *> FUNCTION
%token FRAME

/* Known to the scanner, and legal nowhere: a name is looked up before it gets here. */
%token NAME STRAY

/* How many arguments a call has, and how many carets a chain of powers. */
%nterm <size_t> arguments power

%%

sum
    : product
    | sum '+' product                   { code_apply(p, FMT_OP_ADD); }
    | sum '-' product                   { code_apply(p, FMT_OP_SUB); }
    ;

product
    : signed
    | product '*' signed                { code_apply(p, FMT_OP_MUL); }
    | product '/' signed                { code_apply(p, FMT_OP_DIV); }
    | product '%' signed                { code_apply(p, FMT_OP_MOD); }
    | product power                     { code_apply(p, FMT_OP_MUL); }
    ;

signed
    : power
    | '-' deeper signed                 { p->nesting--; code_apply(p, FMT_OP_NEG); }
    | '+' deeper signed                 { p->nesting--; }
    ;

power
    : atom                              { $$ = 0; }
    | power '^' exponent                { $$ = $1 + 1; expression_power(p, $$, @$); }
    ;

exponent
    : atom
    | '-' deeper exponent               { p->nesting--; code_apply(p, FMT_OP_NEG); }
    | '+' deeper exponent               { p->nesting--; }
    ;

atom
    : NUMBER                            { code_push(p, $1); }
    | FRAME                             { code_apply(p, FMT_OP_T); }
    | '(' deeper sum ')'                { p->nesting--; }
    | FUNCTION '(' deeper arguments ')' { p->nesting--; expression_call(p, $1, $arguments, @$); }
    | FUNCTION '(' deeper ')'           { p->nesting--; expression_call(p, $1, 0, @$); }
    | error
    ;

arguments
    : sum                               { $$ = 1; }
    | arguments ',' sum                 { $$ = $1 + 1; }
    ;

deeper
    : %empty                            { if (!expression_nest(p)) YYABORT; }
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, struct expression_parser *p) {
    expression_refuse_token(p);
    return 0;
}
