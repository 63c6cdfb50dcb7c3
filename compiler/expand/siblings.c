/* Keeps the names of a group's instances distinct. */
#include "compiler/base/names.h"
#include "compiler/expand/expander.h"
#include "format/limits.h"

#include <ctype.h>
#include <string.h>

enum {
    STEMS_UNKNOWN,
    STEMS_DISTINCT,
    STEMS_REPEATED
};

struct sibling {
    uint32_t name;
    uint32_t id_at; /* where it was first given as an id, or none */
    uint32_t count;
};

/* One use of a name, as its `ordinal`th. */
struct naming {
    uint32_t sibling;
    uint32_t ordinal;
};

struct siblings siblings_begin(const struct expander *e) {
    return (struct siblings){.first = e->siblings.count, .first_naming = e->namings.count};
}

void siblings_end(struct expander *e, struct siblings *siblings) {
    e->siblings.count = siblings->first;
    e->namings.count = siblings->first_naming;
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

static struct sibling *find_sibling(struct expander *e, uint32_t name) {
    struct sibling_key key = {e, e->graph->names.items + name};
    uint32_t fresh = (uint32_t)e->siblings.count;
    uint32_t found = index_intern(&e->c->heap, &innermost_group(e)->siblings.index,
                                  index_hash(key.name, strlen(key.name), 0), has_name, &key, fresh);
    if (found == fresh) {
        HEAP_PUSH(&e->c->heap, &e->siblings, (struct sibling){name, FMT_NONE, 0});
    }
    return &e->siblings.items[found];
}

/* ---- Names with indices ---- */

/* An instance's name up to its indices, in lower case, since that of a keyword may be either. */
static uint32_t intern_stem(struct heap *heap, struct names *stems, const struct syntax *instance) {
    struct syntax id;
    struct syntax child;
    instance_parts(instance, &id, &child);
    struct span stem = id.kind == SYNTAX_NAME             ? id.span
                       : syntax_is_definition(child.kind) ? syntax_keyword(&child)
                                                          : child.span;
    char start[LIMIT_NAME_BYTES];
    size_t size = span_size(stem) < sizeof start ? span_size(stem) : sizeof start;
    for (size_t i = 0; i < size; i++) {
        start[i] = (char)tolower((unsigned char)span_text(stem)[i]);
    }
    return names_intern(heap, stems, start, size);
}

/* NOLINTNEXTLINE(misc-no-recursion): LIMIT_LIST_NESTING bounds the depth */
static bool has_fresh_stems(struct heap *heap, struct names *stems, const struct syntax *list,
                            bool is_in_loop) {
    bool fresh = true;
    for (struct syntax item = syntax_children(list); fresh && syntax_next(&item);) {
        size_t next = stems->starts.count;
        if (item.kind == SYNTAX_INSTANCE) {
            fresh = !is_in_loop || intern_stem(heap, stems, &item) == next;
        } else if (item.kind == SYNTAX_FOR || item.kind == SYNTAX_IF || item.kind == SYNTAX_ELSE) {
            fresh = has_fresh_stems(heap, stems, &item, is_in_loop || item.kind == SYNTAX_FOR);
        }
    }
    return fresh;
}

/* No two rounds have the same indices, so only instances with the same stem can clash. */
static bool indices_tell_apart(struct expander *e) {
    uint8_t *stems_are = &e->looped_stems[innermost_group(e)->use.definition];
    if (*stems_are == STEMS_UNKNOWN) {
        struct names stems = {0};
        *stems_are = has_fresh_stems(&e->c->heap, &stems, &e->frames.items[e->group].list, false)
                         ? STEMS_DISTINCT
                         : STEMS_REPEATED;
        names_discard(&stems);
    }
    return *stems_are == STEMS_DISTINCT;
}

/* ---- Adding names ---- */

/* Only an id that repeats an id is a mistake. */
uint32_t siblings_add(struct expander *e, uint32_t name, struct span id) {
    if (e->indices.count > innermost_group(e)->first_index && indices_tell_apart(e)) {
        return name;
    }
    struct sibling *sibling = find_sibling(e, name);
    if (sibling->count++ == 0) {
        sibling->id_at = FMT_NONE;
    }
    if (span_size(id) > 0 && sibling->id_at != FMT_NONE) {
        diagnose_leniently(e->c, DIAG_DUPLICATE_INSTANCE, id,
                           "this group already has an instance '%s'", e->graph->names.items + name);
        diagnose_note(e->c,
                      (struct span){id.source, sibling->id_at, sibling->id_at + span_size(id)},
                      "the first is here");
    } else if (span_size(id) > 0) {
        sibling->id_at = id.start;
    }
    if (value_is_expression(innermost_frame(e)->guard)) {
        HEAP_PUSH(&e->c->heap, &e->namings,
                  (struct naming){(uint32_t)(sibling - e->siblings.items), sibling->count});
    }
    return sibling->count == 1 ? name : add_suffix(e, name, sibling->count);
}

void siblings_set_aside(struct expander *e, size_t first) {
    for (size_t i = first; i < e->namings.count; i++) {
        struct sibling *sibling = &e->siblings.items[e->namings.items[i].sibling];
        uint32_t before = e->namings.items[i].ordinal - 1;
        sibling->count = before < sibling->count ? before : sibling->count;
    }
    e->budget.steps += e->namings.count - first;
}

void siblings_bring_back(struct expander *e, size_t first) {
    for (size_t i = first; i < e->namings.count; i++) {
        struct sibling *sibling = &e->siblings.items[e->namings.items[i].sibling];
        uint32_t after = e->namings.items[i].ordinal;
        sibling->count = after > sibling->count ? after : sibling->count;
    }
    e->budget.steps += e->namings.count - first;
}
