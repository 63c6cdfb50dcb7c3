/* The statements of OBJ that give geometry and looks. The scanner skips the rest. Plain lines
 * never come here: see obj_read_plain. */

%require "3.8"
%expect 0
%define api.prefix {obj_}
%define api.token.prefix {TOKEN_}
%define api.pure full
%define api.value.type {struct span}
%define parse.error custom
%param {struct obj_parser *p}

%code requires {
#include "compiler/syntax/scan.h"

struct obj_parser;
}

%code provides {
int obj_lex(struct span *span, struct obj_parser *p);
}

%code {
#include "compiler/obj/parser.h"

/* Bison calls this only when its stack is full, and statements do not nest. */
#define obj_error(p, message) ((void)0)
}

%token END 0
%token NUMBER NOT_FINITE CORNER VERTEX NORMAL UV FACE LINE POINTS FREE_FORM CALL NEWLINE
%token LIBRARY USE_MATERIAL SMOOTHING

/* Slips: a keyword joined to a number, and a word that is no number or corner. */
%token RUN_TOGETHER WORD

%%

file
    : %empty
    | file statement                { yyerrok; }
    | file LIBRARY                  { obj_library(p, $2); }
    | file USE_MATERIAL             { obj_use_material(p, $2); }
    | file SMOOTHING                { obj_smoothing(p, $2); }
    | file FREE_FORM                { tally_add(&p->free_forms, $2); }
    | file CALL                     { tally_add(&p->calls, $2); }
    | file RUN_TOGETHER             { obj_refuse_keyword(p, $2); }
    ;

statement
    : VERTEX numbers NEWLINE        { obj_vertex(p, obj_statement(p, $1)); }
    | NORMAL numbers NEWLINE        { obj_normal(p, obj_statement(p, $1)); }
    | UV numbers NEWLINE            { obj_uv(p, obj_statement(p, $1)); }
    | FACE corners NEWLINE          { obj_face(p, obj_statement(p, $1)); }
    | LINE corners NEWLINE          { obj_line(p, obj_statement(p, $1)); }
    | POINTS corners NEWLINE        { obj_points(p); }
    ;

numbers
    : %empty                        { obj_begin_words(p); }
    | numbers NUMBER                { obj_number(p, $2); }
    | numbers NOT_FINITE            { obj_not_finite(p, $2); }
    | numbers error
    ;

corners
    : %empty                        { obj_begin_words(p); }
    | corners CORNER                { obj_corner(p, $2); }
    | corners error
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, struct obj_parser *p) {
    yysymbol_kind_t expected[YYNTOKENS] = {YYSYMBOL_YYEMPTY};
    yypcontext_expected_tokens(context, expected, YYNTOKENS);
    obj_refuse_word(p, expected[0] == YYSYMBOL_NUMBER);
    return 0;
}
