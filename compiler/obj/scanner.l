/* OBJ's tokens. A statement's keyword decides what its words may be. */

%{
#include "compiler/obj/grammar.h"

/* Gives back the match from `mark` on. */
#define RETURN_BEFORE(mark, kind)                                   \
    yyless((int)(strchr(yytext, mark) - yytext));                   \
    return yyextra->token.end = yyextra->token.start + (uint32_t)yyleng, kind
%}

%x NUMBERS CORNERS SKIPPED

CONTINUATION    \\{BLANK}*\n
GAP             {BLANK}|{CONTINUATION}
ATOM            ([^ \t\r\f\v\x1A\n#\\\x80-\xFF]|{HIGH})+
INDEX           [-+]?[0-9]+
CORNER          {INDEX}("/"{INDEX}?("/"{INDEX}?)?)?

WINDOWS         1\.#(inf|ind|[qs]nan|[qs]nb|io|qo|j)[0-9]*(e[-+][0-9]+)?
 /* As C libraries, Windows, .NET and JavaScript print them: nan(ind), 1.#QNAN0, -Infinity. */
NOT_FINITE      [-+]?([qs]?nan[qs]?("("[a-z0-9_]*")")?|inf(inity)?|\xE2\x88\x9E|{WINDOWS})

%%

v                                   BEGIN(NUMBERS); return TOKEN_VERTEX;
vn                                  BEGIN(NUMBERS); return TOKEN_NORMAL;
vt                                  BEGIN(NUMBERS); return TOKEN_UV;
f|fo                                BEGIN(CORNERS); return TOKEN_FACE;
l                                   BEGIN(CORNERS); return TOKEN_LINE;
p                                   BEGIN(CORNERS); return TOKEN_POINTS;
curv|curv2|surf                     BEGIN(SKIPPED); return TOKEN_FREE_FORM;
mtllib                              BEGIN(SKIPPED); return TOKEN_LIBRARY;
usemtl                              BEGIN(SKIPPED); return TOKEN_USE_MATERIAL;
s                                   BEGIN(SKIPPED); return TOKEN_SMOOTHING;
call                                BEGIN(SKIPPED); return TOKEN_CALL;
(v|vn|vt|f)[-+.,0-9]{ATOM}?         BEGIN(SKIPPED); return TOKEN_RUN_TOGETHER;
({GAP}|\n)+|{COMMENT}               ;
{ATOM}|.                            BEGIN(SKIPPED);

<SKIPPED>{
[^\\\n#]+|{CONTINUATION}|\\         ;
{COMMENT}|\n                        BEGIN(INITIAL);
}

<NUMBERS>{NUMBER}                   return TOKEN_NUMBER;
<NUMBERS>{NOT_FINITE}               return TOKEN_NOT_FINITE;
<NUMBERS>[-+]?{WINDOWS}[a-z_]       RETURN_BEFORE('#', TOKEN_NUMBER); /* and a comment */
<CORNERS>{CORNER}                   return TOKEN_CORNER;

<NUMBERS,CORNERS>{
{GAP}+|{COMMENT}                    ;
\n                                  BEGIN(INITIAL); return TOKEN_NEWLINE;
<<EOF>>                             BEGIN(INITIAL); return TOKEN_NEWLINE;
{ATOM}|.                            return TOKEN_WORD;
}
