/* A Text's string: its characters, and the values in its braces. */
#include "compiler/expand/shape_keys.h"
#include "compiler/syntax/interpolation.h"
#include "compiler/syntax/words.h"
#include "format/limits.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOVING_NUMBER_GLYPHS = 10 * LIMIT_TEXT_DIGITS
};

struct reading {
    struct expander *e;
    const struct font *font;
    ARRAY(struct text_item) items;
    uint64_t glyphs;
    bool has_warned;
};

/* Only a string's first missing character is reported, since a whole script may be. */
static void check_character(struct reading *r, uint32_t character, struct span span) {
    if (character != '\n' && !r->has_warned && font_glyph(r->font, character) == 0) {
        diagnose(r->e->c, DIAG_MISSING_GLYPH, span, "the font lacks U+%04" PRIX32 ", in '%s'",
                 character, QUOTE(span));
        diagnose_hint(r->e->c, "(font \"file.ttf\") chooses another");
        r->has_warned = true;
    }
}

static void add_character(struct reading *r, uint32_t character, struct span span) {
    character = character == '\t' ? ' ' : character;
    check_character(r, character, span);
    HEAP_PUSH(&r->e->c->heap, &r->items, (struct text_item){character, .decimals = -1});
    r->glyphs++;
}

/* It rounds as a number that moves does, halves away from zero, and never shows -0. */
static void add_constant(struct reading *r, double number, const struct piece *piece) {
    struct heap *heap = &r->e->c->heap;
    double digits = piece->decimals < 0
                        ? INFINITY
                        : text_digits(&r->e->shapes.a, NUMBER(number), piece->decimals).number;
    if (digits < pow(10, LIMIT_TEXT_DIGITS)) {
        number = copysign(digits / pow(10, piece->decimals), number);
    }
    number = number == 0 ? 0 : number;
    char *text = piece->decimals < 0 ? heap_format(heap, "%g", number)
                                     : heap_format(heap, "%.*f", piece->decimals, number);
    for (const char *at = text; *at != '\0'; at++) {
        add_character(r, (uint32_t)*at, piece->span);
    }
    heap_free(text);
}

static bool add_moving_number(struct reading *r, union value number, const struct piece *piece) {
    struct expander *e = r->e;
    if (piece->decimals < 0) {
        diagnose(e->c, DIAG_BAD_SHAPE, piece->span,
                 "a value that depends on t needs its number of decimals");
        diagnose_hint(e->c, "write %s:0} for a whole number, or %s:2} for two decimals",
                      QUOTE(span_prefix(piece->span, span_size(piece->span) - 1)),
                      QUOTE(span_prefix(piece->span, span_size(piece->span) - 1)));
        return false;
    }
    for (const char *at = "0123456789"; *at != '\0'; at++) {
        check_character(r, (uint32_t)*at, piece->span);
    }
    require_finite(e, number, NUMBER(1));
    union value room = value_sub(&e->shapes.a, NUMBER(pow(10, LIMIT_TEXT_DIGITS) - 1),
                                 text_digits(&e->shapes.a, number, piece->decimals));
    HEAP_PUSH(&e->c->heap, &r->items, (struct text_item){0, piece->decimals, number});
    r->glyphs += MOVING_NUMBER_GLYPHS;
    _Static_assert(LIMIT_TEXT_DIGITS == 15, "the message gives the limit");
    return require_not_negative(e, room, piece->span, "this has more than the limit of 15 digits");
}

static bool add_value(struct reading *r, const struct syntax *braces, const struct piece *piece) {
    union value value;
    if (!evaluate_value(r->e, braces, &value)) {
        return false;
    }
    value = graph_fold(r->e->graph, value);
    if (value_is_expression(value)) {
        return add_moving_number(r, value, piece);
    }
    add_constant(r, value.number, piece);
    return true;
}

static bool read_words(struct reading *r, const struct syntax *words) {
    struct syntax braces = syntax_children(words);
    bool sound = true;
    for (struct piece piece = pieces_of(words->span);
         piece_next(&piece, words->span) && r->glyphs <= r->e->budget.limit;) {
        if (piece.kind == PIECE_CHARACTER) {
            add_character(r, piece.character, piece.span);
        } else {
            syntax_next(&braces);
            sound &= add_value(r, &braces, &piece);
        }
    }
    return sound && budget_spend(r->e, r->glyphs, words->span);
}

/* NaN after an error. */
static double read_alignment(struct compilation *c, const struct syntax *text) {
    static const struct {
        const char *word;
        double share;
    } alignments[] = {{"left", 0}, {"center", 0.5}, {"centre", 0.5}, {"right", 1}};
    struct syntax clause = syntax_find(text, SYNTAX_ALIGN);
    if (clause.kind == SYNTAX_NONE) {
        return 0.5;
    }
    struct span word = syntax_first(&clause).span;
    struct suggestion suggestion = word_suggestion(word);
    for (size_t i = 0; i < COUNT_OF(alignments); i++) {
        if (span_spells(word, alignments[i].word)) {
            return alignments[i].share;
        }
        suggestion_offer(&suggestion, alignments[i].word);
    }
    diagnose(c, DIAG_BAD_SHAPE, word, "'%s' is no alignment; write left, center or right",
             QUOTE(word));
    diagnose_suggestion(c, &suggestion);
    return NAN;
}

bool expand_text(struct expander *e, const struct definition *shape, union value size) {
    struct syntax words = syntax_find(&shape->node, SYNTAX_WORDS);
    double alignment = read_alignment(e->c, &shape->node);
    if (words.kind == SYNTAX_NONE || shape->asset == FMT_NONE) {
        return false;
    }
    struct reading r = {e, .font = &e->program->fonts.items[shape->asset]};
    HEAP_RESERVE(&e->c->heap, &r.items, 1);
    bool sound = read_words(&r, &words) && !isnan(alignment);
    if (sound && !shape_text(&e->shapes, &(struct text){r.font, r.items.items, r.items.count, size,
                                                        alignment})) {
        diagnose(e->c, DIAG_BAD_FONT, words.span,
                 "the font's outline of one of these characters is damaged");
        sound = false;
    } else if (sound && e->shapes.parts.count == 0) {
        diagnose(e->c, DIAG_EMPTY_MESH, words.span, "this Text has nothing to draw");
    }
    HEAP_DISCARD(&r.items);
    return sound;
}
