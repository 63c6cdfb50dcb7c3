#include "player/panel/rows.h"

#include "format/limits.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(2 * LIMIT_DEPTH <= UINT16_MAX, "a row's depth is 16 bits");

static size_t gap_size(const struct rows *rows) {
    return rows->buffer.capacity - rows->buffer.count;
}

struct row *rows_at(const struct rows *rows, size_t index) {
    return &rows->buffer.items[index < rows->gap ? index : index + gap_size(rows)];
}

static void move_gap(struct rows *rows, size_t to) {
    struct row *items = rows->buffer.items;
    if (to < rows->gap) {
        memmove(items + to + gap_size(rows), items + to, (rows->gap - to) * sizeof *items);
    } else if (to > rows->gap) {
        memmove(items + rows->gap, items + rows->gap + gap_size(rows),
                (to - rows->gap) * sizeof *items);
    }
    rows->gap = to;
}

/* Makes room for `count` rows before the one at `index`, and gives it. NULL when memory runs out.
 */
static struct row *insert(struct rows *rows, size_t index, size_t count) {
    if (gap_size(rows) < count) {
        move_gap(rows, rows_count(rows));
        if (!ARRAY_RESERVE(&rows->buffer, count)) {
            return NULL;
        }
    }
    move_gap(rows, index);
    rows->gap += count;
    rows->buffer.count += count;
    rows->selected += rows->selected != ROWS_NONE && rows->selected >= index ? count : 0;
    return &rows->buffer.items[index];
}

const struct fmt_node *rows_node(const struct rows *rows, size_t index) {
    const struct fmt_tables *tables = rows->edits->tables;
    return &tables->nodes[tables->instances[rows_at(rows, index)->instance].child];
}

size_t rows_child_count(const struct rows *rows, size_t index) {
    const struct row *row = rows_at(rows, index);
    return row->is_run ? rows->runs.links[row->instance].length
                       : rows->runs.row_counts[rows->edits->tables->instances[row->instance].child];
}

bool rows_is_ticked(const struct rows *rows, size_t index) {
    uint32_t instance = rows_at(rows, index)->instance;
    while (instance != FMT_NONE && edits_hides_instance(rows->edits, instance)) {
        instance = rows_next_instance(rows, index, instance);
    }
    return instance != FMT_NONE;
}

size_t rows_parent(const struct rows *rows, size_t index) {
    uint16_t depth = rows_at(rows, index)->depth;
    while (index > 0 && rows_at(rows, index)->depth >= depth) {
        index--;
    }
    return index;
}

/* The first row after the row's descendants. */
static size_t end_of(const struct rows *rows, size_t index) {
    uint16_t depth = rows_at(rows, index)->depth;
    do {
        index++;
    } while (index < rows_count(rows) && rows_at(rows, index)->depth > depth);
    return index;
}

/* How many rows opening it would add. */
static size_t folded_in(const struct rows *rows, size_t index) {
    return rows_at(rows, index)->open ? 0 : rows_child_count(rows, index);
}

/* Fills `children` with rows like `model`. */
static void list_children(const struct rows *rows, size_t parent, struct row model,
                          struct row *children) {
    if (rows_at(rows, parent)->is_run) {
        for (model.instance = rows_at(rows, parent)->instance; model.instance != FMT_NONE;
             model.instance = rows->runs.links[model.instance].next) {
            *children++ = model;
        }
        return;
    }
    const struct fmt_node *group = rows_node(rows, parent);
    for (model.instance = group->first; model.instance < group->first + group->count;
         model.instance++) {
        if (runs_has_row(&rows->runs, model.instance)) {
            model.is_run = runs_is_gathered(&rows->runs, model.instance);
            *children++ = model;
        }
    }
}

bool rows_open(struct rows *rows, size_t index) {
    size_t count = folded_in(rows, index);
    if (count == 0) {
        return true;
    }
    const struct row *parent = rows_at(rows, index);
    struct row model = {.depth = (uint16_t)(parent->depth + 1),
                        .tree_depth = (uint16_t)(parent->tree_depth + !parent->is_run),
                        .shaded = parent->shaded || !rows_is_ticked(rows, index)};
    struct row *children = insert(rows, index + 1, count);
    if (children != NULL) {
        list_children(rows, index, model, children);
        rows_at(rows, index)->open = true;
    }
    return children != NULL;
}

bool rows_open_levels(struct rows *rows, size_t index) {
    bool done = rows_open(rows, index);
    while (done) {
        size_t end = end_of(rows, index);
        size_t added = 0;
        for (size_t i = index; i < end; i++) {
            added += folded_in(rows, i);
        }
        if (added == 0 || end - index + added > ROWS_BUDGET) {
            break;
        }
        while (done && end > index) { /* upwards, so that the new rows are left closed */
            done = rows_open(rows, --end);
        }
    }
    return done;
}

void rows_close(struct rows *rows, size_t index) {
    size_t end = end_of(rows, index);
    size_t count = end - index - 1;
    move_gap(rows, index + 1);
    rows->buffer.count -= count;
    rows_at(rows, index)->open = false;
    if (rows->selected != ROWS_NONE && rows->selected > index) {
        rows->selected = rows->selected < end ? index : rows->selected - count;
    }
}

/* Opens a row, and moves *index on to the child that has an instance. */
static bool step_to(struct rows *rows, size_t *index, uint32_t instance) {
    size_t depth = rows_at(rows, *index)->depth + 1U;
    if (!rows_open(rows, *index)) {
        return false;
    }
    do {
        ++*index;
    } while (rows_at(rows, *index)->instance != instance || rows_at(rows, *index)->depth != depth);
    return true;
}

bool rows_reveal(struct rows *rows, const uint32_t *trail, size_t length) {
    size_t index = 0;
    for (size_t step = 1; step < length; step++) {
        if ((runs_is_gathered(&rows->runs, trail[step]) &&
             !step_to(rows, &index, rows->runs.links[trail[step]].first)) ||
            !step_to(rows, &index, trail[step])) {
            return false;
        }
    }
    rows->selected = index;
    return true;
}

void rows_update_shade(struct rows *rows) {
    size_t hidden_depth = SIZE_MAX; /* of the topmost hidden row on the way here */
    for (size_t i = 0; i < rows_count(rows); i++) {
        struct row *row = rows_at(rows, i);
        row->shaded = row->depth > hidden_depth;
        if (!row->shaded) {
            hidden_depth = rows_is_ticked(rows, i) ? SIZE_MAX : row->depth;
        }
    }
}

static bool start_at_root(struct rows *rows, const struct edits *edits) {
    *rows = (struct rows){.edits = edits, .selected = ROWS_NONE};
    struct row *root = runs_init(&rows->runs, edits->tables) ? insert(rows, 0, 1) : NULL;
    if (root != NULL) {
        *root = (struct row){.instance = fmt_root_instance(edits->tables)};
    }
    return root != NULL;
}

bool rows_init(struct rows *rows, const struct edits *edits) {
    return start_at_root(rows, edits) && rows_open_levels(rows, 0);
}

static const char *name_of(const struct rows *rows, size_t index) {
    const struct fmt_tables *tables = rows->edits->tables;
    return tables->strings + tables->instances[rows_at(rows, index)->instance].name;
}

static const char *child_name_of(const struct rows *rows, size_t index) {
    return rows->edits->tables->strings + rows_node(rows, index)->name;
}

/* The child of `parent` that has the name of a row of `old`, or ROWS_NONE. Where both branches of
 * an If have it, the one that places the same thing wins. */
static size_t namesake(const struct rows *rows, size_t parent, const struct rows *old,
                       size_t old_index) {
    const char *name = name_of(old, old_index);
    bool is_run = rows_at(old, old_index)->is_run;
    size_t depth = rows_at(rows, parent)->depth + 1U;
    size_t found = ROWS_NONE;
    for (size_t i = parent + 1; i < rows_count(rows) && rows_at(rows, i)->depth >= depth; i++) {
        if (rows_at(rows, i)->depth == depth && rows_at(rows, i)->is_run == is_run &&
            (is_run ? runs_compare : strcmp)(name_of(rows, i), name) == 0) {
            if (strcmp(child_name_of(rows, i), child_name_of(old, old_index)) == 0) {
                return i;
            }
            found = found == ROWS_NONE ? i : found;
        }
    }
    return found;
}

/* Opens the counterparts of the open rows of `old` up to `last`, and selects that of `last`. */
static bool imitate(struct rows *rows, const struct rows *old, size_t last) {
    size_t path[2 * LIMIT_DEPTH] = {
        0}; /* the counterparts of a row's ancestors, as far as they go */
    size_t length = 0;
    for (size_t i = 0; i <= last; i++) {
        const struct row *row = rows_at(old, i);
        if (row->depth > length || !(row->open || i == last)) {
            continue;
        }
        length = row->depth;
        size_t index = length == 0 ? 0 : namesake(rows, path[length - 1], old, i);
        if (index != ROWS_NONE) {
            path[length++] = index;
            if (row->open && !rows_open(rows, index)) {
                return false;
            }
        }
    }
    rows->selected = path[length > 0 ? length - 1 : 0];
    return true;
}

bool rows_init_like(struct rows *rows, const struct edits *edits, const struct rows *old,
                    size_t *tracked) {
    if (!start_at_root(rows, edits) || !imitate(rows, old, rows_count(old) - 1) ||
        !imitate(rows, old, *tracked)) {
        return false;
    }
    *tracked = rows->selected;
    rows->selected = ROWS_NONE;
    return old->selected == ROWS_NONE || imitate(rows, old, old->selected);
}

void rows_free(struct rows *rows) {
    free(rows->buffer.items);
    runs_free(&rows->runs);
}
