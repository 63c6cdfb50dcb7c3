/* Explains a value's name that nothing defines, by the likeliest slip. */
#include "compiler/resolve/builtins.h"
#include "compiler/resolve/resolver.h"
#include "compiler/syntax/words.h"

#include <string.h>

enum {
    LONGEST_PRODUCT = 32 /* in bytes, of two names that are run together */
};

/* ---- A name that is declared elsewhere in the file ---- */

static bool declares_values(enum syntax_kind kind) {
    return kind == SYNTAX_LET || kind == SYNTAX_SIGNATURE || kind == SYNTAX_FOR ||
           kind == SYNTAX_PARAMETER;
}

/* Searches the text, since later lists have no scopes yet. Zero if there is none. */
/* NOLINTNEXTLINE(misc-no-recursion): LIMIT_LIST_NESTING bounds the depth */
static struct span find_declaration(struct resolver *r, const struct syntax *list,
                                    struct span name) {
    struct span found = {0};
    for (struct syntax part = syntax_children(list);
         found.source == NULL && syntax_next(&part) && r->all->effort++ < SUGGESTION_EFFORT;) {
        if (part.kind == SYNTAX_NAME && declares_values(list->kind) &&
            span_size(part.span) == span_size(name) &&
            memcmp(span_text(part.span), span_text(name), span_size(name)) == 0) {
            found = part.span;
        } else if (!syntax_is_value(part.kind) && syntax_has_children(&part)) {
            found = find_declaration(r, &part, name);
        }
    }
    return found;
}

static struct syntax statement_holding(struct resolver *r, struct span span) {
    struct syntax file = syntax_root(&r->module->tree);
    struct syntax statement = syntax_children(&file);
    while (syntax_next(&statement) && statement.span.end < span.end) {
        r->all->effort++;
    }
    return statement;
}

static bool explain_scope(struct resolver *r, struct span name) {
    if (r->all->effort >= SUGGESTION_EFFORT) {
        return false;
    }
    struct syntax file = syntax_root(&r->module->tree);
    struct syntax user = statement_holding(r, name);
    struct span near =
        user.kind == SYNTAX_GROUP ? find_declaration(r, &user, name) : (struct span){0};
    struct span found = near.source != NULL ? near : find_declaration(r, &file, name);
    if (found.source == NULL) {
        return false;
    }
    diagnose_note(r->c, found, "this '%s' is not seen from there", QUOTE(name));
    if (near.source == NULL && user.kind == SYNTAX_GROUP &&
        statement_holding(r, found).kind == SYNTAX_GROUP) {
        diagnose_hint(r->c,
                      "a group does not see the names of whoever places it; give it "
                      "(params (%s 0)), and place it (with (%s ...))",
                      QUOTE(name), QUOTE(name));
    }
    return true;
}

/* ---- Two names with no sign between them ---- */

static bool is_known(struct resolver *r, struct span name, bool as_function) {
    if (span_spells(name, "t")) {
        return !as_function;
    }
    uint32_t binding = symbols_look_up(r, name, NAMES_OF_VALUES).meaning;
    if (binding == FMT_NONE && builtin_find(name) != FMT_NONE) {
        binding = BINDING_BUILTIN | builtin_find(name);
    }
    return binding != FMT_NONE && program_is_function(r->program, binding) == as_function;
}

static bool explain_product(struct resolver *r, struct span name, bool called) {
    for (uint32_t size = 1; size < span_size(name) && span_size(name) <= LONGEST_PRODUCT; size++) {
        struct span left = span_prefix(name, size);
        struct span right = {name.source, left.end, name.end};
        if (is_known(r, left, false) && is_known(r, right, called)) {
            diagnose_hint(r->c, "to multiply, write %s*%s", QUOTE(left), QUOTE(right));
            diagnose_fix(r->c, name, "%s*%s", QUOTE(left), QUOTE(right));
            return true;
        }
    }
    return false;
}

/* Other languages spell these as words. */
static bool explain_operator(struct compilation *c, struct span name) {
    static const char *const spellings[][2] = {{"and", "&&"}, {"or", "||"}, {"not", "!"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (span_spells(name, spellings[i][0])) {
            diagnose_hint(c, "this operator is written '%s'", spellings[i][1]);
            diagnose_fix(c, name, "%s", spellings[i][1]);
            return true;
        }
    }
    return false;
}

void explain_unknown_value(struct resolver *r, struct span name, const struct lookup *lookup,
                           bool called) {
    struct suggestion suggestion = word_suggestion(lookup->name);
    if (lookup->file == r) {
        if (explain_scope(r, name) || symbols_suggest_qualified(r, name, NAMES_OF_VALUES) ||
            explain_operator(r->c, name) || explain_product(r, name, called)) {
            return;
        }
        builtin_offer(&suggestion, called);
        suggestion.distance += suggestion.best != NULL; /* the scene's own name wins a tie */
    }
    if (!symbols_suggest(r, lookup, name, NAMES_OF_VALUES, &suggestion) &&
        !diagnose_suggestion(r->c, &suggestion) && !called) {
        diagnose_hint(r->c,
                      "a value is a Let, a parameter, a loop's counter, the frame number t, or "
                      "one of the constants dgr, pi and tau");
    }
}
