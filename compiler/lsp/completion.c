#include "compiler/lsp/completion.h"

#include "compiler/lsp/glossary.h"
#include "compiler/resolve/builtins.h"

#include <ctype.h>

enum {
    INSERTS_TEXT = 1,
    INSERTS_SNIPPET = 2
};

/* Whether what is typed could be the start of a search for a label: its letters, in order. The
 * client narrows the list from there. */
static bool could_mean(const struct cursor *cursor, const char *label) {
    for (uint32_t at = cursor->word.start; at < cursor->offset; at++, label++) {
        int typed = tolower((unsigned char)cursor->word.source->text[at]);
        while (*label != '\0' && tolower((unsigned char)*label) != typed) {
            label++;
        }
        if (*label == '\0') {
            return false;
        }
    }
    return true;
}

void offer(struct completion *c, struct item item) {
    const char *key =
        heap_format(c->heap, "%c%s", item.kind == ITEM_KEYWORD ? '(' : ' ', item.label);
    size_t count = json_array_size(c->items);
    if (!could_mean(&c->cursor, item.label) ||
        names_intern(c->heap, &c->offered, key, strlen(key)) < count) {
        return;
    }
    bool is_snippet = c->takes_snippets && item.snippet != NULL;
    const char *text = is_snippet ? item.snippet : item.text != NULL ? item.text : item.label;
    json_t *label = lsp_format("%s", item.label);
    json_array_append_new(
        c->items,
        json_pack("{so sO si so* ss* so si so}", "label", label, "filterText", label, "kind",
                  item.kind, "detail", item.detail == NULL ? NULL : lsp_format("%s", item.detail),
                  "documentation", item.summary, "sortText", json_sprintf("%07zu", count),
                  "insertTextFormat", is_snippet ? INSERTS_SNIPPET : INSERTS_TEXT, "textEdit",
                  position_map_edit(&c->r->map, c->cursor.word.start, c->cursor.offset,
                                    lsp_format("%s", text))));
}

/* ---- Names ---- */

/* A call needs braces round it, which a bare word gains unless it follows a sign or an import. */
static void offer_function(struct completion *c, struct item item) {
    bool is_bare = !c->cursor.is_in_braces;
    if (is_bare && strchr(CURSOR_BLANKS ")}", span_text(c->cursor.word)[-1]) == NULL) {
        return;
    }
    if (next_byte(c) != '(' || is_bare) {
        item.text = is_bare ? heap_format(c->heap, "{%s", item.label) : NULL;
        item.snippet = heap_format(c->heap, is_bare ? "{%s($1)}" : "%s($1)", item.label);
    }
    offer(c, item);
}

static void offer_declaration(struct completion *c, const struct declaration *declared) {
    static const enum item_kind kinds[] = {
        [DECLARES_NODE] = ITEM_CLASS,         [DECLARES_MATERIAL] = ITEM_VALUE,
        [DECLARES_IMPORT] = ITEM_MODULE,      [DECLARES_LET] = ITEM_CONSTANT,
        [DECLARES_FUNCTION] = ITEM_FUNCTION,  [DECLARES_PARAMETER] = ITEM_PROPERTY,
        [DECLARES_ARGUMENT] = ITEM_VARIABLE,  [DECLARES_COUNTER] = ITEM_VARIABLE,
        [DECLARES_COORDINATE] = ITEM_VARIABLE};
    struct item item = {kinds[declared->kind],
                        heap_format(c->heap, "%.*s", SPAN_ARGUMENTS(declared->name)),
                        .detail = declaration_noun(declared)};
    if (declared->kind == DECLARES_LET || declared->kind == DECLARES_PARAMETER) {
        item.detail = heap_format(c->heap, "%s", QUOTE(declared->node.span));
    }
    if (declared->kind == DECLARES_FUNCTION) {
        item.detail = declaration_signature(c->heap, declared);
        offer_function(c, item);
    } else if (c->cursor.wanted == WANTS_PARAMETER) {
        offer(c, bracket_item(c, item, heap_format(c->heap, "%s $1", item.label)));
    } else {
        offer(c, item);
    }
}

static bool is_given(const struct completion *c, struct span parameter) {
    struct syntax with =
        bracket_at(c->heap, c->cursor.module, cursor_bracket(&c->cursor, 0)->start);
    bool found = false;
    for (struct syntax argument = syntax_children(&with);
         with.kind == SYNTAX_ARGUMENTS && syntax_next(&argument);) {
        struct span name = syntax_first(&argument).span;
        found |= name.start != c->cursor.word.start && spans_match(name, parameter);
    }
    return found;
}

static bool is_open(const struct cursor *cursor, struct span statement) {
    bool found = statement.start == cursor->group_start;
    for (size_t i = 1; i < cursor->open.count; i++) {
        found |= statement.start == cursor->open.items[i].start;
    }
    return found && statement.source == cursor->module->source;
}

/* Leaves out what would be an error at once: a value in its own Let, a group in itself with no
 * parameters to end that, a root that is no shape, and an argument for the second time. */
static bool is_worth_offering(const struct completion *c, const struct declaration *declared) {
    bool holds_cursor = is_open(&c->cursor, declared->node.span);
    enum syntax_kind kind = declared->node.kind;
    switch (declared->kind) {
    case DECLARES_LET:
    case DECLARES_FUNCTION:
        return !holds_cursor;
    case DECLARES_PARAMETER:
        return c->cursor.wanted != WANTS_PARAMETER || !is_given(c, declared->name);
    case DECLARES_NODE:
        if (bracket_kind(cursor_bracket(&c->cursor, 0)) == SYNTAX_RENDER) {
            return kind < SYNTAX_LIGHT || kind > SYNTAX_CAMERA;
        }
        return !holds_cursor || syntax_find(&declared->node, SYNTAX_PARAMETERS).kind != SYNTAX_NONE;
    default:
        return true;
    }
}

static void offer_builtin(struct completion *c, const char *name, bool is_function) {
    struct topic topic = glossary_builtin(c->heap, name);
    (is_function ? offer_function : offer)(
        c, (struct item){is_function ? ITEM_FUNCTION : ITEM_CONSTANT, name,
                         is_function ? topic.forms[0] : NULL, .summary = topic.summary});
}

/* ---- The whole list ---- */

/* A character that opens the list by itself has other uses too, as in 1.5, t/2 and sin(t). */
static bool is_invited(const struct completion *c, bool is_qualified) {
    const char *trigger = lsp_member_text(c->r->params, "context.triggerCharacter");
    switch (trigger == NULL ? '\0' : *trigger) {
    case '(':
        return c->cursor.follows_opening;
    case '"':
    case '/':
        return c->cursor.is_in_string && c->cursor.wanted == WANTS_FILE;
    case '.':
        return is_qualified || c->cursor.wanted == WANTS_FILE;
    default:
        return true;
    }
}

static void offer_all(struct completion *c, const declaration_list *in_sight, bool is_qualified) {
    unsigned wanted = c->cursor.wanted;
    if ((wanted & WANTS_CHOICE) != 0) {
        const char *const *choice = glossary_choices(bracket_kind(cursor_bracket(&c->cursor, 0)));
        for (; *choice != NULL; choice++) {
            offer(c, (struct item){ITEM_VALUE, .label = *choice});
        }
        return;
    }
    for (size_t i = 0; i < in_sight->count; i++) {
        if (is_worth_offering(c, &in_sight->items[i])) {
            offer_declaration(c, &in_sight->items[i]);
        }
    }
    if ((wanted & WANTS_VALUE) != 0 && !is_qualified) {
        offer_builtin(c, "t", false);
        for (size_t i = 0; i < builtin_count; i++) {
            offer_builtin(c, builtins[i].name, builtin_is_function(&builtins[i]));
        }
    }
    if ((wanted & WANTS_KEYWORD) != 0 && !is_qualified) {
        offer_keywords(c);
    }
    if (wanted == WANTS_FILE) {
        offer_files(c);
    }
}

json_t *answer_completion(struct request *r) {
    struct completion c = {
        r, r->heap, cursor_at(r->heap, analysis_scene(r->analysis), r->offset),
        workspace_supports(r->workspace, "completion.completionItem.snippetSupport"),
        .items = json_array()};
    uint32_t start = c.cursor.word.start;
    declaration_list in_sight = declarations_in_sight(r->analysis, &c.cursor);
    bool is_qualified = c.cursor.word.start > start;
    if (is_invited(&c, is_qualified)) {
        offer_all(&c, &in_sight, is_qualified);
    }
    return json_pack("{sb so}", "isIncomplete", false, "items", c.items);
}
