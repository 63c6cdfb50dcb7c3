/* flex reads this file before each scanner: their options, their plumbing and their words. */

%option reentrant full 8bit batch never-interactive case-insensitive warn nodefault
%option noyywrap noinput nounput nounistd noyyalloc noyyrealloc noyyfree
%option extra-type="struct scan *"

%top{
#include "compiler/syntax/scan.h"
}

%{
/* Filling up to the whole buffer each time keeps a very long token linear. */
#undef YY_READ_BUF_SIZE
#define YY_READ_BUF_SIZE INT32_MAX
#define YY_INPUT(buffer, size, room) ((size) = scan_fill(yyextra, buffer, (size_t)(room)))

/* flex fails only when it cannot grow its buffer. */
#define YY_FATAL_ERROR(message) heap_exhausted(yyget_extra(yyscanner)->heap)

#define YY_USER_ACTION                         \
    yyextra->token.start = yyextra->token.end; \
    yyextra->token.end += (uint32_t)yyleng;

/* A common token takes one space before it along, which nearly halves the number of matches. */
#define RETURN_SPACED(kind) return yyextra->token.start += *yytext == ' ', kind

/* The end of the text is an empty token. */
#define yyterminate() return (yyextra->token.start = yyextra->token.end, 0)

struct scan *yyget_extra(yyscan_t scanner);

void *yyrealloc(void *block, yy_size_t size, yyscan_t scanner) {
    return heap_resize(yyget_extra(scanner)->heap, block, size, 1);
}

void *yyalloc(yy_size_t size, yyscan_t scanner) {
    return yyrealloc(NULL, size, scanner);
}

void yyfree(void *block, yyscan_t scanner) {
    heap_free(block);
}
%}

/* Beside the usual: DOS's end mark, a no-break space, and the byte order mark of a joined file. */
BLANK       [ \t\r\f\v\x1A]|\xC2\xA0|\xEF\xBB\xBF
COMMENT     #[^\n]*

NUMERAL     ([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?
NUMBER      [-+]?{NUMERAL}

/* Any byte of a character past ASCII that is not a blank. */
HIGH        [\x80-\xC1\xC3-\xEE\xF0-\xFF]|\xC2[\x80-\x9F\xA1-\xBF]|\xEF[\x80-\xBA\xBC-\xBF]

/* Whatever stands between blanks, in the languages that go by lines. */
WORD        ([^ \t\r\f\v\x1A\n#\x80-\xFF]|{HIGH})+

