#include "compiler/scd/tokens.h"

#include <string.h>

int scd_shorten_next(struct scd_parser *p, struct span part, int kind) {
    p->next = (struct scd_token){part, kind};
    p->scan = scan_of(&p->c->heap, span_join(span_after(part), p->scan.unread));
    scd_scanner_restart(NULL, p->scanner);
    return SCD_AGAIN;
}

uint32_t scd_indentation(struct span token) {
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

/* The word after a keyword, which is empty if a bracket or a string comes first. */
static struct span name_after(struct span opening) {
    uint32_t start = source_skip_blanks(opening.source, opening.end);
    size_t size = strcspn(opening.source->text + start, " \t\r\n()#\"");
    return (struct span){opening.source, start, start + (uint32_t)size};
}

static char after_name(struct span opening) {
    return opening.source->text[source_skip_blanks(opening.source, name_after(opening).end)];
}

/* Wherever they stand, `(Material m (...` and `(Sphere s ...` are statements, where `(material m)`
 * is a clause and `(Sphere (radius 2))` is an instance's child. So is `(G name (...` at the
 * margin, though any name may start a parameter or an argument. */
static bool is_statement(const struct scd_keyword *keyword, struct span opening) {
    if ((keyword->places & SCD_OF_NAMES) != 0) {
        return scd_indentation(opening) == 0 && after_name(opening) == '(' &&
               *span_text(name_after(opening)) != '{' &&
               scd_find_keyword(scd_head(opening), SCD_FILE) != NULL;
    }
    if (keyword->token == TOKEN_MATERIAL) {
        return after_name(opening) == '(';
    }
    if (keyword->places != SCD_INSTANCE_HEAD || span_size(name_after(opening)) == 0) {
        return false;
    }
    /* In `(Text hello)`, it is the quotes that are missing. */
    bool takes_string =
        keyword->token == TOKEN_INLINE_TEXT || keyword->token == TOKEN_INLINE_INCLUDE;
    return !takes_string || after_name(opening) == '"';
}

const struct scd_keyword *scd_keyword_in(const struct scd_token *token, unsigned place) {
    if (token->kind != TOKEN_OPEN || place == 0) {
        return NULL;
    }
    const struct scd_keyword *keyword = scd_find_keyword(scd_head(token->span), place);
    return keyword != NULL && is_statement(keyword, token->span) ? NULL : keyword;
}

/* Whether a token starts a line, no further in than the statement being read, with a statement that
 * can stand only at the top level. */
static bool ends_passage(const struct scd_parser *p, const struct scd_token *token) {
    if (token->kind != TOKEN_OPEN) {
        return token->kind == TOKEN_END;
    }
    uint32_t indent = scd_indentation(token->span);
    return indent < MID_LINE &&
           (depth(p) == 0 || indent <= scd_indentation(p->open.items[1].span)) &&
           scd_keyword_in(token, SCD_FILE) != NULL &&
           scd_keyword_in(token, SCD_INCLUDE | SCD_GROUP | SCD_INSTANCE_HEAD) == NULL;
}

/* The passage is counted once, and each repair then adjusts
 * `unclosed`, so that no number of mistakes makes this quadratic. */
int64_t scd_count_unclosed(struct scd_parser *p) {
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
    } while (!ends_passage(p, &token));
    scd_scanner_lex_destroy(scanner);
    p->passage_end = token.span.start;
    return p->unclosed;
}

bool scd_skip_to_closer(struct scd_parser *p) {
    for (size_t nested = 0; !ends_passage(p, &p->next); take(p)) {
        if (p->next.kind == TOKEN_CLOSE && nested-- == 0) {
            return true;
        }
        nested += p->next.kind == TOKEN_OPEN;
    }
    return false;
}

void scd_report_unclosed(struct scd_parser *p, char missing, struct span opening) {
    diagnose(p->c, DIAG_UNCLOSED, span_after(p->taken), "missing '%c'", missing);
    diagnose_note(p->c, opening, "to close this '%s'", QUOTE(opening));
}
