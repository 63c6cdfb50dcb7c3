/* A depth-first search with its own stack, since a chain may be of any length. */
#include "compiler/resolve/cycles.h"

#define NONE UINT32_MAX

enum {
    STEPS_AT_EACH_END = 3 /* that are shown of a long cycle */
};

struct dependent {
    uint32_t first_edge, last_edge; /* or none */
    enum {
        UNSEEN,
        ON_PATH,
        FINISHED
    } state;
    uint32_t place; /* on the path */
};

struct dependency {
    uint32_t to;
    uint32_t next; /* from the same vertex, or none */
    struct span use;
    uint32_t *binding;
};

struct visit {
    uint32_t vertex;
    uint32_t edge; /* the one being followed */
};

struct search {
    struct compilation *c;
    struct dependencies *graph;
    const struct cycle_wording *wording;
    ARRAY(struct visit) path;
};

void dependencies_add(struct heap *heap, struct dependencies *graph, uint32_t from, uint32_t to,
                      struct span use, uint32_t *binding) {
    while (graph->vertices.count <= from || graph->vertices.count <= to) {
        HEAP_PUSH(heap, &graph->vertices, (struct dependent){NONE, NONE, UNSEEN, 0});
    }
    uint32_t edge = (uint32_t)graph->edges.count;
    struct dependent *vertex = &graph->vertices.items[from];
    *(vertex->last_edge == NONE ? &vertex->first_edge
                                : &graph->edges.items[vertex->last_edge].next) = edge;
    vertex->last_edge = edge;
    HEAP_PUSH(heap, &graph->edges, (struct dependency){to, NONE, use, binding});
}

static struct quotation name_of(const struct search *s, uint32_t vertex) {
    return quotation_of(s->wording->name_of(s->wording->context, vertex));
}

static bool is_shown(size_t step, size_t length) {
    return length <= 2 * STEPS_AT_EACH_END + 1 || step < STEPS_AT_EACH_END ||
           step >= length - STEPS_AT_EACH_END;
}

static size_t next_shown(size_t step, size_t length) {
    return is_shown(step + 1, length) ? step + 1 : length - STEPS_AT_EACH_END;
}

static void refuse_cycle(struct search *s, const struct visit *cycle, size_t length) {
    struct compilation *c = s->c;
    const struct dependency *edges = s->graph->edges.items;
    const char *route = "";
    for (size_t i = 0; i < length; i = next_shown(i, length)) {
        route = heap_format(&c->heap, "%s%s -> %s", route, name_of(s, cycle[i].vertex).text,
                            is_shown(i + 1, length) ? "" : "... -> ");
    }
    struct quotation name = name_of(s, cycle->vertex);
    diagnose(c, DIAG_CYCLE, edges[cycle[length - 1].edge].use, "'%s' %s itself: %s%s", name.text,
             s->wording->verb, route, name.text);
    const char *advice = s->wording->advice_for(s->wording->context, cycle->vertex);
    if (length == 1 && advice != NULL) {
        diagnose_hint(c, "%s", advice);
    }
    for (size_t i = 0; i + 1 < length; i = next_shown(i, length)) {
        diagnose_note(c, edges[cycle[i].edge].use, "'%s' %s '%s' here",
                      name_of(s, cycle[i].vertex).text, s->wording->verb,
                      name_of(s, cycle[i + 1].vertex).text);
        if (!is_shown(i + 1, length)) {
            diagnose_hint(c, "%zu steps of the cycle are not shown",
                          length - 2 * (size_t)STEPS_AT_EACH_END);
        }
    }
}

/* At its last edge that is a reference. */
static void cut_cycle(const struct search *s, size_t start) {
    for (size_t i = s->path.count; i-- > start;) {
        uint32_t *binding = s->graph->edges.items[s->path.items[i].edge].binding;
        if (binding != NULL) {
            *binding = NONE;
            return;
        }
    }
}

static void enter(struct search *s, uint32_t vertex) {
    struct dependent *entered = &s->graph->vertices.items[vertex];
    entered->state = ON_PATH;
    entered->place = (uint32_t)s->path.count;
    HEAP_PUSH(&s->c->heap, &s->path, (struct visit){vertex, entered->first_edge});
}

static void search_from(struct search *s, uint32_t start) {
    struct dependent *vertices = s->graph->vertices.items;
    if (vertices[start].state != UNSEEN) {
        return;
    }
    for (enter(s, start); s->path.count > 0;) {
        struct visit *visit = &s->path.items[s->path.count - 1];
        if (visit->edge == NONE) {
            vertices[visit->vertex].state = FINISHED;
            s->path.count--;
            continue;
        }
        const struct dependency *edge = &s->graph->edges.items[visit->edge];
        const struct dependent *to = &vertices[edge->to];
        if (to->state == UNSEEN) {
            enter(s, edge->to);
            continue;
        }
        if (to->state == ON_PATH) {
            refuse_cycle(s, s->path.items + to->place, s->path.count - to->place);
            cut_cycle(s, to->place);
        }
        visit->edge = edge->next;
    }
}

void dependencies_break_cycles(struct compilation *c, struct dependencies *graph, uint32_t start,
                               const struct cycle_wording *wording) {
    struct search s = {c, graph, wording, {0}};
    if (start < graph->vertices.count) {
        search_from(&s, start);
    }
    for (uint32_t vertex = 0; vertex < graph->vertices.count; vertex++) {
        search_from(&s, vertex);
    }
    HEAP_DISCARD(&s.path);
    HEAP_DISCARD(&graph->vertices);
    HEAP_DISCARD(&graph->edges);
}
