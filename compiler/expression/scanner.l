/* The tokens between an expression's braces. */

%{
#include "compiler/expression/grammar.h"
%}

IDENTIFIER  ([a-z_]|{HIGH})([a-z0-9_]|{HIGH})*

%%

({BLANK}|\n)+|{COMMENT}                 ;
" "?{NUMERAL}                           RETURN_SPACED(TOKEN_NUMBER);
" "?t                                   RETURN_SPACED(TOKEN_T);
" "?{IDENTIFIER}("."{IDENTIFIER})*      RETURN_SPACED(TOKEN_NAME);
" "?([<>]|[<>=!]"=")                    RETURN_SPACED(TOKEN_COMPARE);
" "?"&&"                                RETURN_SPACED(TOKEN_AND);
" "?"||"                                RETURN_SPACED(TOKEN_OR);
" "?[-+*/%^(),!}]                       RETURN_SPACED(yytext[yyleng - 1]);
" "?"**"|.                              RETURN_SPACED(TOKEN_STRAY);
