/* Keeps the names of a group's instances distinct. */
#include "compiler/expand/expander.h"

#include <string.h>

struct sibling {
    uint32_t name;
    uint32_t at; /* where it was first given */
    uint32_t count;
};

struct siblings siblings_begin(const struct expander *e) {
    return (struct siblings){.first = e->siblings.count};
}

void siblings_end(struct expander *e, struct siblings *siblings) {
    e->siblings.count = siblings->first;
    index_discard(&siblings->index);
}

struct sibling_key {
    const struct expander *e;
    const char *name;
};

static bool has_name(const void *key, uint32_t sibling) {
    const struct sibling_key *wanted = key;
    const struct expander *e = wanted->e;
    return strcmp(e->graph->names.items + e->siblings.items[sibling].name, wanted->name) == 0;
}

static uint32_t add_suffix(struct expander *e, uint32_t name, uint32_t ordinal) {
    char *text = heap_format(&e->c->heap, "%s~%u", e->graph->names.items + name, ordinal);
    size_t size = strlen(text) + 1;
    uint32_t renamed = (uint32_t)e->graph->names.count;
    memcpy(HEAP_EXTEND(&e->c->heap, &e->graph->names, size), text, size);
    heap_free(text);
    return renamed;
}

uint32_t siblings_add(struct expander *e, struct siblings *siblings, uint32_t name,
                      struct span id) {
    struct heap *heap = &e->c->heap;
    struct sibling_key key = {e, e->graph->names.items + name};
    uint32_t fresh = (uint32_t)e->siblings.count;
    uint32_t found = index_intern(heap, &siblings->index, index_hash(key.name, strlen(key.name), 0),
                                  has_name, &key, fresh);
    if (found == fresh) {
        HEAP_PUSH(heap, &e->siblings, (struct sibling){name, id.start, 1});
        return name;
    }
    struct sibling *first = &e->siblings.items[found];
    if (span_size(id) > 0) {
        diagnose_leniently(e->c, DIAG_DUPLICATE_INSTANCE, id,
                           "this group already has an instance '%s'", QUOTE(id));
        diagnose_note(e->c, (struct span){id.source, first->at, first->at + span_size(id)},
                      "the first is here");
    }
    return add_suffix(e, name, ++first->count);
}
