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

%left OR
%left AND
%left COMPARE
%left '+' '-'

/* A name before a '(' is read as a call, since the parser cannot know what it names. */
%precedence NAME
%precedence '('

%%

whole
    : expression                    { p->root = $1; }
    ;

expression
    : product
    | expression OR expression      { $$ = term_chain(p, SYNTAX_OR, $1, $3); }
    | expression AND expression     { $$ = term_chain(p, SYNTAX_AND, $1, $3); }
    | expression COMPARE expression { $$ = term_compare(p, $1, @2, $3); }
    | expression '+' expression     { $$ = term_chain(p, SYNTAX_SUM, $1, $3); }
    | expression '-' expression     { $$ = term_chain(p, SYNTAX_SUM, $1, $3); }
    ;

product
    : signed
    | product '*' signed            { $$ = term_chain(p, SYNTAX_PRODUCT, $1, $3); }
    | product '/' signed            { $$ = term_chain(p, SYNTAX_PRODUCT, $1, $3); }
    | product '%' signed            { $$ = term_chain(p, SYNTAX_PRODUCT, $1, $3); }
    | product power                 { $$ = term_chain(p, SYNTAX_PRODUCT, $1, $2); }
    ;

signed
    : power
    | sign signed                   { p->nesting--; $$ = term_around(p, SYNTAX_UNARY, @$, $2); }
    ;

power
    : atom
    | power '^' exponent            { $$ = term_chain(p, SYNTAX_POWER, $1, $3); }
    ;

exponent
    : atom
    | sign exponent                 { p->nesting--; $$ = term_around(p, SYNTAX_UNARY, @$, $2); }
    ;

atom
    : NUMBER                        { $$ = term_leaf(p, SYNTAX_NUMBER, @1); }
    | T                             { $$ = term_leaf(p, SYNTAX_T, @1); }
    | NAME                          { $$ = term_leaf(p, SYNTAX_REFERENCE, @1); }
    | '(' deeper expression ')'       { p->nesting--; $$ = term_around(p, SYNTAX_PARENTHESES, @$, $3); }
    | call ')'                      { p->nesting--; $$ = term_extend(p, $1, @2); }
    | arguments ')'                 { p->nesting--; $$ = term_extend(p, $1, @2); }
    | error                         { $$ = term_leaf(p, SYNTAX_ERROR, span_prefix(p->token.span, 0)); }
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
