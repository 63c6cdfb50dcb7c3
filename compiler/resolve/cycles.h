/* Finds things that depend on themselves, and reports each such cycle with its steps. */
#ifndef COMPILER_RESOLVE_CYCLES_H
#define COMPILER_RESOLVE_CYCLES_H

#include "compiler/compilation.h"

/* A directed graph. A zeroed one is empty. */
struct dependencies {
    ARRAY(struct dependent) vertices;
    ARRAY(struct dependency) edges;
};

/* `use` is where `from` names `to`, and `binding` is that reference's, or NULL if it is none. If
 * the edge closes a cycle, the binding is set to none, so that later stages meet no cycle. */
void dependencies_add(struct heap *heap, struct dependencies *graph, uint32_t from, uint32_t to,
                      struct span use, uint32_t *binding);

struct cycle_wording {
    const char *verb; /* "contains" */
    struct span (*name_of)(const void *context, uint32_t vertex);
    const void *context;
    /* What to do about a vertex that depends directly on itself, or NULL. */
    const char *(*advice_for)(const void *context, uint32_t vertex);
};

/* It searches from `start` first, unless that is none: from a root, the use that closes a cycle is
 * most likely the mistaken one. The graph is then discarded. */
void dependencies_break_cycles(struct compilation *c, struct dependencies *graph, uint32_t start,
                               const struct cycle_wording *wording);

#endif
