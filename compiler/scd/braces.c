/* Recovers from a slip that swallows the brackets after it, so that it is one mistake: a '{' whose
 * '}' is missing, or a colour's '#' that starts a comment. */
#include "compiler/scd/tokens.h"

#include <ctype.h>
#include <string.h>

/* The expression is taken to end before the first ')' that it does not need. If the passage has a
 * ')' to spare, that one was typed for the brace. If it lacks one, both were left out together. */
int scd_skip_unclosed_expression(struct scd_parser *p) {
    struct span brace = p->next.span;
    take(p);
    bool at_closer = scd_skip_to_closer(p);
    int64_t unclosed = depth(p) == 0 ? 0 : at_closer ? scd_count_unclosed(p) : depth(p);
    scd_report_unclosed(p, '}', brace);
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
int scd_read_expression(struct scd_parser *p) {
    struct span braces = p->next.span;
    if (memchr(span_text(braces), ')', span_size(braces)) == NULL) {
        return TOKEN_EXPRESSION;
    }
    struct parentheses found = survey_expression(braces);
    if (!found.closes_outer || (scd_count_unclosed(p) <= 0 && !found.holds_clause)) {
        return TOKEN_EXPRESSION;
    }
    p->unclosed += found.opened;
    p->distant_brace = (struct span){braces.source, braces.end - 1, braces.end};
    return scd_shorten_next(p, span_prefix(braces, 1), TOKEN_LONE_OPENING_BRACE);
}

/* That later '}' has been reported, and the word before it was meant to be in braces. */
bool scd_is_at_distant_brace(const struct scd_parser *p) {
    return p->distant_brace.end > 0 &&
           (p->next.span.end == p->distant_brace.end ||
            (p->next.kind == TOKEN_WORD && p->next.span.end == p->distant_brace.start));
}

int scd_skip_distant_brace(struct scd_parser *p) {
    bool is_word = p->next.kind == TOKEN_WORD;
    take(p);
    return is_word || innermost(p)->place == 0 ? TOKEN_SCD_error : SCD_AGAIN;
}

bool scd_skip_unquoted_color(struct scd_parser *p) {
    struct span color = span_after(p->next.span);
    color.start += (uint32_t)strspn(span_text(color), " \t");
    const char *text = span_text(color);
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[digits + 1] != ')' || scd_count_unclosed(p) <= 0) {
        return false;
    }
    color = span_prefix(color, (uint32_t)digits + 1);
    diagnose(p->c, DIAG_BAD_COLOR, color, "'#' starts a comment; write the colour as \"%s\"",
             QUOTE(color));
    for (size_t i = 1, size = 1 + strcspn(text + 1, "#\n"); i < size; i++) {
        p->unclosed += (text[i] == '(') - (text[i] == ')');
    }
    scd_shorten_next(p, (struct span){color.source, p->next.span.start, color.end + 1}, TOKEN_WORD);
    take(p);
    return true;
}
