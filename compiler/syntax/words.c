#include "compiler/syntax/words.h"

#include "common/text.h"
#include "format/limits.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool holds(struct span word, const char *part) {
    return memmem(span_text(word), span_size(word), part, strlen(part)) != NULL;
}

bool word_refuse_encoding(struct compilation *c, struct span word) {
    for (uint32_t at = word.start, length = 0; at < word.end; at += length) {
        uint32_t character = 0;
        length = (uint32_t)text_decode(word.source->text + at, word.end - at, &character);
        if (character == TEXT_INVALID && length == 1) {
            diagnose(c, DIAG_ENCODING, word, "'%s' is not UTF-8; save the file as UTF-8",
                     QUOTE(word));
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
        length = (uint32_t)text_decode(word.source->text + at, word.end - at, &character);
        if (is_letter(character) || (at > word.start && (character == '-' || character == '.'))) {
            continue;
        }
        if (!word_refuse_encoding(c, word)) {
            diagnose(c, DIAG_BAD_NAME, word, "'%s' is not a name: a name cannot %s '%s'",
                     QUOTE(word), at == word.start ? "start with" : "hold",
                     QUOTE(((struct span){word.source, at, at + length})));
            word_explain(c, word);
        }
        return false;
    }
    return true;
}

bool word_is_value_name(struct span word, bool may_be_qualified) {
    bool starts_part = true;
    for (uint32_t at = word.start, length = 0; at < word.end; at += length) {
        uint32_t character = 0;
        length = (uint32_t)text_decode(word.source->text + at, word.end - at, &character);
        bool is_dot = may_be_qualified && character == '.' && !starts_part;
        if (!is_dot &&
            (!is_letter(character) || (starts_part && character >= '0' && character <= '9'))) {
            return false;
        }
        starts_part = is_dot;
    }
    return !starts_part;
}

bool word_color(struct span string, double rgb[3]) {
    const char *digits = span_text(string) + 2;
    size_t count = span_size(string) - 3;
    if (digits[-1] != '#' || (count != 3 && count != 6) ||
        strspn(digits, "0123456789abcdefABCDEF") != count) {
        return false;
    }
    for (size_t i = 0; i < 3; i++) {
        const char pair[] = {digits[i * count / 3], digits[(i + 1) * count / 3 - 1], '\0'};
        rgb[i] = (double)strtol(pair, NULL, 16) / UINT8_MAX;
    }
    return true;
}

int word_light_type(struct span word, struct suggestion *suggestion) {
    static const char *const names[FMT_LIGHT_TYPES] = {"directional", "point", "spot", "ambient"};
    for (int type = 0; type < FMT_LIGHT_TYPES; type++) {
        if (span_spells(word, names[type])) {
            return type;
        }
        if (suggestion != NULL) {
            suggestion_offer(suggestion, names[type]);
        }
    }
    return -1;
}

void word_refuse_size(struct compilation *c, struct span word) {
    diagnose(c, DIAG_NOT_FINITE, word, "'%s' is too large to be a finite number", QUOTE(word));
}

bool word_spells_infinity(struct span word) {
    word.start += *span_text(word) == '-' || *span_text(word) == '+';
    return span_spells(word, "inf") || span_spells(word, "nan") || span_spells(word, "infinity");
}

/* Whether the word is two runs of digits, perhaps signed, around one `separator`. */
static bool joins_numbers(struct span word, char separator, const char *digits) {
    const char *text = span_text(word);
    size_t sign = *text == '-' || *text == '+';
    size_t left = sign + strspn(text + sign, digits);
    if (left == sign || left + 1 >= span_size(word) || text[left] != separator) {
        return false;
    }
    return left + 1 + strspn(text + left + 1, digits) >= span_size(word);
}

bool word_is_fraction(struct span word) {
    return joins_numbers(word, '/', "0123456789.");
}

static void refuse_fraction(struct compilation *c, struct span word) {
    const char *slash = NULL;
    double above = number_read(span_text(word), &slash);
    double value = above / number_read(strchr(slash, '/') + 1, NULL);
    diagnose(c, DIAG_BAD_NUMBER, word, "'%s' is not a number; write %g", QUOTE(word),
             isfinite(value) ? value : 0.5);
}

bool word_refuse_number(struct compilation *c, struct span word) {
    struct quotation quoted = quotation_of(word);
    if (word_refuse_encoding(c, word)) {
        return true;
    }
    if (word_spells_infinity(word)) {
        diagnose(c, DIAG_NOT_FINITE, word, "'%s' is not a finite number", quoted.text);
    } else if (joins_numbers(word, ',', "0123456789")) {
        struct quotation mended = quoted;
        mended.text[strcspn(mended.text, ",") % (sizeof mended.text - 2)] = '.';
        diagnose(c, DIAG_BAD_NUMBER, word,
                 "'%s' is not a number; write %s with a point, or part two numbers with a space",
                 quoted.text, mended.text);
    } else if (word_is_fraction(word)) {
        refuse_fraction(c, word);
    } else if (holds(word, ",") || holds(word, ";")) {
        diagnose(c, DIAG_BAD_NUMBER, word, "'%s' is not a number; only spaces go between numbers",
                 quoted.text);
    } else if (holds(word, "\u2212") || holds(word, "\u2013")) {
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
    const char *text = span_text(word);
    if (strncmp(text, "//", 2) == 0 || strncmp(text, "/*", 2) == 0 || *text == ';' ||
        *text == '%') {
        diagnose_hint(c, "a comment starts with '#'");
    } else if (holds(word, "\u201C") || holds(word, "\u2018") || *text == '\'') {
        diagnose_hint(c, "a file name goes in straight double quotes, and other names in none");
    }
}

/* "1 number", "2 or 3 numbers" */
static struct quotation describe_forms(uint32_t forms) {
    struct quotation phrase = {{0}};
    int size = 0;
    for (uint32_t rest = forms; rest != 0; rest &= rest - 1) {
        const char *joint = size == 0 ? "" : (rest & (rest - 1)) == 0 ? " or " : ", ";
        size += sprintf(phrase.text + size, "%s%d", joint, __builtin_ctz(rest));
    }
    sprintf(phrase.text + size, " number%s", forms == 1 << 1 ? "" : "s");
    return phrase;
}

bool word_count_numbers(struct compilation *c, struct span span, const char *subject,
                        enum syntax_kind clause, size_t found) {
    int kept = syntax_form_within(clause, found);
    if (kept < 0) {
        diagnose(c, DIAG_TOO_FEW_NUMBERS, span, "%s takes %s, found %zu", subject,
                 describe_forms(syntax_forms(clause)).text, found);
    } else if ((size_t)kept < found) {
        diagnose(c, DIAG_SURPLUS_NUMBERS, span, "%s takes %s, found %zu; dropping the last %zu",
                 subject, describe_forms(syntax_forms(clause)).text, found, found - (size_t)kept);
    }
    return kept >= 0;
}

struct suggestion word_suggestion(struct span word) {
    return suggestion_for(span_text(word), span_size(word));
}
