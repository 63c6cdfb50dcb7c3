/* Evaluates clauses, and stores their values and names in the graph. */
#include "compiler/expand/expander.h"

#include <string.h>

bool clause_evaluate(struct expander *e, const struct syntax *node, struct clause *clause) {
    size_t found = 0;
    bool sound = true;
    for (struct syntax part = syntax_children(node); syntax_next(&part);) {
        union value value = {0};
        if (part.kind == SYNTAX_STRING || part.kind == SYNTAX_ERROR) {
            continue; /* a morph's file */
        }
        sound &= evaluate_value(e, &part, &value);
        if (found < FMT_MAX_TUPLE) {
            clause->values[found] = value;
            clause->constants[found] = graph_constant(e->graph, value);
        }
        found++;
    }
    clause->kind = node->kind;
    clause->span = node->span;
    clause->count = (size_t)syntax_form_within(node->kind, found);
    return sound;
}

graph_tuple add_tuple(struct expander *e, const union value *values, size_t count) {
    union value *copy = HEAP_EXTEND(&e->c->heap, &e->graph->values, count);
    for (size_t i = 0; i < count; i++) {
        copy[i] = values[i];
    }
    return (graph_tuple)(copy - e->graph->values.items);
}

/* Remembering a few finds nearly all that a whole index would, in no memory to speak of. */
graph_tuple add_common_tuple(struct expander *e, const union value *values, size_t count) {
    struct graph *graph = e->graph;
    size_t size = count * sizeof *values;
    uint32_t *recent = &e->recent[index_hash(values, size, 0) % RECENT_TUPLES];
    if (*recent + count > graph->values.count ||
        memcmp(graph_values(graph, *recent), values, size) != 0) {
        *recent = add_tuple(e, values, count);
    }
    return *recent;
}

uint32_t add_name(struct expander *e, struct span name) {
    char *copy = HEAP_EXTEND(&e->c->heap, &e->graph->names, (size_t)span_size(name) + 1);
    memcpy(copy, span_text(name), span_size(name));
    copy[span_size(name)] = '\0';
    return (uint32_t)(copy - e->graph->names.items);
}
