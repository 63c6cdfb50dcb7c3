/* SCD's tokens. A keyword is a keyword only after '(', so the two make one token. */

%{
#include "compiler/scd/grammar.h"
%}

SPACE       {BLANK}|\n
ATOM        ([^ \t\r\f\v\x1A\n#(){}"\x80-\xFF]|{HIGH})+

%%

{SPACE}+|{COMMENT}                      ;
" "?"("(({SPACE}|{COMMENT}\n)*{ATOM})?  RETURN_SPACED(TOKEN_OPEN);
" "?")"                                 RETURN_SPACED(TOKEN_CLOSE);
" "?{NUMBER}                            RETURN_SPACED(TOKEN_NUMBER);
" "?"{"([^{}"#]|{COMMENT}\n)*"}"        RETURN_SPACED(TOKEN_EXPRESSION);
\"[^"\n]*\"|\"([^"\\\n]|\\.)*\"         return TOKEN_STRING;

 /* Common slips. */
"{"                                     return TOKEN_LONE_OPENING_BRACE;
"}"                                     return TOKEN_LONE_CLOSING_BRACE;
\"[^"\r\n()]*                           return TOKEN_LONE_QUOTE;
" "?"//"[^\r\n]*                        RETURN_SPACED(TOKEN_FOREIGN_COMMENT);

" "?{ATOM}|.                            RETURN_SPACED(TOKEN_WORD);
