#include "compiler/model/tokens.h"

#include "compiler/base/number.h"
#include "compiler/mesh/polygons.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static bool ends_line(char character) {
    return character == '\n' || character == '\r';
}

/* Control characters pad files, and joining files leaves byte order marks in the middle. */
static inline uint32_t blank_size(const char *text) {
    if ((unsigned char)*text < 0x80) {
        return *text <= ' ';
    }
    return strncmp(text, "\xC2\xA0", 2) == 0 ? 2 : strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static inline void skip_blanks(struct tokens *tokens, bool within_line) {
    const char *text = tokens->source->text;
    uint32_t at = tokens->at;
    for (uint32_t size = 0; at < tokens->source->size && (size = blank_size(text + at)) > 0 &&
                            !(within_line && ends_line(text[at]));) {
        at += size;
    }
    tokens->at = at;
}

static inline struct span take_word(struct tokens *tokens) {
    struct span word = {tokens->source, tokens->at, tokens->at};
    while (blank_size(tokens->source->text + word.end) == 0) {
        word.end++;
    }
    tokens->at = word.end;
    return word;
}

struct span tokens_next(struct tokens *tokens) {
    skip_blanks(tokens, false);
    return take_word(tokens);
}

struct span tokens_next_in_line(struct tokens *tokens) {
    skip_blanks(tokens, true);
    return take_word(tokens);
}

struct span tokens_rest_of_line(struct tokens *tokens) {
    struct span rest = tokens_next_in_line(tokens);
    for (struct span word; span_size(word = tokens_next_in_line(tokens)) > 0;) {
        rest.end = word.end;
    }
    return rest;
}

bool tokens_find_word(struct tokens *tokens) {
    skip_blanks(tokens, false);
    return tokens->at < tokens->source->size;
}

bool tokens_may_be(struct tokens tokens, const char *keyword) {
    struct span word = tokens_next(&tokens);
    return span_spells(word, keyword) ||
           (word.end == word.source->size &&
            strncasecmp(span_text(word), keyword, span_size(word)) == 0);
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_not_finite(const char *text) {
    return strncasecmp(text, "nan", 3) == 0 || strncasecmp(text, "inf", 3) == 0 ||
           strncmp(text, "1.#", 3) == 0;
}

bool tokens_number(struct tokens *tokens, struct span *word, double *number) {
    skip_blanks(tokens, true);
    const char *text = tokens->source->text + tokens->at;
    const char *digits = text + (*text == '-' || *text == '+');
    const char *end = text;
    if (is_digit(digits[*digits == '.'])) {
        *number = number_read(text, &end);
    }
    if (end > text && blank_size(end) > 0) {
        word->source = tokens->source;
        word->start = tokens->at;
        word->end = tokens->at += (uint32_t)(end - text);
        return true;
    }
    *word = take_word(tokens);
    *number = NAN;
    return is_not_finite(digits);
}

void tokens_refuse_coordinate(struct compilation *c, struct span word, double number) {
    if (isnan(number)) {
        diagnose(c, DIAG_NOT_FINITE, word, "'%s' is not a finite number", QUOTE(word));
    } else {
        polygons_refuse(c, word);
    }
}

struct span tokens_last(const struct source *source) {
    struct span word = {source, source->size, source->size};
    while (word.end > 0 && (unsigned char)source->text[word.end - 1] <= ' ') {
        word.end--;
    }
    word.start = word.end;
    while (word.start > 0 && (unsigned char)source->text[word.start - 1] > ' ') {
        word.start--;
    }
    return word;
}
