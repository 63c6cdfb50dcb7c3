/* Evaluates clauses, and stores their values and names in the graph. */
#include "compiler/expand/expander.h"
#include "compiler/syntax/words.h"

#include <ctype.h>
#include <string.h>

static size_t read_hex_color(struct span string, struct clause *clause) {
    word_color(string, clause->constants);
    for (size_t i = 0; i < 3; i++) {
        clause->values[i] = value_of_number(clause->constants[i]);
    }
    return 3;
}

/* It takes a copy, so that the cursor of the loop below can stay in registers. */
static bool evaluate_part(struct expander *e, struct syntax part, union value *value) {
    return evaluate_value(e, &part, value);
}

bool clause_evaluate(struct expander *e, const struct syntax *node, struct clause *clause) {
    size_t found = 0;
    bool sound = true;
    for (struct syntax part = syntax_children(node); syntax_next(&part);) {
        union value value;
        if (part.kind == SYNTAX_NUMBER) {
            sound &= word_number(e->c, part.span, &value.number);
        } else if (syntax_is_value(part.kind)) {
            sound &= (e->repeating && syntax_has_children(&part) &&
                      forecast_take(e, part.inside, &value)) ||
                     evaluate_part(e, part, &value);
        } else {
            if (part.kind == SYNTAX_STRING && node->kind != SYNTAX_MORPH) {
                found = read_hex_color(part.span, clause);
            }
            continue;
        }
        e->budget.steps++;
        if (found < FMT_MAX_TUPLE) {
            clause->values[found] = value;
            clause->constants[found] = graph_constant(e->graph, value);
        }
        found++;
    }
    clause->kind = node->kind;
    clause->span = node->span;
    clause->count = (size_t)syntax_form_within(node->kind, found);
    return sound && (node->kind != SYNTAX_HSV || lower_hsv(e, clause));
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
    uint32_t hash = index_hash(values, size, 0);
    struct index_slot *recent = &e->recent[hash % RECENT_TUPLES];
    if (recent->hash != hash || recent->item + count > graph->values.count ||
        memcmp(graph_values(graph, recent->item), values, size) != 0) {
        *recent = (struct index_slot){hash, add_tuple(e, values, count)};
    }
    return recent->item;
}

uint32_t add_text(struct expander *e, const char *text, size_t size) {
    char *copy = memcpy(HEAP_EXTEND(&e->c->heap, &e->graph->names, size), text, size);
    return (uint32_t)(copy - e->graph->names.items);
}

uint32_t add_keyword(struct expander *e, struct span keyword) {
    uint32_t start = add_text(e, span_text(keyword), span_size(keyword));
    for (size_t i = start; i < e->graph->names.count; i++) {
        e->graph->names.items[i] = (char)tolower((unsigned char)e->graph->names.items[i]);
    }
    return start;
}

uint32_t add_name(struct expander *e, struct span name) {
    uint32_t start = add_text(e, span_text(name), span_size(name));
    HEAP_PUSH(&e->c->heap, &e->graph->names, '\0');
    return start;
}
