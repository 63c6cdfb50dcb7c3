/* Offers the keywords that may stand at the cursor, but for those that are already given. */
#include "compiler/cs4451/grammar.h"
#include "compiler/lsp/completion.h"
#include "compiler/lsp/glossary.h"

/* A word and what follows it, as "T ${1:x} ${2:y}". */
static const char *snippet_of(struct heap *heap, const char *word, const char *form) {
    form_parameters parameters = form_find_parameters(heap, form);
    const char *snippet = word;
    for (size_t i = 0; i < parameters.count; i++) {
        struct byte_range at = parameters.items[i];
        int quotes = form[at.start] == '"';
        snippet = heap_format(heap, "%s %.*s${%zu:%.*s}%.*s", snippet, quotes, "\"", i + 1,
                              (int)(at.end - at.start) - 2 * quotes, form + at.start + quotes,
                              quotes, "\"");
    }
    return snippet;
}

struct item bracket_item(const struct completion *c, struct item item, const char *inside) {
    if (!c->cursor.follows_opening) {
        item.text = heap_format(c->heap, "(%s", item.label);
        item.snippet = heap_format(c->heap, "(%s)", inside);
    } else if (ends_line(next_byte(c)) || next_byte(c) == ')') {
        item.snippet = heap_format(c->heap, "%s%s", inside, next_byte(c) == ')' ? "" : ")");
    }
    return item;
}

/* Whether a list has a child of some kind, other than the one that is being typed. */
static bool has_other(const struct completion *c, const struct syntax *list,
                      enum syntax_kind kind) {
    bool found = false;
    for (struct syntax child = syntax_children(list);
         list->kind != SYNTAX_NONE && syntax_next(&child);) {
        found |= child.kind == kind &&
                 (c->cursor.offset <= child.span.start || c->cursor.word.start >= child.span.end);
    }
    return found;
}

static bool may_repeat(enum syntax_kind kind) {
    return kind >= SYNTAX_USE_MATERIAL
               ? syntax_is_transform(kind) || kind == SYNTAX_POINT
               : kind != SYNTAX_RENDER && kind != SYNTAX_WINDOW && kind != SYNTAX_SCENE &&
                     kind != SYNTAX_LIBRARY && kind != SYNTAX_ELSE && kind != SYNTAX_PARAMETERS;
}

/* An instance's first word may be its id or its child. If it names nothing, a child is due. */
static unsigned place_for_keywords(const struct completion *c) {
    const struct open_bracket *bracket = cursor_bracket(&c->cursor, 0);
    if ((bracket->place & SCD_INSTANCE_HEAD) == 0) {
        return bracket->place;
    }
    return declarations_find_child(c->r->analysis, &c->cursor, bracket).kind == DECLARES_NOTHING
               ? SCD_INSTANCE_HEAD
               : bracket->place;
}

static void offer_scd_keywords(struct completion *c) {
    const struct module *module = c->cursor.module;
    struct syntax list = c->cursor.open.count == 1
                             ? syntax_root(&module->tree)
                             : bracket_at(c->heap, module, cursor_bracket(&c->cursor, 0)->start);
    unsigned place = place_for_keywords(c);
    const struct scd_keyword *keyword = NULL;
    for (size_t i = 0; (keyword = scd_keyword_at(i)) != NULL; i++) {
        if ((keyword->places & place) == 0 ||
            (!may_repeat(keyword->kind) && has_other(c, &list, keyword->kind))) {
            continue;
        }
        struct topic topic = glossary_scd(c->heap, keyword, place);
        bool holds_brackets = (keyword->holds & ~(unsigned)SCD_LET_HEAD) != 0;
        const char *inside =
            heap_format(c->heap, "%s%s", snippet_of(c->heap, keyword->word, topic.forms[0]),
                        holds_brackets ? " $0" : "");
        offer(c, bracket_item(c,
                              (struct item){ITEM_KEYWORD, keyword->word, topic.forms[0],
                                            .summary = topic.summary},
                              inside));
    }
}

static bool may_follow(int previous, int line) {
    bool is_in_window = previous == LINE_WINDOW || previous == LINE_SETTING;
    return line == LINE_TRANSFORMATION ? previous == LINE_GROUP
           : line == LINE_SETTING      ? is_in_window
                                       : previous != LINE_GROUP && !is_in_window;
}

/* The first of two spellings is the right one. */
static void offer_cs4451_keywords(struct completion *c) {
    struct syntax file = syntax_root(&c->cursor.module->tree);
    const struct cs4451_keyword *keyword = NULL;
    for (size_t i = 0; (keyword = cs4451_keyword_at(i)) != NULL; i++) {
        const struct syntax *list =
            keyword->token == LINE_SETTING ? &c->cursor.module->settings : &file;
        if (may_follow(c->cursor.previous_line, keyword->token) &&
            (i == 0 || keyword->kind != cs4451_keyword_at(i - 1)->kind) &&
            (may_repeat(keyword->kind) || !has_other(c, list, keyword->kind))) {
            struct topic topic = glossary_cs4451(c->heap, keyword);
            const char *form = topic.forms[0];
            offer(c, (struct item){ITEM_KEYWORD, keyword->word,
                                   heap_format(c->heap, "%.*s", (int)strcspn(form, "\n"), form),
                                   topic.summary,
                                   .snippet = ends_line(next_byte(c))
                                                  ? snippet_of(c->heap, keyword->word, form)
                                                  : NULL});
        }
    }
}

void offer_keywords(struct completion *c) {
    (c->cursor.module->tree.language == LANGUAGE_SCD ? offer_scd_keywords
                                                     : offer_cs4451_keywords)(c);
}
