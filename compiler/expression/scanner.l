/* The tokens between an expression's braces. */

%{
#include "compiler/expression/grammar.h"
%}

%%

({BLANK}|\n)+|{COMMENT}             ;
{NUMERAL}                           return TOKEN_NUMBER;
([a-z_]|{HIGH})([a-z0-9_]|{HIGH})*  return TOKEN_NAME;
[-+*/%^(),]                         return yytext[0];
"**"|.                              return TOKEN_STRAY;
