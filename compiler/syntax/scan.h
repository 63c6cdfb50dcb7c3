/* What the four scanners and the four grammars have in common. */
#ifndef COMPILER_SYNTAX_SCAN_H
#define COMPILER_SYNTAX_SCAN_H

#include "compiler/base/source.h"

#include <stdio.h>

/* A scanner's place in a file. flex works on its own copy of a small window, so the
 * source stays whole for the diagnostics. */
struct scan {
    struct heap *heap;
    struct span unread; /* what flex has yet to be given */
    struct span token;
    size_t given;
};

static inline struct scan scan_of(struct heap *heap, struct span text) {
    return (struct scan){heap, text, span_prefix(text, 0), 0};
}

/* Copies the next bytes into flex's buffer, and gives their number. */
int scan_fill(struct scan *scan, char *buffer, size_t room);

/* What flex defines for a language. Its `lex` gives a token's kind, or 0 at the end. */
#define DECLARE_SCANNER(language)                                             \
    int language##_scanner_lex_init_extra(struct scan *scan, void **scanner); \
    int language##_scanner_lex(void *scanner);                                \
    void language##_scanner_restart(FILE *unused, void *scanner);             \
    int language##_scanner_lex_destroy(void *scanner)

/* Bison's rule for the span of what it reduces. */
#define YYLLOC_DEFAULT(whole, parts, count)                                        \
    ((whole) = (count) > 0 ? span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) \
                           : span_after(YYRHSLOC(parts, 0)))

#endif
