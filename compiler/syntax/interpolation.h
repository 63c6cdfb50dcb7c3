/* The pieces of a Text's string: characters, escaped or not, and values in braces.
 *
 *     for (struct piece piece = pieces_of(string); piece_next(&piece, string);) */
#ifndef COMPILER_SYNTAX_INTERPOLATION_H
#define COMPILER_SYNTAX_INTERPOLATION_H

#include "compiler/base/source.h"

struct piece {
    enum {
        PIECE_CHARACTER,
        PIECE_VALUE,
        PIECE_BAD_ESCAPE,
        PIECE_BAD_ENCODING,
        PIECE_BAD_DECIMALS,
        PIECE_UNCLOSED
    } kind;
    struct span span;
    uint32_t character;
    uint32_t expression_end; /* past the colon, or else the closing brace */
    int decimals;            /* or -1 */
};

/* A cursor before the first piece. `string` has its quotes. */
static inline struct piece pieces_of(struct span string) {
    return (struct piece){.span = span_prefix(string, 1)};
}

/* False after the last. */
bool piece_next(struct piece *piece, struct span string);

#endif
