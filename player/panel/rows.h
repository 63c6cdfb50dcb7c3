/* The rows of the element list: the part of the tree that has been opened, in tree order.
 *
 * Only those rows exist, so a graph may expand to any size. They lie in a gap buffer, which makes a
 * sweep of changes from top to bottom cost as much as one. */
#ifndef PLAYER_PANEL_ROWS_H
#define PLAYER_PANEL_ROWS_H

#include "player/panel/runs.h"
#include "runtime/pose/edits.h"

#define ROWS_NONE SIZE_MAX

enum {
    ROWS_BUDGET = 1000 /* the rows that opening many levels at once may come to */
};

struct row {
    uint32_t instance;
    uint16_t depth;      /* among the rows */
    uint16_t tree_depth; /* the same, without the rows of runs */
    bool is_run;         /* it gathers the run that starts with its instance */
    bool open;
    bool shaded; /* something above it is hidden */
};

struct rows {
    const struct edits *edits; /* and through them, the file */
    ARRAY(struct row) buffer;  /* its spare capacity lies before the row at `gap` */
    struct runs runs;
    size_t gap;
    size_t selected; /* it follows its row, or is ROWS_NONE */
};

/* Every bool from here on, but for the questions, is false when memory runs out. */

/* Starts with the root opened as by rows_open_levels. rows_free is safe either way. */
bool rows_init(struct rows *rows, const struct edits *edits);

/* Starts as `old` stands, going by names. `*tracked` is a row of `old`, and becomes its counterpart
 * or, failing that, its nearest ancestor's; so does the selection. */
bool rows_init_like(struct rows *rows, const struct edits *edits, const struct rows *old,
                    size_t *tracked);

void rows_free(struct rows *rows);

static inline size_t rows_count(const struct rows *rows) {
    return rows->buffer.count;
}

/* Valid until the rows change. */
struct row *rows_at(const struct rows *rows, size_t index);

const struct fmt_node *rows_node(const struct rows *rows, size_t index);

/* The row's next instance, or FMT_NONE. Only a run has more than one. */
static inline uint32_t rows_next_instance(const struct rows *rows, size_t index,
                                          uint32_t instance) {
    return rows_at(rows, index)->is_run ? rows->runs.links[instance].next : FMT_NONE;
}

/* How many rows lie right under it once it is open. */
size_t rows_child_count(const struct rows *rows, size_t index);

/* Whether the row has an instance that is not hidden, and that places a node that is not. */
bool rows_is_ticked(const struct rows *rows, size_t index);

/* The root's is the root. */
size_t rows_parent(const struct rows *rows, size_t index);

bool rows_open(struct rows *rows, size_t index);

/* Opens the row, and then whole levels below it, as long as they stay within ROWS_BUDGET. */
bool rows_open_levels(struct rows *rows, size_t index);

void rows_close(struct rows *rows, size_t index);

/* Opens the way along a path's instances, from the root's down, and selects the last. */
bool rows_reveal(struct rows *rows, const uint32_t *trail, size_t length);

/* Call it after hiding or showing an element. */
void rows_update_shade(struct rows *rows);

#endif
