/* What the parts of completion share. It offers what may stand at the cursor, the likeliest first.
 */
#ifndef COMPILER_LSP_COMPLETION_H
#define COMPILER_LSP_COMPLETION_H

#include "compiler/base/names.h"
#include "compiler/lsp/declarations.h"
#include "compiler/lsp/request.h"

enum item_kind {
    ITEM_FUNCTION = 3,
    ITEM_VARIABLE = 6,
    ITEM_CLASS = 7,
    ITEM_MODULE = 9,
    ITEM_PROPERTY = 10,
    ITEM_VALUE = 12,
    ITEM_KEYWORD = 14,
    ITEM_FILE = 17,
    ITEM_FOLDER = 19,
    ITEM_CONSTANT = 21
};

struct item {
    enum item_kind kind;
    const char *label;
    const char *detail; /* this and the rest may be NULL */
    const char *summary;
    const char *text;    /* in place of the label */
    const char *snippet; /* in place of either, for a client that takes them */
};

struct completion {
    struct request *r;
    struct heap *heap;
    struct cursor cursor;
    bool takes_snippets;
    struct names offered;
    json_t *items;
};

/* The first byte after the cursor that is no space or tab. */
static inline char next_byte(const struct completion *c) {
    const char *text = c->cursor.word.source->text + c->cursor.offset;
    return text[strspn(text, " \t")];
}

static inline bool ends_line(char byte) {
    return strchr("#\r\n", byte) != NULL;
}

/* A name hides any later one of the same spelling. */
void offer(struct completion *c, struct item item);

/* For an item that starts a bracket, whose snippet would be `inside`. The bracket is opened and
 * closed too, unless the editor or the user has done so. */
struct item bracket_item(const struct completion *c, struct item item, const char *inside);

void offer_keywords(struct completion *c);
void offer_files(struct completion *c);

#endif
