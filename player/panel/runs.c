#include "player/panel/runs.h"

#include <search.h>
#include <stdlib.h>

/* A run whose group is being read. */
struct open_run {
    const char *name; /* of its first instance */
    uint32_t last;
};

static int compare_stems(const void *left, const void *right) {
    return runs_compare(((const struct open_run *)left)->name,
                        ((const struct open_run *)right)->name);
}

/* Adds an indexed instance to its run in a tree of tsearch, or starts one. */
static bool join_run(struct run_link *links, void **tree, const char *name, uint32_t instance) {
    struct open_run key = {name, instance};
    struct open_run **found = tfind(&key, tree, compare_stems);
    if (found != NULL) {
        uint32_t first = links[(*found)->last].first;
        links[instance].first = first;
        links[first].length++;
        links[(*found)->last].next = instance;
        (*found)->last = instance;
        return true;
    }
    struct open_run *run = malloc(sizeof *run);
    if (run != NULL) {
        *run = key;
    }
    if (run == NULL || tsearch(run, tree, compare_stems) == NULL) {
        free(run);
        return false;
    }
    return true;
}

static bool link_group(struct runs *runs, const struct fmt_tables *tables, uint32_t node) {
    const struct fmt_node *group = &tables->nodes[node];
    void *tree = NULL;
    bool done = true;
    for (uint32_t i = group->first; i - group->first < group->count && done; i++) {
        const char *name = tables->strings + tables->instances[i].name;
        runs->links[i] = (struct run_link){i, FMT_NONE, 1};
        done = strchr(name, '[') == NULL || join_run(runs->links, &tree, name, i);
    }
    tdestroy(tree, free);
    for (uint32_t i = 0; i < group->count && done; i++) {
        runs->row_counts[node] += runs_has_row(runs, group->first + i);
    }
    return done;
}

bool runs_init(struct runs *runs, const struct fmt_tables *tables) {
    *runs = (struct runs){calloc(tables->instances_count, sizeof *runs->links),
                          calloc(tables->nodes_count, sizeof *runs->row_counts)};
    bool done = runs->links != NULL && runs->row_counts != NULL;
    for (uint32_t node = 0; node < tables->nodes_count && done; node++) {
        done = fmt_is_compound(tables, node) || link_group(runs, tables, node);
    }
    return done;
}

void runs_free(struct runs *runs) {
    free(runs->links);
    free(runs->row_counts);
}
