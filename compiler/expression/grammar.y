/* Expressions, loosest first. Each symbol's value is its term. */

%require "3.8"
%expect 0
%define api.prefix {expression_}
%define api.token.prefix {TOKEN_}
%define api.pure full
%define api.value.type {uint32_t}
%define api.location.type {struct span}
%define parse.error custom
%locations
%param {struct expression_parser *p}

%code requires {
#include "compiler/syntax/scan.h"
struct expression_parser;
}

%code provides {
int expression_lex(const uint32_t *unused, struct span *span, struct expression_parser *p);
}

%code {
#include "compiler/expression/parser.h"
#include "format/limits.h"

/* A level of nesting holds at most twenty symbols, so the stack neither moves nor fills. */
#define YYINITDEPTH (21 * LIMIT_EXPRESSION_NESTING)
#define expression_error(span, p, message) ((void)0)
}

%token END 0
%token NUMBER NAME T

/* Any of < <= > >= == !=, and && and ||. */
%token COMPARE AND OR

/* Known to the scanner, and legal nowhere. */
%token STRAY

%precedence CALLEE
%left OR
%left AND
%left COMPARE
%left '+' '-'
%left '*' '/' '%' NUMBER NAME T '(' error /* a factor after an operand multiplies it */
%precedence SIGN
%left '^'

%%

whole
    : expression                    { p->root = $1; }
    ;

expression
    : factor
    | expression OR expression      { $$ = term_chain(p, SYNTAX_OR, $1, $3); }
    | expression AND expression     { $$ = term_chain(p, SYNTAX_AND, $1, $3); }
    | expression COMPARE expression { $$ = term_compare(p, $1, @2, $3); }
    | expression '+' expression     { $$ = term_chain(p, SYNTAX_SUM, $1, $3); }
    | expression '-' expression     { $$ = term_chain(p, SYNTAX_SUM, $1, $3); }
    | expression '*' expression     { $$ = term_chain(p, SYNTAX_PRODUCT, $1, $3); }
    | expression '/' expression     { $$ = term_chain(p, SYNTAX_PRODUCT, $1, $3); }
    | expression '%' expression     { $$ = term_chain(p, SYNTAX_PRODUCT, $1, $3); }
    | expression factor             { $$ = term_chain(p, SYNTAX_PRODUCT, $1, $2); }
    | sign expression %prec SIGN    { p->nesting--; $$ = term_around(p, SYNTAX_UNARY, @$, $2); }
    ;

/* A name before a '(' is read as a call, since the parser cannot know what it names. */
factor
    : NUMBER                        { $$ = term_leaf(p, SYNTAX_NUMBER, @1); }
    | T                             { $$ = term_leaf(p, SYNTAX_T, @1); }
    | NAME %prec CALLEE             { $$ = term_leaf(p, SYNTAX_REFERENCE, @1); }
    | '(' deeper expression ')'     { p->nesting--; $$ = term_around(p, SYNTAX_PARENTHESES, @$, $3); }
    | call ')'                      { p->nesting--; $$ = term_extend(p, $1, @2); }
    | arguments ')'                 { p->nesting--; $$ = term_extend(p, $1, @2); }
    | factor '^' factor             { $$ = term_chain(p, SYNTAX_POWER, $1, $3); }
    | factor '^' signed_exponent    { $$ = term_chain(p, SYNTAX_POWER, $1, $3); }
    | error                         { $$ = term_leaf(p, SYNTAX_ERROR, span_prefix(p->token.span, 0)); }
    ;

signed_exponent
    : sign factor %prec '^'         { p->nesting--; $$ = term_around(p, SYNTAX_UNARY, @$, $2); }
    | sign signed_exponent          { p->nesting--; $$ = term_around(p, SYNTAX_UNARY, @$, $2); }
    ;

call
    : NAME '(' deeper               { $$ = term_around(p, SYNTAX_CALL, @$, term_leaf(p, SYNTAX_REFERENCE, @1)); }
    ;

arguments
    : call expression               { $$ = term_append(p, $1, $2); }
    | arguments ',' expression      { $$ = term_append(p, $1, $3); }
    ;

sign
    : '-' deeper
    | '+' deeper
    | '!' deeper
    ;

deeper
    : %empty                        { if (!expression_nest(p)) YYABORT; }
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, struct expression_parser *p) {
    expression_refuse_token(p);
    return 0;
}
