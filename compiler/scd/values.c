/* The SCD grammar's actions for values: numbers, names and expressions. */
#include "compiler/scd/parser.h"
#include "compiler/syntax/interpolation.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

void scd_number(struct scd_parser *p, struct span word) {
    scd_token(p, SYNTAX_NUMBER, word);
    p->value_count++;
}

void scd_expression(struct scd_parser *p, struct span braces) {
    p->values_faulty |= !expression_read(&p->expressions, braces, braces.end, p->builder);
    p->value_count++;
}

void scd_close_values(struct scd_parser *p, const struct scd_keyword *keyword, struct span clause) {
    if (p->values_faulty ||
        !word_count_numbers(p->c, clause, keyword->word, keyword->kind, p->value_count)) {
        syntax_spoil(p->builder);
    }
    scd_close(p, clause);
}

static void add_name(struct scd_parser *p, struct span name) {
    scd_token(p, span_spells(name, "t") ? SYNTAX_T : SYNTAX_REFERENCE, name);
}

void scd_word(struct scd_parser *p, struct span word) {
    struct scd_bracket *bracket = &p->open.items[p->within];
    bool has_sign = *span_text(word) == '-' || *span_text(word) == '+';
    struct span name = {word.source, word.start + has_sign, word.end};
    bool is_call = bracket->place == 0 && *span_text(span_after(word)) == '(';
    p->value_count++;
    if (bracket->keyword->kind == SYNTAX_TYPE && p->value_count == 1 &&
        word_light_type(word, NULL) >= 0) {
        scd_token(p, SYNTAX_WORD, word);
    } else if (is_call || !word_is_value_name(name, true)) {
        if (!bracket->broken) {
            scd_refuse_value(p->c, word);
        }
        p->values_faulty = bracket->broken = true;
    } else if (has_sign) {
        syntax_open(p->builder, SYNTAX_UNARY, word.start);
        add_name(p, name);
        syntax_close(p->builder, word.end);
    } else {
        add_name(p, name);
    }
}

void scd_hex_color(struct scd_parser *p, struct span string, struct span closer) {
    double rgb[3];
    scd_token(p, SYNTAX_STRING, string);
    if (word_color(string, rgb)) {
        scd_close(p, closer);
        return;
    }
    diagnose(p->c, DIAG_BAD_COLOR, string, "%s is no colour; write one as \"#ff8800\" or \"#f80\"",
             QUOTE(string));
    scd_close_faulty(p, closer);
}

static void refuse_piece(struct compilation *c, const struct piece *piece) {
    if (piece->kind == PIECE_BAD_ESCAPE) {
        diagnose(c, DIAG_SYNTAX, piece->span, "'%s' means nothing in a Text", QUOTE(piece->span));
        diagnose_hint(c, "it knows \\n, \\\", \\{ and, for a backslash, \\\\");
    } else if (piece->kind == PIECE_UNCLOSED) {
        diagnose(c, DIAG_UNCLOSED, span_prefix(piece->span, 1), "this '{' is never closed");
        diagnose_hint(c, "braces in a Text hold a value; write \\{ for the character");
    } else if (piece->kind == PIECE_BAD_DECIMALS) {
        diagnose(c, DIAG_SYNTAX, piece->span,
                 "expected a number of decimals from 0 to %d after ':', as in {t/30:2}",
                 LIMIT_TEXT_DECIMALS);
    } else {
        word_refuse_encoding(c, piece->span);
    }
}

void scd_words(struct scd_parser *p, struct span string) {
    bool sound = true;
    syntax_open(p->builder, SYNTAX_WORDS, string.start);
    for (struct piece piece = pieces_of(string); sound && piece_next(&piece, string);) {
        if (piece.kind == PIECE_VALUE) {
            sound = expression_read(&p->expressions, piece.span, piece.expression_end, p->builder);
        } else if (piece.kind != PIECE_CHARACTER) {
            refuse_piece(p->c, &piece);
            sound = false;
        }
    }
    if (!sound) {
        syntax_spoil(p->builder);
    }
    syntax_close(p->builder, string.end);
}

void scd_end_values(struct scd_parser *p, const struct scd_keyword *keyword, struct span head) {
    int kept = syntax_form_within(keyword->kind, p->value_count);
    if (!p->values_faulty && (size_t)kept == p->value_count) {
        return;
    }
    if (!p->values_faulty) {
        diagnose(p->c, kept < 0 ? DIAG_TOO_FEW_NUMBERS : DIAG_SYNTAX, head,
                 "%s takes %s, found %zu", keyword->word,
                 keyword->kind == SYNTAX_FOR ? "2 or 3 values" : "1 value", p->value_count);
        diagnose_hint(p->c, "the form is %s", keyword->form);
    }
    scd_spoil(p);
}
