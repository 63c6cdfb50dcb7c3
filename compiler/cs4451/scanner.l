/* CS4451's tokens. A keyword is one only by its position, so lines.c finds those. */

%{
#include "compiler/cs4451/lines.h"
%}

%%

{BLANK}+|{COMMENT}      ;
\n                      return SCANNED_NEWLINE;
{NUMBER}                return SCANNED_NUMBER;
{WORD}|.                return SCANNED_WORD;
