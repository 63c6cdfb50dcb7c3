/* Stands between the scanner and the grammar, and mends unbalanced brackets where they go wrong.
 *
 * Every keyword has its place, so `(I` inside an instance means that a ')' is missing just before
 * it, or that it is misplaced. Counting the brackets of the passage, which runs to the next
 * statement that starts a line, tells which. A correct file is never mended. */
#include "compiler/scd/grammar.h"
#include "compiler/scd/parser.h"
#include "compiler/scd/scd.h"

#include <ctype.h>
#include <string.h>

DECLARE_SCANNER(scd);

enum {
    AGAIN = -1,       /* no token: the one that was read has been dealt with */
    MID_LINE = 0x1000 /* the indentation of a token that does not start its line */
};

/* How many brackets are open. */
static int depth(const struct scd_parser *p) {
    return (int)p->open.count - 1;
}

static struct scd_bracket *innermost(const struct scd_parser *p) {
    return &p->open.items[p->open.count - 1];
}

/* Moves on by one token, which becomes `taken`. */
static inline void take(struct scd_parser *p) {
    span_copy(&p->taken, &p->next.span);
    p->next.kind = scd_scanner_lex(p->scanner);
    span_copy(&p->next.span, &p->scan.token);
}

/* The same for a token that the grammar is to get. */
static inline void give(struct scd_parser *p) {
    p->given.kind = p->next.kind;
    span_copy(&p->given.span, &p->next.span);
    take(p);
}

/* Replaces the next token with its first part. The rest is scanned again. */
static int shorten_next(struct scd_parser *p, struct span part, int kind) {
    p->next = (struct scd_token){part, kind};
    p->scan = scan_of(&p->c->heap, span_join(span_after(part), p->scan.unread));
    scd_scanner_restart(NULL, p->scanner);
    return AGAIN;
}

static uint32_t indentation(struct span token) {
    const char *text = token.source->text;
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
static bool has_brackets_after_name(struct span opening) {
    const struct source *source = opening.source;
    uint32_t name = source_skip_blanks(source, opening.end);
    uint32_t end = name + (uint32_t)strcspn(source->text + name, " \t\r\n()#");
    return source->text[source_skip_blanks(source, end)] == '(';
}

static const struct scd_keyword *keyword_in(struct scd_token token, unsigned place) {
    if ((token.kind != TOKEN_OPEN && token.kind != TOKEN_PLAIN_CLAUSE) || place == 0) {
        return NULL;
    }
    if (token.kind == TOKEN_PLAIN_CLAUSE) {
        token.span = scd_plain_opening(token.span);
    }
    const struct scd_keyword *keyword = scd_find_keyword(scd_head(token.span), place);
    bool is_statement =
        keyword != NULL && keyword->token == TOKEN_MATERIAL && has_brackets_after_name(token.span);
    return is_statement ? NULL : keyword;
}

/* Whether a token starts a line with a statement, no further in than the one being read. */
static bool ends_passage(const struct scd_parser *p, struct scd_token token) {
    if (token.kind != TOKEN_OPEN) {
        return token.kind == TOKEN_END;
    }
    uint32_t indent = indentation(token.span);
    return indent < MID_LINE && (depth(p) == 0 || indent <= indentation(p->open.items[1].span)) &&
           keyword_in(token, SCD_FILE) != NULL && keyword_in(token, SCD_SHAPE) == NULL;
}

/* How many more '(' than ')' the passage has. It is counted once, and each repair then adjusts
 * `unclosed`, so that no number of mistakes makes this quadratic. */
static int64_t count_unclosed(struct scd_parser *p) {
    if (p->next.span.start < p->passage_end) {
        return p->unclosed;
    }
    struct scan scan = scan_of(&p->c->heap, span_join(p->next.span, p->scan.unread));
    void *scanner = NULL;
    scd_scanner_lex_init_extra(&scan, &scanner);
    struct scd_token token = {0};
    p->unclosed = depth(p);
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
    diagnose(p->c, DIAG_UNCLOSED, span_after(p->taken), "missing '%c'", missing);
    diagnose_note(p->c, opening, "to close this '%s'", QUOTE(opening));
}

static int supply_closers(struct scd_parser *p, int count) {
    report_unclosed(p, ')', innermost(p)->span);
    for (int level = depth(p) - 1; level > depth(p) - count; level--) {
        diagnose_note(p->c, p->open.items[level].span, "and another to close this '%s'",
                      QUOTE(p->open.items[level].span));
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
    give(p);
    HEAP_PUSH(&p->c->heap, &p->open, (struct scd_bracket){.keyword = keyword});
    span_copy(&innermost(p)->span, &p->given.span);
    return keyword->token;
}

static int skip_bracket(struct scd_parser *p) {
    struct scd_bracket *bracket = innermost(p);
    unsigned place = scd_place_in(bracket);
    bool is_extra = span_size(p->next.span) == 1 && count_unclosed(p) == 1;
    struct span opening = p->next.span;
    take(p);
    if (is_extra && keyword_in(p->next, place) != NULL) {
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
    p->given.span = span_join(opening, p->taken);
    return place == 0 ? TOKEN_SCD_error : TOKEN_SKIPPED;
}

static int read_opening(struct scd_parser *p) {
    for (int level = depth(p); level >= 0; level--) {
        const struct scd_keyword *keyword =
            keyword_in(p->next, scd_place_in(&p->open.items[level]));
        if (keyword != NULL && level == depth(p)) {
            return enter(p, keyword);
        }
        if (keyword != NULL && count_unclosed(p) >= depth(p) - level) {
            return supply_closers(p, depth(p) - level);
        }
    }
    return skip_bracket(p);
}

/* Whether the next ')' starts a line under an outer bracket, and not under the one it closes. */
static bool lines_up_further_out(const struct scd_parser *p) {
    uint32_t indent = indentation(p->next.span);
    return depth(p) > 1 && indent < MID_LINE && indent < indentation(innermost(p)->span) &&
           indent == indentation(p->open.items[depth(p) - 1].span);
}

static int drop_closers(struct scd_parser *p) {
    if (!p->open.items[0].broken) {
        diagnose(p->c, DIAG_UNOPENED, p->next.span, "this ')' closes nothing");
    }
    for (; p->next.kind == TOKEN_CLOSE; take(p)) {
        p->unclosed++;
    }
    return AGAIN;
}

static int read_closer(struct scd_parser *p) {
    if (depth(p) == 0) {
        return drop_closers(p);
    }
    if (lines_up_further_out(p) && count_unclosed(p) > 0) {
        return supply_closers(p, 1);
    }
    const struct scd_bracket *closed = innermost(p);
    p->open.count--;
    give(p);
    if (closed->keyword->holds == 0 || keyword_in(p->next, scd_place_in(innermost(p))) != NULL ||
        keyword_in(p->next, closed->keyword->holds) == NULL || count_unclosed(p) >= 0) {
        return TOKEN_CLOSE;
    }
    diagnose(p->c, DIAG_UNOPENED, p->given.span, "this ')' is one too many");
    diagnose_note(p->c, closed->span, "it ends this '%s' early", QUOTE(closed->span));
    p->open.count++;
    p->unclosed++;
    return AGAIN;
}

/* A keyword where a bracket is due has lost its '(', if the passage has a ')' to spare. */
static int read_word(struct scd_parser *p) {
    struct scd_bracket *bracket = innermost(p);
    bool bracket_is_due = depth(p) == 0 || bracket->words >= bracket->keyword->words;
    if (p->next.kind == TOKEN_WORD && bracket_is_due) {
        const struct scd_keyword *keyword = scd_find_keyword(p->next.span, scd_place_in(bracket));
        if (keyword != NULL && count_unclosed(p) < 0) {
            diagnose(p->c, DIAG_UNOPENED, p->next.span, "missing '(' before '%s'",
                     QUOTE(p->next.span));
            p->unclosed++;
            return enter(p, keyword);
        }
    }
    bracket->words++;
    give(p);
    return p->given.kind;
}

/* The expression is taken to end before the first ')' that it does not need. If the passage has a
 * ')' to spare, that one was typed for the brace. If it lacks one, both were left out together. */
static int skip_unclosed_expression(struct scd_parser *p) {
    struct span brace = p->next.span;
    take(p);
    bool at_closer = skip_to_closer(p);
    int64_t unclosed = depth(p) == 0 ? 0 : at_closer ? count_unclosed(p) : depth(p);
    report_unclosed(p, '}', brace);
    if (p->distant_brace.start > brace.start) {
        diagnose_note(p->c, p->distant_brace, "this '}' comes too late to close it");
    }
    if (unclosed < 0) {
        take(p);
        p->unclosed++;
    } else if (unclosed > 0) {
        diagnose_note(p->c, innermost(p)->span, "and a ')' to close this '%s'",
                      QUOTE(innermost(p)->span));
        p->closing = at_closer ? 1 : depth(p);
        p->unclosed -= p->closing;
    }
    innermost(p)->broken = true;
    return TOKEN_SCD_error;
}

struct parentheses {
    int64_t opened;    /* how many more '(' than ')' */
    bool closes_outer; /* a ')' has no '(' before it */
    bool holds_clause; /* after such a ')', a '(' has a keyword */
};

/* A keyword and then a value, which tells `(T 1 2)` from `(t + 1)`. */
static bool starts_clause(const struct source *source, uint32_t opening) {
    const char *text = source->text + opening + 1;
    uint32_t size = (uint32_t)strcspn(text, " \t\r\n()}");
    const char *value = text + size + (text[size] == ' ');
    return scd_find_keyword((struct span){source, opening + 1, opening + 1 + size}, SCD_ANYWHERE) !=
               NULL &&
           isalnum((unsigned char)value[*value == '-']);
}

static struct parentheses survey_expression(struct span braces) {
    struct parentheses found = {0};
    for (uint32_t at = braces.start; at < braces.end; at++) {
        at = source_skip_blanks(braces.source, at);
        const char *text = braces.source->text + at;
        found.opened += (*text == '(') - (*text == ')');
        found.closes_outer |= found.opened < 0;
        found.holds_clause |=
            found.closes_outer && *text == '(' && starts_clause(braces.source, at);
    }
    return found;
}

/* Braces that have swallowed the brackets round them are a '{' whose own '}' is missing, and a
 * later '}'. Their inside is then scanned again. */
static int read_expression(struct scd_parser *p) {
    struct span braces = p->next.span;
    if (memchr(span_text(braces), ')', span_size(braces)) == NULL) {
        return read_word(p);
    }
    struct parentheses found = survey_expression(braces);
    if (!found.closes_outer || (count_unclosed(p) <= 0 && !found.holds_clause)) {
        return read_word(p);
    }
    p->unclosed += found.opened;
    p->distant_brace = (struct span){braces.source, braces.end - 1, braces.end};
    return shorten_next(p, span_prefix(braces, 1), TOKEN_LONE_OPENING_BRACE);
}

/* One that is out of its place is taken apart, and goes the way of any other bracket. */
static int read_plain_clause(struct scd_parser *p) {
    p->plain_keyword = keyword_in(p->next, scd_place_in(innermost(p)));
    if (p->plain_keyword == NULL) {
        return shorten_next(p, scd_plain_opening(p->next.span), TOKEN_OPEN);
    }
    give(p);
    return TOKEN_PLAIN_CLAUSE;
}

/* That later '}' has been reported, and the word before it was meant to be in braces. */
static bool is_at_distant_brace(const struct scd_parser *p) {
    return p->distant_brace.end > 0 &&
           (p->next.span.end == p->distant_brace.end ||
            (p->next.kind == TOKEN_WORD && p->next.span.end == p->distant_brace.start));
}

static int skip_distant_brace(struct scd_parser *p) {
    bool is_word = p->next.kind == TOKEN_WORD;
    take(p);
    return is_word || scd_place_in(innermost(p)) == 0 ? TOKEN_SCD_error : AGAIN;
}

static int read_token(struct scd_parser *p) {
    p->within = p->open.count - 1;
    if (p->closing > 0) {
        p->closing--;
        p->open.count--;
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
        return skip_unclosed_expression(p);
    case TOKEN_PLAIN_CLAUSE:
        return read_plain_clause(p);
    case TOKEN_EXPRESSION:
        return read_expression(p);
    case TOKEN_FOREIGN_COMMENT:
        diagnose(p->c, DIAG_SYNTAX, p->next.span, "a comment starts with '#', not '//'");
        take(p);
        return AGAIN;
    default:
        return is_at_distant_brace(p) ? skip_distant_brace(p) : read_word(p);
    }
}

int scd_lex(const struct scd_keyword **keyword, struct span *span, struct scd_parser *p) {
    int kind = AGAIN;
    while (kind == AGAIN) {
        kind = read_token(p);
    }
    p->open.items[0].broken &= depth(p) == 0;
    *keyword = kind == TOKEN_PLAIN_CLAUSE ? p->plain_keyword : innermost(p)->keyword;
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
    HEAP_PUSH(&c->heap, &p.open, (struct scd_bracket){0});
    take(&p);
    scd_parse(&p);
    HEAP_DISCARD(&p.open);
    expression_end(&p.expressions);
    scd_scanner_lex_destroy(p.scanner);
}
