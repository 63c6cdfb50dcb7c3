/* Names and numbers as all the languages read them, and what to say when a word is neither. */
#ifndef COMPILER_SYNTAX_WORDS_H
#define COMPILER_SYNTAX_WORDS_H

#include "compiler/base/number.h"
#include "compiler/compilation.h"
#include "compiler/syntax/kinds.h"

#include <math.h>

#define WORD_COLOR_RANGE "this colour is outside 0..1, and is clamped when drawn"

/* Reports a word that is no name, and is then false. */
bool word_check_name(struct compilation *c, struct span word);

/* Letters, digits and `_`, not starting with a digit. A qualified name joins several with dots. */
bool word_is_value_name(struct span word, bool may_be_qualified);

/* Reads a string such as "#ff8800" or "#f80". False if it is neither. */
bool word_color(struct span string, double rgb[3]);

/* The enum fmt_light_type that a word names, or -1. `suggestion`, unless NULL, is offered each. */
int word_light_type(struct span word, struct suggestion *suggestion);

/* Whether it is inf, nan or infinity, with or without a sign. */
bool word_spells_infinity(struct span word);

/* Reports a number that is too large. */
void word_refuse_size(struct compilation *c, struct span word);

/* Reads a word that matched NUMBER. False, with an error, if it is too large. */
static inline bool word_number(struct compilation *c, struct span word, double *number) {
    *number = number_read(span_text(word), NULL);
    if (isfinite(*number)) {
        return true;
    }
    word_refuse_size(c, word);
    *number = 1;
    return false;
}

/* Reports a word that stands where a number should. False if all it could say is that. */
bool word_refuse_number(struct compilation *c, struct span word);

/* Reports a word that holds bytes that are not UTF-8, and is then true. */
bool word_refuse_encoding(struct compilation *c, struct span word);

/* Adds a note to the last diagnostic if the word looks like a habit from another language. */
void word_explain(struct compilation *c, struct span word);

/* False, with an error, if `found` numbers are too few for a clause. It warns of any that are left
 * over from the clause's forms. */
bool word_count_numbers(struct compilation *c, struct span span, const char *subject,
                        enum syntax_kind clause, size_t found);

/* Whether it is two numbers with a slash between them. */
bool word_is_fraction(struct span word);

struct suggestion word_suggestion(struct span word);

#endif
