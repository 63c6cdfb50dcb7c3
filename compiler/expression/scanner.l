/* The tokens between an expression's braces. */

%{
#include "compiler/expression/grammar.h"
%}

%%

({BLANK}|\n)+|{COMMENT}                 ;
" "?{NUMERAL}                           RETURN_SPACED(TOKEN_NUMBER);
" "?t                                   RETURN_SPACED(TOKEN_T);
" "?([a-z_]|{HIGH})([a-z0-9_]|{HIGH})*  RETURN_SPACED(TOKEN_NAME);
" "?[-+*/%^(),]                         RETURN_SPACED(yytext[yyleng - 1]);
" "?"**"|.                              RETURN_SPACED(TOKEN_STRAY);
