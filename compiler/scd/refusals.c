/* What to say of a token that cannot stand where it does. */
#include "compiler/scd/additions.h"
#include "compiler/scd/tokens.h"
#include "compiler/syntax/words.h"

#include <ctype.h>
#include <string.h>

static struct scd_bracket *within(const struct scd_parser *p) {
    return &p->open.items[p->within];
}

void scd_refuse_value(struct compilation *c, struct span word) {
    const char *text = span_text(word);
    size_t size = span_size(word);
    bool explained = word_refuse_number(c, word);
    bool has_operator = strcspn(text + 1, "+-*/%^<>=!&|") + 1 < size || *text == '!';
    bool is_product =
        isdigit((unsigned char)text[*text == '-']) && isalpha((unsigned char)text[size - 1]);
    if (word_is_fraction(word)) {
        diagnose_hint(c, "or put it in braces, as an expression: {%s}", QUOTE(word));
        diagnose_fix(c, word, "{%.*s}", SPAN_ARGUMENTS(word));
    } else if (!explained &&
               (text[size] == '(' || (size == 1 && strchr("+-*/%^<>", *text) != NULL))) {
        diagnose_hint(c, "an expression goes in braces, as in {2 * sin(t)}");
    } else if (span_spells(word, "=")) {
        diagnose_hint(c, "a name and its value stand side by side, with no '='");
    } else if (!explained && (has_operator || is_product)) {
        diagnose_hint(c, "an expression goes in braces, as in {%s}", QUOTE(word));
        diagnose_fix(c, word, "{%.*s}", SPAN_ARGUMENTS(word));
    }
}

/* With a third name straight after it, an instance's second may be only part of one. */
static void excuse_child(struct scd_parser *p) {
    struct syntax instance = syntax_innermost(p->builder, p->given.span.start);
    struct syntax child = syntax_find(&instance, SYNTAX_REFERENCE);
    if (child.kind == SYNTAX_REFERENCE && syntax_is_last(&child)) {
        syntax_excuse(p->builder, child.span);
    }
}

static void refuse_unexpected(struct scd_parser *p, enum scd_wanted wanted) {
    static const char *const phrases[] = {[WANTED_NAME] = "a name",
                                          [WANTED_FILE] = "a file name in double quotes",
                                          [WANTED_WORDS] = "words in double quotes",
                                          [WANTED_NUMBER] = "a number"};
    struct compilation *c = p->c;
    struct span span = p->given.span;
    const struct scd_keyword *keyword = within(p)->keyword;
    if (wanted == WANTED_FILE && (keyword->kind == SYNTAX_TITLE || keyword->kind == SYNTAX_TEXT)) {
        wanted = WANTED_WORDS;
    }
    const char *phrase = wanted != WANTED_BRACKET ? phrases[wanted]
                         : keyword == NULL        ? "'(' and a statement"
                         : within(p)->place == 0  ? "')'"
                                                  : "'(' or ')'";
    diagnose(c, DIAG_SYNTAX, span, "expected %s, found '%s'", phrase,
             p->given.kind == TOKEN_CLOSE ? ")" : QUOTE(span));
    word_explain(c, span);
    p->builder->tree->losses.values |= within(p)->place == SCD_PARAMETERS;
    syntax_excuse(p->builder, span); /* it may be the name that was meant, or the rest of it */
    if ((within(p)->place & SCD_INSTANCE) != 0 && wanted == WANTED_BRACKET) {
        excuse_child(p);
    }
    if (wanted == WANTED_BRACKET && scd_find_keyword(span, within(p)->place & SCD_ANYWHERE)) {
        diagnose_hint(c, "'%s' and what follows it go in parentheses", QUOTE(span));
        p->builder->tree->losses.root |= keyword == NULL;
        p->builder->tree->losses.definitions += keyword == NULL;
    } else if (keyword != NULL && keyword->form != NULL) {
        diagnose_hint(c, "the form is %s", keyword->form);
    }
}

void scd_refuse_token(struct scd_parser *p, enum scd_wanted wanted) {
    struct compilation *c = p->c;
    struct span span = p->given.span;
    bool was_broken = within(p)->broken;
    within(p)->broken = true;
    if (p->given.kind == TOKEN_LONE_CLOSING_BRACE && was_broken && within(p)->place == 0) {
        return; /* its '{' is missing, and the words before it have been reported */
    }
    if (p->given.kind == TOKEN_LONE_QUOTE) {
        diagnose(c, DIAG_UNCLOSED, span_after(span), "missing '\"'");
        diagnose_note(c, span_prefix(span, 1), "to close this one");
    } else if (p->given.kind == TOKEN_LONE_CLOSING_BRACE) {
        diagnose(c, DIAG_UNOPENED, span, "this '}' closes nothing");
    } else {
        refuse_unexpected(p, wanted);
    }
}

/* Other names for keywords, which no count of letters would find. */
static const char *keyword_for(struct span word, unsigned place) {
    enum {
        DEFINITIONS = SCD_FILE | SCD_INSTANCE_HEAD
    };
    static const struct {
        const char *word;
        unsigned place;
        const char *keyword;
    } synonyms[] = {{"group", SCD_FILE, "G"},           {"instance", SCD_GROUP, "I"},
                    {"translate", SCD_INSTANCE, "T"},   {"scale", SCD_INSTANCE, "S"},
                    {"rotate", SCD_INSTANCE, "R"},      {"near", SCD_CAMERA, "n"},
                    {"far", SCD_CAMERA, "f"},           {"define", SCD_FILE | SCD_GROUP, "Let"},
                    {"repeat", SCD_GROUP, "For"},       {"loop", SCD_GROUP, "For"},
                    {"alpha", SCD_INSTANCE, "opacity"}, {"rectangle", DEFINITIONS, "Rect"},
                    {"square", DEFINITIONS, "Rect"},    {"ellipse", DEFINITIONS, "Circle"},
                    {"ring", DEFINITIONS, "Circle"},    {"polyline", DEFINITIONS, "Line"},
                    {"cube", DEFINITIONS, "Box"},       {"cone", DEFINITIONS, "Cylinder"},
                    {"surface", DEFINITIONS, "Patch"},  {"point", SCD_POINTS | SCD_PATCH, "p"}};
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if ((synonyms[i].place & place) != 0 && span_spells(word, synonyms[i].word)) {
            return synonyms[i].keyword;
        }
    }
    return NULL;
}

static void offer_parameter(const struct scd_parser *p, struct span head, unsigned place) {
    if ((place & SCD_INSTANCE) != 0 && p->may_have_parameters && within(p)->words > 0) {
        diagnose_hint(p->c, "a parameter is set as in (with (%s value))", QUOTE(head));
    }
}

static void refuse_unknown(const struct scd_parser *p, struct span head, unsigned place) {
    struct compilation *c = p->c;
    if (place == SCD_FILE) {
        diagnose_leniently(c, DIAG_UNKNOWN_STATEMENT, head, "unknown statement '%s'", QUOTE(head));
    } else {
        diagnose_leniently(c, DIAG_UNKNOWN_KEY, head, "unknown key '%s' %s", QUOTE(head),
                           scd_place_phrase(place));
    }
    struct suggestion suggestion = word_suggestion(head);
    suggestion.best = keyword_for(head, place);
    if (suggestion.best == NULL) {
        scd_offer_keywords(&suggestion, place);
    }
    if (!diagnose_suggestion(c, &suggestion) && diagnose_was_kept(c)) {
        bool needs_child = (place & SCD_INSTANCE_HEAD) != 0 && within(p)->words == 0;
        place = needs_child ? SCD_INSTANCE_HEAD : place & ~(unsigned)SCD_INSTANCE_HEAD;
        diagnose_hint(c, "expected %s%s", needs_child ? "a name, or " : "",
                      scd_list_keywords(&c->heap, place));
        offer_parameter(p, head, place);
    }
}

static void refuse_misplaced(const struct scd_parser *p, struct span head,
                             const struct scd_keyword *keyword, unsigned place) {
    bool is_let = keyword->kind == SYNTAX_LET;
    diagnose_leniently(p->c, DIAG_MISPLACED, head, "'%s' cannot stand %s; it belongs %s%s",
                       QUOTE(head), scd_place_phrase(place), scd_place_phrase(keyword->places),
                       is_let ? " or in a group" : "");
    if ((place & SCD_INSTANCE_HEAD) != 0 && scd_find_keyword(head, SCD_INSTANCE_HEAD) != NULL) {
        diagnose_hint(p->c, "as an instance's child it takes no name of its own");
    } else if (keyword->holds == 0) {
        offer_parameter(p, head, place);
    }
    if (is_let) {
        syntax_excuse(p->builder, p->next.span);
    }
}

/* What a skipped statement may have defined, or rendered, is not reported as missing too. */
static void excuse_statement(struct scd_parser *p, struct span head) {
    p->builder->tree->losses.root = true;
    syntax_excuse(p->builder, head);
    syntax_excuse(p->builder, p->next.span);
}

/* A skipped item may have been a Let or params, and so have defined the name that comes next. */
static void excuse_values(struct scd_parser *p) {
    struct span next = p->next.span;
    if (p->next.kind == TOKEN_OPEN) {
        p->builder->tree->losses.values = true;
    } else {
        syntax_excuse(p->builder, next);
    }
}

void scd_refuse_keyword(struct scd_parser *p, struct span opening, unsigned place) {
    struct compilation *c = p->c;
    struct span head = scd_head(opening);
    if (place == 0) {
        diagnose(c, DIAG_SYNTAX, opening, "%s takes no brackets, found '%s'",
                 within(p)->keyword->word, QUOTE(opening));
        if (within(p)->keyword->kind == SYNTAX_LET) {
            diagnose_hint(c, "the form is %s", within(p)->keyword->form);
        }
        return;
    }
    if (span_size(head) == 0) {
        diagnose(c, DIAG_SYNTAX, opening, "expected %s after '('",
                 scd_list_keywords(&c->heap, place & ~(unsigned)SCD_INSTANCE_HEAD));
        p->builder->tree->losses.root |= place == SCD_FILE;
        p->builder->tree->losses.definitions += place == SCD_FILE;
        return;
    }
    /* Letter case is the only clue to which of "Material" and "material" was meant. */
    unsigned places = *span_text(head) == 'm' ? SCD_ANYWHERE ^ SCD_FILE : SCD_ANYWHERE;
    const struct scd_keyword *keyword = scd_find_keyword(head, places & ~place);
    if (keyword != NULL && keyword->is_addition && c->options->lenient) {
        keyword = NULL; /* a course file means something else by it */
    }
    if ((place & SCD_GENERATED_SHAPES) != 0 && depth(p) == 1 &&
        additions_are_on_trial(c, opening)) {
        diagnose(c, DIAG_UNKNOWN_KEY, head, "unknown key '%s' %s", QUOTE(head),
                 scd_place_phrase(place));
    } else if (keyword != NULL) {
        refuse_misplaced(p, head, keyword, place);
    } else {
        refuse_unknown(p, head, place);
    }
    if (!c->options->lenient && (keyword != NULL ? keyword->places : place) == SCD_FILE) {
        excuse_statement(p, head);
    } else if (!c->options->lenient && (place & SCD_GROUP) != 0) {
        excuse_values(p);
    }
    if ((place & SCD_INSTANCE_HEAD) != 0 && !c->options->lenient) {
        syntax_excuse(p->builder, p->given.span); /* it may be the id of a misspelt definition */
    }
}
