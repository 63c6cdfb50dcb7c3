#include "compiler/syntax/words.h"

#include "common/text.h"
#include "compiler/base/number.h"
#include "format/limits.h"

#include <ctype.h>
#include <string.h>

static const char *text_of(const struct compilation *c, struct span word) {
    return c->reading->text + word.start;
}

static bool holds(const struct compilation *c, struct span word, const char *part) {
    return memmem(text_of(c, word), span_size(word), part, strlen(part)) != NULL;
}

bool word_refuse_encoding(struct compilation *c, struct span word) {
    for (uint32_t at = word.start, length = 0; at < word.end; at += length) {
        uint32_t character = 0;
        length = (uint32_t)text_decode(c->reading->text + at, word.end - at, &character);
        if (character == TEXT_INVALID && length == 1) {
            diagnose(c, DIAG_ENCODING, word, "'%s' is not UTF-8; save the file as UTF-8",
                     QUOTE(c, word));
            return true;
        }
    }
    return false;
}

/* Past ASCII, all but the blocks of spaces, punctuation and operators count as letters, so that
 * what is a name does not hang on the C library's version of Unicode. */
static bool is_letter(uint32_t character) {
    if (character < 0x80) {
        return isalnum((int)character) || character == '_';
    }
    if (character < 0xC0) {
        return character == 0xAA || character == 0xB5 || character == 0xBA;
    }
    return character != TEXT_INVALID && character != 0x3000 &&
           (character < 0x2000 || character > 0x206F) && (character < 0x2200 || character > 0x22FF);
}

bool word_check_name(struct compilation *c, struct span word) {
    if (span_size(word) > LIMIT_NAME_BYTES) {
        diagnose(c, DIAG_LIMIT, word, "this name is %u bytes long; the limit is %d",
                 span_size(word), LIMIT_NAME_BYTES);
        return false;
    }
    for (uint32_t at = word.start, length = 0; at < word.end; at += length) {
        uint32_t character = 0;
        length = (uint32_t)text_decode(c->reading->text + at, word.end - at, &character);
        if (is_letter(character) || (at > word.start && (character == '-' || character == '.'))) {
            continue;
        }
        if (!word_refuse_encoding(c, word)) {
            diagnose(c, DIAG_BAD_NAME, word, "'%s' is not a name: a name cannot %s '%s'",
                     QUOTE(c, word), at == word.start ? "start with" : "hold",
                     QUOTE(c, ((struct span){at, at + length})));
            word_explain(c, word);
        }
        return false;
    }
    return true;
}

static uint32_t symbol_of(struct compilation *c, struct span word) {
    size_t size = span_size(word) <= LIMIT_NAME_BYTES ? span_size(word) : LIMIT_NAME_BYTES + 1;
    return ast_intern(&c->heap, &c->ast, text_of(c, word), size);
}

struct ast_reference word_reference(struct compilation *c, struct span word) {
    uint32_t symbol = symbol_of(c, word);
    struct ast_symbol *entry = &c->ast.symbols.items[symbol];
    entry->refused = entry->refused || !word_check_name(c, word);
    return (struct ast_reference){symbol, word.start};
}

struct ast_definition *word_define(struct compilation *c, uint8_t kind, struct span word) {
    struct ast_reference name = {symbol_of(c, word), word.start};
    bool *refused = &c->ast.symbols.items[name.symbol].refused;
    bool was_used = *refused;
    *refused = span_size(word) == 0 || was_used || !word_check_name(c, word);
    c->ast.lost_names += *refused && (!was_used || span_size(word) == 0);
    return ast_add_definition(&c->heap, &c->ast, kind, name, source_line(c->reading, word.start));
}

struct ast_instance *word_place(struct compilation *c, uint32_t name, uint32_t at,
                                struct ast_reference child) {
    struct ast_instance *instance = HEAP_EXTEND(&c->heap, &c->ast.instances, 1);
    *instance = (struct ast_instance){name, at, source_line(c->reading, at), .child = child};
    c->ast.definitions.items[c->ast.definitions.count - 1].instances.count++;
    return instance;
}

void word_excuse(struct compilation *c, struct span word) {
    uint32_t symbol = symbol_of(c, word);
    c->ast.symbols.items[symbol].excused = true;
}

bool word_number(struct compilation *c, struct span word, double *number) {
    *number = number_read(text_of(c, word), NULL);
    if (isfinite(*number)) {
        return true;
    }
    diagnose(c, DIAG_NOT_FINITE, word, "'%s' is too large to be a finite number", QUOTE(c, word));
    *number = 1;
    return false;
}

static bool spells_infinity(const struct compilation *c, struct span word) {
    word.start += *text_of(c, word) == '-' || *text_of(c, word) == '+';
    return source_spells(c->reading, word, "inf") || source_spells(c->reading, word, "nan") ||
           source_spells(c->reading, word, "infinity");
}

/* Whether the word is two runs of digits, perhaps signed, around one `separator`. */
static bool joins_numbers(const struct compilation *c, struct span word, char separator,
                          const char *digits) {
    const char *text = text_of(c, word);
    size_t sign = *text == '-' || *text == '+';
    size_t left = sign + strspn(text + sign, digits);
    if (left == sign || left + 1 >= span_size(word) || text[left] != separator) {
        return false;
    }
    return left + 1 + strspn(text + left + 1, digits) >= span_size(word);
}

static void refuse_fraction(struct compilation *c, struct span word) {
    const char *slash = NULL;
    double above = number_read(text_of(c, word), &slash);
    double value = above / number_read(strchr(slash, '/') + 1, NULL);
    diagnose(c, DIAG_BAD_NUMBER, word, "'%s' is not a number; write %g", QUOTE(c, word),
             isfinite(value) ? value : 0.5);
    if (c->reading == &c->scene && c->ast.language == LANGUAGE_SCD) {
        diagnose_hint(c, "or put it in braces, as an expression: {%s}", QUOTE(c, word));
    }
}

bool word_refuse_number(struct compilation *c, struct span word) {
    struct quotation quoted = diagnose_quote(c, word);
    if (word_refuse_encoding(c, word)) {
        return true;
    }
    if (spells_infinity(c, word)) {
        diagnose(c, DIAG_NOT_FINITE, word, "'%s' is not a finite number", quoted.text);
    } else if (joins_numbers(c, word, ',', "0123456789")) {
        struct quotation mended = quoted;
        mended.text[strcspn(mended.text, ",") % (sizeof mended.text - 2)] = '.';
        diagnose(c, DIAG_BAD_NUMBER, word,
                 "'%s' is not a number; write %s with a point, or part two numbers with a space",
                 quoted.text, mended.text);
    } else if (joins_numbers(c, word, '/', "0123456789.")) {
        refuse_fraction(c, word);
    } else if (holds(c, word, ",") || holds(c, word, ";")) {
        diagnose(c, DIAG_BAD_NUMBER, word, "'%s' is not a number; only spaces go between numbers",
                 quoted.text);
    } else if (holds(c, word, "\u2212") || holds(c, word, "\u2013")) {
        diagnose(c, DIAG_BAD_NUMBER, word, "'%s' is not a number; write its minus sign as '-'",
                 quoted.text);
    } else {
        diagnose(c, DIAG_BAD_NUMBER, word, "expected a number, found '%s'", quoted.text);
        word_explain(c, word);
        return false;
    }
    return true;
}

void word_explain(struct compilation *c, struct span word) {
    const char *text = text_of(c, word);
    if (strncmp(text, "//", 2) == 0 || strncmp(text, "/*", 2) == 0 || *text == ';' ||
        *text == '%') {
        diagnose_hint(c, "a comment starts with '#'");
    } else if (holds(c, word, "\u201C") || holds(c, word, "\u2018") || *text == '\'') {
        diagnose_hint(c, "a file name goes in straight double quotes, and other names in none");
    }
}

bool word_count_numbers(struct compilation *c, struct span span, const char *subject,
                        size_t shortest, size_t longest, size_t *found) {
    if (*found == shortest || *found == longest) {
        return true;
    }
    char forms[48];
    if (shortest == longest) {
        snprintf(forms, sizeof forms, "%zu number%s", shortest, plural(shortest));
    } else {
        snprintf(forms, sizeof forms, "%zu or %zu numbers", shortest, longest);
    }
    if (*found < shortest) {
        diagnose(c, DIAG_TOO_FEW_NUMBERS, span, "%s takes %s, found %zu", subject, forms, *found);
        return false;
    }
    size_t kept = *found < longest ? shortest : longest;
    diagnose(c, DIAG_SURPLUS_NUMBERS, span, "%s takes %s, found %zu; dropping the last %zu",
             subject, forms, *found, *found - kept);
    *found = kept;
    return true;
}

struct suggestion word_suggestion(const struct compilation *c, struct span word) {
    return suggestion_for(text_of(c, word), span_size(word));
}

bool word_suggest(struct compilation *c, const struct suggestion *suggestion) {
    if (suggestion->best != NULL) {
        diagnose_hint(c, "did you mean '%s'?", suggestion->best);
    }
    return suggestion->best != NULL;
}
