/* The instances that a loop makes in one group, such as p[0] to p[99999], are a run. The element
 * list gathers a long run under one row, so that the group's other children stay in sight. */
#ifndef PLAYER_PANEL_RUNS_H
#define PLAYER_PANEL_RUNS_H

#include "format/tables.h"

#include <string.h>

enum {
    RUN_LEAST_GATHERED = 20 /* a shorter run fits in the window as it is */
};

/* An instance's part in its run. One with no index is a run by itself. */
struct run_link {
    uint32_t first;
    uint32_t next;   /* or FMT_NONE. Those of other runs may lie between */
    uint32_t length; /* of the run; only the first has it */
};

struct runs {
    struct run_link *links; /* for each instance */
    uint32_t *row_counts;   /* for each node, the rows that its children take up */
};

/* False when memory runs out. runs_free is safe either way. */
bool runs_init(struct runs *runs, const struct fmt_tables *tables);
void runs_free(struct runs *runs);

static inline bool runs_is_gathered(const struct runs *runs, uint32_t instance) {
    return runs->links[runs->links[instance].first].length >= RUN_LEAST_GATHERED;
}

/* Whether an instance has a row right under its group's: its own, or that of its run. */
static inline bool runs_has_row(const struct runs *runs, uint32_t instance) {
    return runs->links[instance].first == instance || !runs_is_gathered(runs, instance);
}

/* The bytes in a name before its indices. */
static inline size_t runs_stem_size(const char *name) {
    return strcspn(name, "[");
}

/* Orders indexed names by their stems, as strcmp would. */
static inline int runs_compare(const char *a, const char *b) {
    return strncmp(a, b, runs_stem_size(a) + 1);
}

#endif
