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
#include "format/limits.h"

/* An open bracket holds at most six symbols, so the stack neither moves nor fills. */
#define YYINITDEPTH (7 * LIMIT_LIST_NESTING)
#define scd_error(span, p, message) ((void)0)
}

%token END 0
%token CLOSE ")"
%token NUMBER EXPRESSION STRING WORD

/* '(' and a keyword. */
%token GROUP INCLUDE TEXT DEFINITION RENDER INSTANCE NUMERIC_KEY MATERIAL FILE_KEY MORPH
%token COLOR LET FOR IF ELSE BINDINGS IMPORT LIBRARY SCENE TITLE WORD_KEY
%token INLINE_GROUP INLINE_INCLUDE INLINE_TEXT INLINE_DEFINITION

/* '(' and any name. */
%token BINDING SIGNATURE

/* Known to the scanner, and legal nowhere. */
%token OPEN LONE_OPENING_BRACE LONE_CLOSING_BRACE LONE_QUOTE FOREIGN_COMMENT

%%

file
    : %empty
    | file statement
    | file error
    ;

statement
    : group items close                     { scd_close(p, @close); }
    | definition clauses close              { scd_close_clauses(p, @close); }
    | let
    | RENDER open name ")"                  { scd_render(p, @name, @4); }
    | RENDER open error close               { scd_lost_render(p, @close); }
    | IMPORT open declared file_name ")"    { scd_close(p, @5); }
    | IMPORT open error close               { scd_close_faulty(p, @close); }
    | LIBRARY open ")"                      { scd_close(p, @3); }
    | LIBRARY open error close              { scd_lost_render(p, @close); }
    ;

group
    : GROUP open defined
    | GROUP open error                      { scd_lost_name(p, @1); }
    ;

definition
    : INCLUDE open defined file_name
    | INCLUDE open defined error
    | INCLUDE open error                    { scd_lost_name(p, @1); }
    | TEXT open defined words
    | TEXT open defined error
    | TEXT open error                       { scd_lost_name(p, @1); }
    | DEFINITION open defined
    | DEFINITION open error                 { scd_lost_name(p, @1); }
    | SCENE open                            { scd_scene(p, @1); }
    ;

let
    : LET open let_head values ")"          { scd_end_values(p, $1, @$); scd_close(p, @5); }
    | LET open error close                  { scd_close_faulty(p, @close); }
    ;

let_head
    : declared
    | signature ")"                         { scd_close(p, @2); }
    | signature error close                 { scd_close_faulty(p, @close); }
    ;

signature
    : SIGNATURE                             { scd_open_named(p, $1, @1); yyerrok; }
    | signature defined
    ;

items
    : plain
    | items instance closed_clauses plain
    | items list items close                { scd_close(p, @close); }
    | items let
    | items bindings close                  { scd_close(p, @close); }
    | items error
    ;

closed_clauses: clauses close               { scd_close_clauses(p, @close); } ;
plain: %empty                               { if (yychar == TOKEN_SCD_EMPTY) scd_read_plain_instances(p); } ;

list
    : FOR open defined values               { scd_end_values(p, $1, @$); }
    | FOR open error                        { scd_spoil(p); }
    | IF open condition values              { scd_end_values(p, $1, @$); }
    | IF open error                         { scd_spoil(p); }
    | ELSE open
    ;

instance
    : INSTANCE open used
    | INSTANCE open defined used
    | INSTANCE open child
    | INSTANCE open defined child
    | INSTANCE open error                   { scd_spoil(p); }
    ;

child
    : INLINE_GROUP open items close         { scd_close(p, @close); }
    | inline_definition clauses close       { scd_close_clauses(p, @close); }
    ;

inline_definition
    : INLINE_DEFINITION open
    | INLINE_INCLUDE open file_name
    | INLINE_INCLUDE open error
    | INLINE_TEXT open words
    | INLINE_TEXT open error
    ;

bindings
    : BINDINGS open
    | bindings binding values ")"           { scd_end_values(p, $2, span_join(@2, @4)); scd_close(p, @4); }
    | bindings binding error close          { scd_close_faulty(p, @close); }
    | bindings error
    ;

binding: BINDING                            { scd_open_named(p, $1, @1); yyerrok; } ;

clauses
    : %empty
    | clauses clause
    | clauses list clauses close            { scd_close(p, @close); }
    | clauses let
    | clauses error
    ;

clause
    : NUMERIC_KEY open values ")"           { scd_close_values(p, $1, @$); }
    | COLOR open values ")"                 { scd_close_values(p, $1, @$); }
    | COLOR open STRING ")"                 { scd_hex_color(p, @STRING, @4); }
    | MORPH open file_name values ")"       { scd_close_values(p, $1, @$); }
    | MATERIAL open used ")"                { scd_close(p, @4); }
    | FILE_KEY open file_name ")"            { scd_close(p, @4); }
    | TITLE open STRING ")"                 { scd_token(p, SYNTAX_STRING, @3); scd_close(p, @4); }
    | WORD_KEY open WORD ")"                    { scd_token(p, SYNTAX_WORD, @3); scd_close(p, @4); }
    | bindings close                        { scd_close(p, @close); }
    | NUMERIC_KEY open error close          { scd_close_faulty(p, @close); }
    | COLOR open error close                { scd_close_faulty(p, @close); }
    | MORPH open error close                { scd_close_faulty(p, @close); }
    | MATERIAL open error close             { scd_close_faulty(p, @close); }
    | FILE_KEY open error close              { scd_close_faulty(p, @close); }
    | TITLE open error close                { scd_close_faulty(p, @close); }
    | WORD_KEY open error close                 { scd_close_faulty(p, @close); }
    ;

values
    : %empty
    | values NUMBER                         { scd_number(p, @NUMBER); }
    | values EXPRESSION                     { scd_expression(p, @EXPRESSION); }
    | values WORD                           { scd_word(p, @WORD); }
    ;

condition
    : NUMBER                                { scd_number(p, @NUMBER); }
    | EXPRESSION                            { scd_expression(p, @EXPRESSION); }
    | WORD                                  { scd_word(p, @WORD); }
    ;

name: WORD | NUMBER ;
declared: name                              { scd_declare(p, @1); } ;
file_name: STRING                           { scd_file_name(p, @1); } ;
words: STRING                               { scd_words(p, @1); } ;

defined
    : WORD                                  { scd_token(p, SYNTAX_NAME, @1); }
    | NUMBER                                { scd_token(p, SYNTAX_NAME, @1); }
    ;

used
    : WORD                                  { scd_token(p, SYNTAX_REFERENCE, @1); }
    | NUMBER                                { scd_token(p, SYNTAX_REFERENCE, @1); }
    ;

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
