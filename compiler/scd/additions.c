#include "compiler/scd/additions.h"

#include <stdlib.h>

#define NOT_NOTED SIZE_MAX

struct addition {
    uint32_t start, end;
    const char *misfit; /* the first error in it, or NULL */
};

static bool is_in_scene(struct span span) {
    return span.source->named_at.source == NULL;
}

bool additions_are_on_trial(const struct compilation *c, struct span span) {
    return c->additions != NULL && c->additions->policy == ADDITIONS_NOTED && is_in_scene(span);
}

size_t additions_open(struct compilation *c, struct span opening) {
    if (!additions_are_on_trial(c, opening)) {
        return NOT_NOTED;
    }
    HEAP_PUSH(&c->heap, &c->additions->found, (struct addition){opening.start, UINT32_MAX, NULL});
    return c->additions->found.count - 1;
}

void additions_close(struct compilation *c, size_t addition, uint32_t end) {
    if (addition != NOT_NOTED) {
        c->additions->found.items[addition].end = end;
    }
}

static int by_start(const void *start, const void *addition) {
    uint32_t a = *(const uint32_t *)start;
    uint32_t b = ((const struct addition *)addition)->start;
    return (a > b) - (a < b);
}

bool additions_skip(struct compilation *c, struct span opening, struct span keyword,
                    bool is_statement) {
    const struct additions *all = c->additions;
    if (all == NULL ||
        (all->policy != ADDITIONS_SKIP_MISFITS && all->policy != ADDITIONS_SKIP_ALL) ||
        !is_in_scene(opening)) {
        return false;
    }
    const struct addition *found =
        bsearch(&opening.start, all->found.items, all->found.count, sizeof *found, by_start);
    const char *misfit = found == NULL ? NULL : found->misfit;
    if (misfit == NULL && all->policy == ADDITIONS_SKIP_MISFITS) {
        return false;
    }
    diagnose_leniently(c, is_statement ? DIAG_UNKNOWN_STATEMENT : DIAG_UNKNOWN_KEY, keyword,
                       "this '%s' does not fit: %s", QUOTE(keyword),
                       misfit == NULL ? "with it, the scene has errors" : misfit);
    return true;
}

/* An error in an imported file counts against the Import. */
static void blame_innermost(struct compilation *c, struct span span, const char *message) {
    while (!is_in_scene(span)) {
        span = span.source->named_at;
    }
    for (size_t i = c->additions->found.count; i-- > 0;) {
        struct addition *addition = &c->additions->found.items[i];
        if (addition->start <= span.start && span.start < addition->end) {
            addition->misfit = addition->misfit == NULL ? message : addition->misfit;
            return;
        }
    }
}

bool additions_retry(struct compilation *c) {
    struct additions *all = c->additions;
    if (all == NULL || all->found.count == 0 || all->policy == ADDITIONS_READ) {
        return false;
    }
    if (all->policy == ADDITIONS_NOTED) {
        diagnose_visit_errors(c, blame_innermost);
    }
    all->policy++;
    return true;
}
