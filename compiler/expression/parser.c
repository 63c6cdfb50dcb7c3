/* Feeds the expression grammar, and says what it cannot take. */
#include "compiler/expression/parser.h"

#include "compiler/expression/grammar.h"
#include "format/limits.h"

DECLARE_SCANNER(expression);

/* ---- Tokens ---- */

static void refuse_second_number(struct expression_parser *p) {
    struct compilation *c = p->c;
    struct span both = span_join(p->previous.span, p->token.span);
    p->failed = true;
    if (p->previous.span.end == p->token.span.start) {
        diagnose(c, DIAG_BAD_NUMBER, both, "'%s' is not a number", QUOTE(both));
    } else {
        diagnose(c, DIAG_SYNTAX, both,
                 "two numbers stand side by side; put an operator between "
                 "them, or each in its own braces");
    }
}

static void abandon(struct expression_parser *p) {
    p->failed = p->abandoned = true;
}

/* The closing character is the end, which like any end is an empty token. */
static int scan_token(struct expression_parser *p) {
    int kind = expression_scanner_lex(p->scanner);
    if (kind != TOKEN_END && p->scan.token.end == p->end) {
        p->scan.token.end--;
        return TOKEN_END;
    }
    return kind == '}' ? TOKEN_STRAY : kind;
}

int expression_lex(const uint32_t *unused, struct span *span, struct expression_parser *p) {
    (void)unused;
    p->previous = p->token;
    if (p->previous.kind == ')' && p->open.count > 0) {
        p->open.count--;
    }
    p->token.kind = p->abandoned ? TOKEN_END : scan_token(p);
    span_copy(&p->token.span, &p->scan.token);
    span_copy(span, &p->scan.token);
    if (p->token.kind != TOKEN_END && ++p->length > LIMIT_EXPRESSION_LENGTH) {
        diagnose(p->c, DIAG_LIMIT, p->braces,
                 "this expression is longer than the limit of %d "
                 "numbers, names, brackets and operators",
                 LIMIT_EXPRESSION_LENGTH);
        abandon(p);
        return TOKEN_END;
    }
    if (p->token.kind == '(') {
        HEAP_PUSH(&p->c->heap, &p->open, span->start);
    } else if (p->token.kind == TOKEN_NUMBER && p->previous.kind == TOKEN_NUMBER) {
        refuse_second_number(p);
    }
    return p->token.kind;
}

bool expression_nest(struct expression_parser *p) {
    if (++p->nesting <= LIMIT_EXPRESSION_NESTING) {
        return true;
    }
    diagnose(p->c, DIAG_LIMIT, p->token.span,
             "this expression nests deeper than the limit of %d brackets and signs",
             LIMIT_EXPRESSION_NESTING);
    abandon(p);
    return false;
}

static bool ends_operand(int kind) {
    return kind == TOKEN_NUMBER || kind == TOKEN_NAME || kind == TOKEN_T || kind == ')';
}

static void refuse_end(struct expression_parser *p) {
    struct compilation *c = p->c;
    if (p->length == 0) {
        diagnose(c, DIAG_SYNTAX, p->braces, "this expression is empty");
    } else if (ends_operand(p->previous.kind) && p->open.count > 0) {
        uint32_t opening = p->open.items[p->open.count - 1];
        diagnose(c, DIAG_UNCLOSED, span_after(p->previous.span), "missing ')'");
        diagnose_note(c, (struct span){p->braces.source, opening, opening + 1},
                      "to close this '('");
    } else {
        diagnose(c, DIAG_SYNTAX, p->previous.span, "expected a value after '%s'",
                 QUOTE(p->previous.span));
    }
}

void expression_refuse_token(struct expression_parser *p) {
    struct compilation *c = p->c;
    struct span span = p->token.span;
    p->failed = true;
    if (p->abandoned) {
        return;
    }
    if (p->token.kind == TOKEN_END) {
        refuse_end(p);
    } else if (p->token.kind == ')' && p->open.count == 0) {
        diagnose(c, DIAG_UNOPENED, span, "this ')' closes nothing");
    } else if (p->token.kind == ',' && ends_operand(p->previous.kind)) {
        diagnose(
            c, DIAG_SYNTAX, span,
            "a comma only parts a function's arguments; write a decimal with a point, as in 1.5");
    } else if (p->token.kind != TOKEN_STRAY) {
        diagnose(c, DIAG_SYNTAX, span, "expected a value, found '%s'", QUOTE(span));
    } else if (span_spells(span, "**")) {
        diagnose(c, DIAG_SYNTAX, span, "a power is written with '^', not '**'");
        diagnose_fix(c, span, "^");
    } else if (span_spells(span, "=") || span_spells(span, "&") || span_spells(span, "|")) {
        diagnose(c, DIAG_SYNTAX, span, "this operator is written '%s%s'", QUOTE(span), QUOTE(span));
    } else {
        diagnose(c, DIAG_SYNTAX, span, "'%s' cannot stand in an expression", QUOTE(span));
    }
}

/* ---- Whole expressions ---- */

void expression_begin(struct expression_parser *p, struct compilation *c) {
    *p = (struct expression_parser){.c = c, .scan.heap = &c->heap};
    expression_scanner_lex_init_extra(&p->scan, &p->scanner);
}

void expression_end(struct expression_parser *p) {
    expression_scanner_lex_destroy(p->scanner);
    heap_free(p->cache);
    HEAP_DISCARD(&p->open);
    HEAP_DISCARD(&p->terms);
}

/* As expression_read, from the text that the scanner is to have. */
static bool parse(struct expression_parser *p, struct span text, struct syntax_builder *builder) {
    p->scan = scan_of(&p->c->heap, text);
    p->token.kind = TOKEN_END;
    p->open.count = p->terms.count = p->length = p->nesting = 0;
    p->failed = p->abandoned = false;
    expression_scanner_restart(NULL, p->scanner);
    bool whole = expression_parse(p) == 0 && !p->abandoned;
    syntax_open(builder, whole && !p->failed ? SYNTAX_BRACES : SYNTAX_ERROR, p->braces.start);
    if (whole) {
        term_add_to_tree(p->terms.items, p->root, 0, builder);
    }
    syntax_close(builder, p->braces.end);
    return whole && !p->failed;
}

bool expression_read(struct expression_parser *p, struct span braces, uint32_t end,
                     struct syntax_builder *builder) {
    struct pattern pattern;
    bool is_known = false;
    struct cached_parse *cached =
        cache_find(p, (struct span){braces.source, braces.start, end}, &pattern, &is_known);
    if (is_known) {
        syntax_open(builder, SYNTAX_BRACES, braces.start);
        term_add_to_tree(cached->terms, cached->root, braces.start - cached->start, builder);
        syntax_close(builder, braces.end);
        return true;
    }
    /* With a byte to look at after the '}', flex need not ask for more. */
    uint32_t past = end + (end < braces.source->size);
    p->end = end;
    p->braces = braces;
    bool is_sound = parse(p, (struct span){braces.source, braces.start + 1, past}, builder);
    if (is_sound && p->token.span.end < end) { /* else the next byte had a say */
        cache_store(p, cached, &pattern);
    }
    return is_sound;
}
