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

/* A whole bracket that is unknown or misplaced, and has been reported. */
%token SKIPPED

/* A whole clause of plain numbers. */
%token PLAIN_CLAUSE

/* Known to the scanner, and legal nowhere. */
%token OPEN LONE_OPENING_BRACE LONE_CLOSING_BRACE LONE_QUOTE FOREIGN_COMMENT

%%

scene
    : %empty
    | scene statement
    | scene skipped
    | scene error
    ;

statement
    : group instances close                 { scd_close(p, @close); }
    | definition clauses close              { scd_close_clauses(p, @close); }
    | RENDER open name ")"                  { scd_render(p, @name, @4); }
    | RENDER open error close               { scd_lost_render(p, @close); }
    ;

group
    : GROUP open defined
    | GROUP open error                      { scd_lost_name(p, @1); }
    ;

definition
    : INCLUDE open defined file
    | INCLUDE open defined error
    | INCLUDE open error                    { scd_lost_name(p, @1); }
    | DEFINITION open defined
    | DEFINITION open error                 { scd_lost_name(p, @1); }
    ;

instances
    : %empty
    | instances instance clauses close      { scd_close_clauses(p, @close); }
    | instances skipped
    | instances error
    ;

instance
    : INSTANCE open defined used
    | INSTANCE open defined error           { syntax_spoil(p->builder); }
    | INSTANCE open error                   { syntax_spoil(p->builder); }
    ;

clauses
    : %empty
    | clauses PLAIN_CLAUSE                  { scd_plain_clause(p, $2, @2); yyerrok; }
    | clauses clause
    | clauses skipped
    | clauses error
    ;

clause
    : numbers ")"                           { scd_close_values(p, $1, @$); }
    | TYPE open values ")"                  { scd_close_values(p, $1, @$); }
    | TYPE open word ")"                    { scd_close(p, @4); }
    | MATERIAL open used ")"                { scd_close(p, @4); }
    | TEXTURE open file ")"                 { scd_close(p, @4); }
    | MORPH open file values ")"            { scd_close_values(p, $1, @$); }
    | numbers error close                   { scd_close_faulty(p, @close); }
    | TYPE open error close                 { scd_close_faulty(p, @close); }
    | MATERIAL open error close             { scd_close_faulty(p, @close); }
    | TEXTURE open error close              { scd_close_faulty(p, @close); }
    | MORPH open error close                { scd_close_faulty(p, @close); }
    ;

/* NUMERIC_KEY open values, in fewer steps. */
numbers
    : NUMERIC_KEY                           { scd_open(p, $1, @1); yyerrok; }
    | numbers NUMBER                        { scd_number(p, @NUMBER); }
    | numbers EXPRESSION                    { scd_expression(p, @EXPRESSION); }
    ;

values
    : %empty
    | values NUMBER                         { scd_number(p, @NUMBER); }
    | values EXPRESSION                     { scd_expression(p, @EXPRESSION); }
    ;

name: WORD | NUMBER ;
defined: WORD                               { scd_token(p, SYNTAX_NAME, @1); }
    | NUMBER                                { scd_token(p, SYNTAX_NAME, @1); } ;
used: WORD                                  { scd_token(p, SYNTAX_REFERENCE, @1); }
    | NUMBER                                { scd_token(p, SYNTAX_REFERENCE, @1); } ;
word: WORD                                  { scd_token(p, SYNTAX_WORD, @1); } ;
skipped: SKIPPED                            { scd_token(p, SYNTAX_SKIPPED, @1); } ;
file: STRING                                { scd_file_name(p, @1); } ;

/* Past a bracket, a mistake is a new one. $0 is the keyword before. */
open: %empty                                { scd_open(p, $0, @0); yyerrok; } ;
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
