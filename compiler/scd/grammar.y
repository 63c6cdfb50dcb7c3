/* SCD_09. Tokens arrive through brackets.c, which has balanced the brackets and lets a keyword
 * through only where it may stand. So recovery never discards a bracket, and each list simply
 * resumes at its next one. */

%require "3.8"
%expect 0
%define api.prefix {scd_}
%define api.token.prefix {TOKEN_}
%define api.pure full
%define api.value.type {const struct scd_keyword *}
%define api.location.type {struct span}
%define parse.error custom
%locations
%param {struct scd_parser *p}

%code requires {
#include "compiler/syntax/scan.h"

struct scd_keyword;
struct scd_parser;
}

%code provides {
int scd_lex(const struct scd_keyword **keyword, struct span *span, struct scd_parser *p);
}

%code {
#include "compiler/scd/parser.h"

/* Bison calls this only when its stack is full, and statements do not nest. */
#define scd_error(span, p, message) ((void)0)
}

%token END 0
%token CLOSE ")"
%token NUMBER EXPRESSION STRING WORD

/* '(' and a keyword. */
%token GROUP INCLUDE DEFINITION RENDER INSTANCE NUMERIC_KEY TYPE MATERIAL TEXTURE MORPH

/* Known to the scanner, and legal nowhere. */
%token OPEN LONE_OPENING_BRACE LONE_CLOSING_BRACE LONE_QUOTE FOREIGN_COMMENT

%%

scene
    : %empty
    | scene statement
    | scene error
    ;

statement
    : group instances close
    | definition clauses close
    | RENDER open name ")"                  { scd_render(p, @name); }
    | RENDER open error close               { p->c->ast.incomplete = true; }
    ;

group
    : GROUP open name                       { scd_define(p, $1, @name); }
    | GROUP open error                      { scd_define_nameless(p, $1, @1); }
    ;

definition
    : INCLUDE open name STRING              { scd_define(p, $1, @name); scd_file(p, @STRING); }
    | INCLUDE open name error               { scd_define(p, $1, @name); }
    | INCLUDE open error                    { scd_define_nameless(p, $1, @1); }
    | DEFINITION open name                  { scd_define(p, $1, @name); }
    | DEFINITION open error                 { scd_define_nameless(p, $1, @1); }
    ;

instances
    : %empty
    | instances instance clauses close
    | instances error
    ;

instance
    : INSTANCE open name[id] name[child]    { scd_instance(p, @id, @child); }
    | INSTANCE open error                   { scd_nameless_instance(p); }
    ;

clauses
    : %empty
    | clauses clause
    | clauses error
    ;

clause
    : numbers ")"                           { scd_numbers(p, $1, @$); }
    | TYPE open values ")"                  { scd_numbered_type(p, $1, @$); }
    | TYPE open WORD ")"                    { scd_named_type(p, @WORD, @$); }
    | MATERIAL open name ")"                { scd_material(p, @name); }
    | TEXTURE open STRING ")"               { scd_file(p, @STRING); }
    | MORPH open STRING values ")"          { scd_morph(p, $1, @STRING, @$); }
    | numbers error close                   { scd_lose_clause(p); }
    | TYPE open error close                 { scd_lose_clause(p); }
    | MATERIAL open error close             { scd_lose_clause(p); }
    | TEXTURE open error close              { scd_lose_clause(p); }
    | MORPH open error close                { scd_lose_clause(p); }
    ;

/* NUMERIC_KEY open values, in fewer steps: most of a large scene is these. */
numbers
    : NUMERIC_KEY                           { scd_begin_values(p); yyerrok; }
    | numbers NUMBER                        { scd_number(p, @NUMBER); }
    | numbers EXPRESSION                    { scd_expression(p, @EXPRESSION); }
    ;

values
    : %empty                                { scd_begin_values(p); }
    | values NUMBER                         { scd_number(p, @NUMBER); }
    | values EXPRESSION                     { scd_expression(p, @EXPRESSION); }
    ;

name: WORD | NUMBER ;

/* Past a bracket, a mistake is a new one. */
open: %empty                                { yyerrok; } ;
close: ")"                                  { yyerrok; } ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, struct scd_parser *p) {
    yysymbol_kind_t expected[YYNTOKENS];
    enum scd_wanted wanted = WANTED_BRACKET;
    for (int i = yypcontext_expected_tokens(context, expected, YYNTOKENS); i-- > 0;) {
        enum scd_wanted candidate = expected[i] == YYSYMBOL_EXPRESSION ? WANTED_NUMBER
                                    : expected[i] == YYSYMBOL_STRING   ? WANTED_FILE
                                    : expected[i] == YYSYMBOL_WORD     ? WANTED_NAME
                                                                       : WANTED_BRACKET;
        wanted = candidate > wanted ? candidate : wanted;
    }
    scd_refuse_token(p, wanted);
    return 0;
}
