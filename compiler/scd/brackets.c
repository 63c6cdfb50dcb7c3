/* Stands between the scanner and the grammar, and mends unbalanced brackets where they go wrong.
 *
 * Every keyword has its place, so `(I` inside an instance means that a ')' is missing just before
 * it, or that it is misplaced. Counting the brackets of the passage, which runs to the next
 * statement that starts a line, tells which. A correct file is never mended. */
#include "compiler/scd/additions.h"
#include "compiler/scd/scd.h"
#include "compiler/scd/tokens.h"
#include "format/limits.h"

static int supply_closers(struct scd_parser *p, int count) {
    scd_report_unclosed(p, ')', innermost(p)->span);
    for (int level = depth(p) - 1; level > depth(p) - count; level--) {
        diagnose_note(p->c, p->open.items[level].span, "and another to close this '%s'",
                      QUOTE(p->open.items[level].span));
    }
    if (count == 1) {
        diagnose_fix(p->c, span_after(p->taken), ")");
    }
    p->closing = count;
    p->unclosed -= count;
    return SCD_AGAIN;
}

static int enter(struct scd_parser *p, const struct scd_keyword *keyword) {
    struct scd_bracket *outer = innermost(p);
    outer->place =
        keyword->kind == SYNTAX_ELSE ? SCD_PAST_ELSE : outer->place & ~(unsigned)SCD_HEADS;
    /* A shape is skipped whole, or not at all. */
    bool is_noted =
        keyword->is_addition && (outer->place & (SCD_GENERATED_SHAPES | SCD_POINTS)) == 0;
    give(p);
    HEAP_PUSH(
        &p->c->heap, &p->open,
        (struct scd_bracket){.keyword = keyword, .place = keyword->holds, .is_noted = is_noted});
    span_copy(&innermost(p)->span, &p->given.span);
    if (is_noted) {
        innermost(p)->addition = additions_open(p->c, p->given.span);
    }
    return keyword->token;
}

static const struct scd_bracket *leave(struct scd_parser *p, uint32_t end) {
    const struct scd_bracket *closed = innermost(p);
    if (closed->is_noted) {
        additions_close(p->c, closed->addition, end);
    }
    p->open.count--;
    return closed;
}

/* Skips what is left of a bracket whose opening has been taken. The grammar hears nothing of it. */
static int skip_rest(struct scd_parser *p, struct span opening) {
    if (scd_skip_to_closer(p)) {
        take(p);
    } else if (span_size(opening) > 1) {
        scd_report_unclosed(p, ')', opening);
    }
    HEAP_PUSH(&p->c->heap, &p->skipped, span_join(opening, p->taken));
    return SCD_AGAIN;
}

/* Enters a bracket that stands in its place, unless it is too deep or is to be skipped. */
static int try_to_enter(struct scd_parser *p, const struct scd_keyword *keyword) {
    if (depth(p) == LIMIT_LIST_NESTING) {
        diagnose(p->c, DIAG_LIMIT, p->next.span, "brackets nest deeper here than the limit of %d",
                 LIMIT_LIST_NESTING);
        take(p);
        skip_rest(p, p->taken);
        return TOKEN_SCD_error;
    }
    if (keyword->is_addition &&
        additions_skip(p->c, p->next.span, scd_head(p->next.span), depth(p) == 0)) {
        take(p);
        return skip_rest(p, p->taken);
    }
    return enter(p, keyword);
}

static int skip_bracket(struct scd_parser *p) {
    struct scd_bracket *bracket = innermost(p);
    unsigned place = bracket->place;
    bool is_extra = span_size(p->next.span) == 1 && scd_count_unclosed(p) == 1;
    struct span opening = p->next.span;
    take(p);
    if (is_extra && scd_keyword_in(&p->next, place) != NULL) {
        diagnose(p->c, DIAG_UNCLOSED, opening, "this '(' is one too many");
        p->unclosed--;
        return SCD_AGAIN;
    }
    if (place != 0 || !bracket->broken) {
        scd_refuse_keyword(p, opening, place);
    }
    skip_rest(p, opening);
    bool lacks_child =
        (place & SCD_INSTANCE_HEAD) != 0 && bracket->words == 0 && p->c->diagnostics.broken;
    bracket->broken |= place == 0;
    return place == 0 || lacks_child ? TOKEN_SCD_error : SCD_AGAIN;
}

/* Whether a bracket that could stand here was meant for the bracket round this one. It is when a
 * ')' is missing, and either its line starts no further in than this bracket's, or it has a keyword
 * where any name would do. */
static bool belongs_further_out(struct scd_parser *p, const struct scd_keyword *keyword) {
    unsigned outer_place = p->open.items[depth(p) - 1].place;
    if ((keyword->places & SCD_OF_NAMES) != 0) {
        return scd_keyword_in(&p->next, outer_place) != NULL && scd_count_unclosed(p) > 0;
    }
    if ((keyword->places & outer_place) == 0) {
        return false;
    }
    uint32_t limit = scd_indentation(innermost(p)->span);
    return limit < MID_LINE && scd_indentation(p->next.span) <= limit && scd_count_unclosed(p) > 0;
}

static int read_opening(struct scd_parser *p) {
    const struct scd_keyword *keyword = scd_keyword_in(&p->next, innermost(p)->place);
    if (keyword != NULL && keyword->token == TOKEN_COLOR && scd_skip_unquoted_color(p)) {
        return SCD_AGAIN;
    }
    if (keyword != NULL) {
        return depth(p) > 0 && belongs_further_out(p, keyword) ? supply_closers(p, 1)
                                                               : try_to_enter(p, keyword);
    }
    for (int level = depth(p) - 1; level >= 0; level--) {
        if (scd_keyword_in(&p->next, p->open.items[level].place) != NULL &&
            scd_count_unclosed(p) >= depth(p) - level) {
            return supply_closers(p, depth(p) - level);
        }
    }
    return skip_bracket(p);
}

/* Whether the next ')' starts a line under an outer bracket, and not under the one it closes. */
static bool lines_up_further_out(const struct scd_parser *p) {
    uint32_t indent = scd_indentation(p->next.span);
    return depth(p) > 1 && indent < MID_LINE && indent < scd_indentation(innermost(p)->span) &&
           indent == scd_indentation(p->open.items[depth(p) - 1].span);
}

static int drop_closers(struct scd_parser *p) {
    if (!p->open.items[0].broken) {
        diagnose(p->c, DIAG_UNOPENED, p->next.span, "this ')' closes nothing");
    }
    for (; p->next.kind == TOKEN_CLOSE; take(p)) {
        p->unclosed++;
    }
    return SCD_AGAIN;
}

static int read_closer(struct scd_parser *p) {
    if (depth(p) == 0) {
        return drop_closers(p);
    }
    if (lines_up_further_out(p) && scd_count_unclosed(p) > 0) {
        return supply_closers(p, 1);
    }
    const struct scd_bracket *closed = leave(p, p->next.span.end);
    give(p);
    if (closed->place == 0 || scd_keyword_in(&p->next, innermost(p)->place) != NULL ||
        scd_keyword_in(&p->next, closed->place) == NULL || scd_count_unclosed(p) >= 0) {
        return TOKEN_CLOSE;
    }
    diagnose(p->c, DIAG_UNOPENED, p->given.span, "this ')' is one too many");
    diagnose_note(p->c, closed->span, "it ends this '%s' early", QUOTE(closed->span));
    p->open.count++;
    p->unclosed++;
    return SCD_AGAIN;
}

/* A keyword where a bracket is due has lost its '(', if the passage has a ')' to spare. */
static int read_word(struct scd_parser *p) {
    struct scd_bracket *bracket = innermost(p);
    bool bracket_is_due = depth(p) == 0 || bracket->words >= bracket->keyword->words;
    if (p->next.kind == TOKEN_WORD && bracket_is_due) {
        const struct scd_keyword *keyword =
            scd_find_keyword(p->next.span, bracket->place & SCD_ANYWHERE & ~(unsigned)SCD_HEADS);
        if (keyword != NULL && depth(p) < LIMIT_LIST_NESTING && scd_count_unclosed(p) < 0) {
            diagnose(p->c, DIAG_UNOPENED, p->next.span, "missing '(' before '%s'",
                     QUOTE(p->next.span));
            p->unclosed++;
            return enter(p, keyword);
        }
    }
    bool is_first_name =
        bracket->words++ == 0 && (p->next.kind == TOKEN_WORD || p->next.kind == TOKEN_NUMBER);
    bracket->place &= ~(unsigned)(is_first_name ? SCD_LET_HEAD : SCD_LET_HEAD | SCD_INSTANCE_HEAD);
    give(p);
    return p->given.kind;
}

/* A function's body is what follows its parameters, so it shows that their ')' is missing. */
static int read_expression(struct scd_parser *p) {
    if (depth(p) > 0 && innermost(p)->keyword->kind == SYNTAX_SIGNATURE &&
        scd_count_unclosed(p) > 0) {
        return supply_closers(p, 1);
    }
    return scd_read_expression(p) == SCD_AGAIN ? SCD_AGAIN : read_word(p);
}

static int read_token(struct scd_parser *p) {
    p->within = p->open.count - 1;
    if (p->closing > 0) {
        p->closing--;
        leave(p, p->taken.end);
        p->given = (struct scd_token){span_after(p->taken), TOKEN_CLOSE};
        return TOKEN_CLOSE;
    }
    switch (p->next.kind) {
    case TOKEN_OPEN:
        return read_opening(p);
    case TOKEN_CLOSE:
        return read_closer(p);
    case TOKEN_END:
        return depth(p) > 0 ? supply_closers(p, depth(p)) : TOKEN_END;
    case TOKEN_LONE_OPENING_BRACE:
        return scd_skip_unclosed_expression(p);
    case TOKEN_EXPRESSION:
        return read_expression(p);
    case TOKEN_FOREIGN_COMMENT:
        diagnose(p->c, DIAG_SYNTAX, p->next.span, "a comment starts with '#', not '//'");
        diagnose_fix(p->c, span_prefix(p->next.span, 2), "#");
        take(p);
        return SCD_AGAIN;
    default:
        return scd_is_at_distant_brace(p) ? scd_skip_distant_brace(p) : read_word(p);
    }
}

int scd_lex(const struct scd_keyword **keyword, struct span *span, struct scd_parser *p) {
    int kind = SCD_AGAIN;
    while (kind == SCD_AGAIN) {
        kind = read_token(p);
    }
    if (kind == TOKEN_SCD_error) {
        innermost(p)->place &= ~(unsigned)(SCD_LET_HEAD | SCD_INSTANCE_HEAD);
    }
    p->open.items[0].broken &= depth(p) == 0;
    *keyword = innermost(p)->keyword;
    span_copy(span, &p->given.span);
    return kind;
}

void scd_read(struct compilation *c, struct syntax_builder *builder) {
    const struct source *source = builder->tree->source;
    struct span text = {source, 0, source->size};
    struct scd_parser p = {.c = c,
                           .builder = builder,
                           .scan = scan_of(&c->heap, text),
                           .next.span = span_of_file(source),
                           .given.span = span_of_file(source)};
    scd_scanner_lex_init_extra(&p.scan, &p.scanner);
    expression_begin(&p.expressions, c);
    HEAP_PUSH(&c->heap, &p.open, (struct scd_bracket){.place = SCD_FILE});
    take(&p);
    scd_parse(&p);
    scd_add_skipped(&p, source->size);
    HEAP_DISCARD(&p.skipped);
    HEAP_DISCARD(&p.open);
    expression_end(&p.expressions);
    scd_scanner_lex_destroy(p.scanner);
}
