/* Stands between the scanner and the grammar, and mends unbalanced brackets where they go wrong.
 *
 * Every keyword has its place, so `(I` inside an instance means that a ')' is missing just before
 * it, or that it is misplaced. Counting the brackets of the passage, which runs to the next
 * statement that starts a line, tells which. A correct file is never mended. */
#include "compiler/scd/grammar.h"
#include "compiler/scd/parser.h"
#include "compiler/syntax/parse.h"
#include "compiler/syntax/words.h"

#include <string.h>

DECLARE_SCANNER(scd);

enum {
    AGAIN = -1,       /* no token: the one that was read has been dealt with */
    MID_LINE = 0x1000 /* the indentation of a token that does not start its line */
};

static struct scd_token take(struct scd_parser *p) {
    struct scd_token token = p->next;
    p->taken_end = token.span.end;
    p->next.kind = scd_scanner_lex(p->scanner);
    p->next.span = p->scan.token;
    return token;
}

static uint32_t indentation(const struct scd_parser *p, struct span token) {
    const char *text = p->c->scene.text;
    for (uint32_t at = token.start; token.start - at < MID_LINE; at--) {
        if (at == 0 || text[at - 1] == '\n') {
            return token.start - at;
        }
        if (text[at - 1] != ' ' && text[at - 1] != '\t') {
            break;
        }
    }
    return MID_LINE;
}

/* `(Material m (...` is a statement wherever it stands, where `(material m)` is a clause. */
static bool has_brackets_after_name(const struct source *source, struct span opening) {
    uint32_t name = source_skip_blanks(source, opening.end);
    uint32_t end = name + (uint32_t)strcspn(source->text + name, " \t\r\n()#");
    return source->text[source_skip_blanks(source, end)] == '(';
}

static const struct scd_keyword *keyword_in(const struct scd_parser *p, struct scd_token token,
                                            unsigned place) {
    const struct source *source = &p->c->scene;
    if (token.kind != TOKEN_OPEN || place == 0) {
        return NULL;
    }
    const struct scd_keyword *keyword =
        scd_find_keyword(source, scd_head(source, token.span), place);
    bool is_statement = keyword != NULL && keyword->token == TOKEN_MATERIAL &&
                        has_brackets_after_name(source, token.span);
    return is_statement ? NULL : keyword;
}

/* Whether a token starts a line with a statement, no further in than the one being read. */
static bool ends_passage(const struct scd_parser *p, struct scd_token token) {
    if (token.kind != TOKEN_OPEN) {
        return token.kind == TOKEN_END;
    }
    uint32_t indent = indentation(p, token.span);
    return indent < MID_LINE && (p->depth == 0 || indent <= indentation(p, p->open[1].span)) &&
           keyword_in(p, token, SCD_FILE) != NULL && keyword_in(p, token, SCD_SHAPE) == NULL;
}

/* How many more '(' than ')' the passage has. It is counted once, and each repair then adjusts
 * `unclosed`, so that no number of mistakes makes this quadratic. */
static int64_t count_unclosed(struct scd_parser *p) {
    if (p->next.span.start < p->passage_end) {
        return p->unclosed;
    }
    struct scan scan = scan_of(p->c, (struct span){p->next.span.start, p->c->scene.size});
    void *scanner = NULL;
    scd_scanner_lex_init_extra(&scan, &scanner);
    struct scd_token token = {0};
    p->unclosed = p->depth;
    do {
        p->unclosed += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
        token.kind = scd_scanner_lex(scanner);
        token.span = scan.token;
    } while (!ends_passage(p, token));
    scd_scanner_lex_destroy(scanner);
    p->passage_end = token.span.start;
    return p->unclosed;
}

static void report_unclosed(struct scd_parser *p, char missing, struct span opening) {
    diagnose(p->c, DIAG_UNCLOSED, (struct span){p->taken_end, p->taken_end}, "missing '%c'",
             missing);
    diagnose_note(p->c, opening, "to close this '%s'", QUOTE(p->c, opening));
}

static int supply_closers(struct scd_parser *p, int count) {
    report_unclosed(p, ')', p->open[p->depth].span);
    for (int level = p->depth - 1; level > p->depth - count; level--) {
        diagnose_note(p->c, p->open[level].span, "and another to close this '%s'",
                      QUOTE(p->c, p->open[level].span));
    }
    p->closing = count;
    p->unclosed -= count;
    return AGAIN;
}

/* Takes tokens up to the ')' that closes what has been opened. False if the passage ends first. */
static bool skip_to_closer(struct scd_parser *p) {
    for (size_t nested = 0; !ends_passage(p, p->next); take(p)) {
        if (p->next.kind == TOKEN_CLOSE && nested-- == 0) {
            return true;
        }
        nested += p->next.kind == TOKEN_OPEN;
    }
    return false;
}

static int enter(struct scd_parser *p, const struct scd_keyword *keyword) {
    p->given = take(p);
    p->open[++p->depth] = (struct scd_bracket){.keyword = keyword, .span = p->given.span};
    return keyword->token;
}

static int skip_bracket(struct scd_parser *p) {
    struct scd_bracket *bracket = &p->open[p->depth];
    unsigned place = scd_place_in(bracket);
    bool is_extra = span_size(p->next.span) == 1 && count_unclosed(p) == 1;
    struct span opening = take(p).span;
    if (is_extra && keyword_in(p, p->next, place) != NULL) {
        diagnose(p->c, DIAG_UNCLOSED, opening, "this '(' is one too many");
        p->unclosed--;
        return AGAIN;
    }
    if (place != 0 || !bracket->broken) {
        scd_refuse_keyword(p, opening, place);
    }
    if (skip_to_closer(p)) {
        take(p);
    } else if (span_size(opening) > 1) {
        report_unclosed(p, ')', opening);
    }
    bracket->broken |= place == 0;
    return place == 0 ? TOKEN_SCD_error : AGAIN;
}

static int read_opening(struct scd_parser *p) {
    for (int level = p->depth; level >= 0; level--) {
        const struct scd_keyword *keyword = keyword_in(p, p->next, scd_place_in(&p->open[level]));
        if (keyword != NULL && level == p->depth) {
            return enter(p, keyword);
        }
        if (keyword != NULL && count_unclosed(p) >= p->depth - level) {
            return supply_closers(p, p->depth - level);
        }
    }
    return skip_bracket(p);
}

/* Whether the next ')' starts a line under an outer bracket, and not under the one it closes. */
static bool lines_up_further_out(const struct scd_parser *p) {
    uint32_t indent = indentation(p, p->next.span);
    return p->depth > 1 && indent < MID_LINE && indent < indentation(p, p->open[p->depth].span) &&
           indent == indentation(p, p->open[p->depth - 1].span);
}

static int drop_closers(struct scd_parser *p) {
    if (!p->open[0].broken) {
        diagnose(p->c, DIAG_UNOPENED, p->next.span, "this ')' closes nothing");
    }
    for (; p->next.kind == TOKEN_CLOSE; take(p)) {
        p->unclosed++;
    }
    return AGAIN;
}

static int read_closer(struct scd_parser *p) {
    if (p->depth == 0) {
        return drop_closers(p);
    }
    if (lines_up_further_out(p) && count_unclosed(p) > 0) {
        return supply_closers(p, 1);
    }
    const struct scd_bracket *closed = &p->open[p->depth--];
    p->given = take(p);
    if (closed->keyword->holds == 0 ||
        keyword_in(p, p->next, scd_place_in(&p->open[p->depth])) != NULL ||
        keyword_in(p, p->next, closed->keyword->holds) == NULL || count_unclosed(p) >= 0) {
        return TOKEN_CLOSE;
    }
    diagnose(p->c, DIAG_UNOPENED, p->given.span, "this ')' is one too many");
    diagnose_note(p->c, closed->span, "it ends this '%s' early", QUOTE(p->c, closed->span));
    p->depth++;
    p->unclosed++;
    return AGAIN;
}

/* A keyword where a bracket is due has lost its '(', if the passage has a ')' to spare. */
static int read_word(struct scd_parser *p) {
    struct scd_bracket *bracket = &p->open[p->depth];
    bool bracket_is_due = p->depth == 0 || bracket->words >= bracket->keyword->shortest;
    if (p->next.kind == TOKEN_WORD && bracket_is_due) {
        const struct scd_keyword *keyword =
            scd_find_keyword(&p->c->scene, p->next.span, scd_place_in(bracket));
        if (keyword != NULL && count_unclosed(p) < 0) {
            diagnose(p->c, DIAG_UNOPENED, p->next.span, "missing '(' before '%s'",
                     QUOTE(p->c, p->next.span));
            p->unclosed++;
            return enter(p, keyword);
        }
    }
    bracket->words++;
    p->given = take(p);
    return p->given.kind;
}

static int skip_unclosed_expression(struct scd_parser *p) {
    struct span brace = take(p).span;
    bool at_closer = skip_to_closer(p);
    report_unclosed(p, '}', brace);
    if (at_closer && p->depth > 0 && count_unclosed(p) < 0) {
        take(p); /* it was typed for the brace */
        p->unclosed++;
    }
    p->open[p->depth].broken = true;
    return TOKEN_SCD_error;
}

static int read_token(struct scd_parser *p) {
    p->within = &p->open[p->depth];
    if (p->closing > 0) {
        p->closing--;
        p->depth--;
        p->given = (struct scd_token){{p->taken_end, p->taken_end}, TOKEN_CLOSE};
        return TOKEN_CLOSE;
    }
    switch (p->next.kind) {
    case TOKEN_OPEN:
        return read_opening(p);
    case TOKEN_CLOSE:
        return read_closer(p);
    case TOKEN_END:
        return p->depth > 0 ? supply_closers(p, p->depth) : TOKEN_END;
    case TOKEN_LONE_OPENING_BRACE:
        return skip_unclosed_expression(p);
    case TOKEN_FOREIGN_COMMENT:
        diagnose(p->c, DIAG_SYNTAX, take(p).span, "a comment starts with '#', not '//'");
        return AGAIN;
    default:
        return read_word(p);
    }
}

int scd_lex(const struct scd_keyword **keyword, struct span *span, struct scd_parser *p) {
    int kind = AGAIN;
    while (kind == AGAIN) {
        kind = read_token(p);
    }
    p->open[0].broken &= p->depth == 0;
    *keyword = p->open[p->depth].keyword;
    *span = p->given.span;
    return kind;
}

void parse_scd(struct compilation *c) {
    struct scd_parser p = {.c = c, .scan = scan_of(c, (struct span){0, c->scene.size})};
    scd_scanner_lex_init_extra(&p.scan, &p.scanner);
    expression_begin(&p.expressions, c);
    take(&p);
    scd_parse(&p);
    expression_end(&p.expressions);
    scd_scanner_lex_destroy(p.scanner);
}
