/* Formatting. It gives an edit for each run of blanks that changes, so that the editor's cursor,
 * marks and folds stay with their words. */
#include "compiler/formatter/formatter.h"
#include "compiler/lsp/request.h"

#include <stdlib.h>

static size_t count_blanks(const char *text) {
    size_t count = 0;
    for (size_t size = 0; (size = source_blank_size(text + count)) > 0;) {
        count += size;
    }
    return count;
}

/* Past a difference in anything but blanks, the rest is one edit. */
static json_t *edits_between(const struct position_map *old, const struct formatted *new) {
    json_t *edits = json_array();
    for (size_t from = 0, to = 0; from < old->size || to < new->size;) {
        size_t removed = count_blanks(old->text + from);
        size_t added = count_blanks(new->text + to);
        if (from + removed == old->size || to + added == new->size ||
            old->text[from + removed] != new->text[to + added]) {
            removed = old->size - from;
            added = new->size - to;
        }
        if (removed != added || memcmp(old->text + from, new->text + to, added) != 0) {
            json_array_append_new(edits, position_map_edit(old, from, from + removed,
                                                           lsp_string(new->text + to, added)));
        }
        from += removed + 1;
        to += added + 1;
    }
    return edits;
}

/* A syntax error is already marked, and an error here too would interrupt each save. */
json_t *answer_formatting(struct request *r) {
    struct formatted formatted = format_scene(r->analysis->source.name, r->map.text, r->map.size,
                                              &r->analysis->options, NULL);
    lsp_require(formatted.outcome != FORMATTED_OUT_OF_MEMORY);
    json_t *edits = formatted.text == NULL ? NULL : edits_between(&r->map, &formatted);
    free(formatted.text);
    return edits;
}
