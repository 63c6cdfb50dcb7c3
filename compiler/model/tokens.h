/* Splits a model's text into words at white space. */
#ifndef COMPILER_MODEL_TOKENS_H
#define COMPILER_MODEL_TOKENS_H

#include "compiler/compilation.h"

struct tokens {
    const struct source *source;
    uint32_t at;
};

/* The next word, which is empty at the end of the text. */
struct span tokens_next(struct tokens *tokens);

/* Likewise, but it stops at the end of the line. */
struct span tokens_next_in_line(struct tokens *tokens);

/* What is left of the line, with no blanks round it. */
struct span tokens_rest_of_line(struct tokens *tokens);

/* Goes on to the next word, and is false if there is none. */
bool tokens_find_word(struct tokens *tokens);

static inline struct span tokens_peek(struct tokens tokens) {
    return tokens_next(&tokens);
}

/* Whether the next word is `keyword`, or is as much of it as a text that is cut short has left. */
bool tokens_may_be(struct tokens tokens, const char *keyword);

/* Takes the line's next word, and gives whether it is a number. That may be one that is not finite,
 * in any C library's spelling. */
bool tokens_number(struct tokens *tokens, struct span *word, double *number);

/* Reports a number that a mesh cannot hold. */
void tokens_refuse_coordinate(struct compilation *c, struct span word, double number);

/* The text's last word, at which to say that it is cut short. */
struct span tokens_last(const struct source *source);

#endif
