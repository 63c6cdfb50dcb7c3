#include "player/panel/rows.h"

#include "format/limits.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(LIMIT_DEPTH <= UINT16_MAX, "a row's depth is 16 bits");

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

/* Adds rows like `first`, for `count` instances in a run, before the row at `index`. */
static bool insert(struct rows *rows, size_t index, struct row first, size_t count) {
    if (gap_size(rows) < count) {
        move_gap(rows, rows_count(rows));
        if (!ARRAY_RESERVE(&rows->buffer, count)) {
            return false;
        }
    }
    move_gap(rows, index);
    for (size_t i = 0; i < count; i++, first.instance++) {
        rows->buffer.items[rows->gap++] = first;
    }
    rows->buffer.count += count;
    rows->selected += rows->selected != ROWS_NONE && rows->selected >= index ? count : 0;
    return true;
}

const struct fmt_node *rows_node(const struct rows *rows, size_t index) {
    const struct fmt_tables *tables = rows->edits->tables;
    return &tables->nodes[tables->instances[rows_at(rows, index)->instance].child];
}

bool rows_is_ticked(const struct rows *rows, size_t index) {
    const struct fmt_tables *tables = rows->edits->tables;
    uint32_t instance = rows_at(rows, index)->instance;
    return !edits_is_hidden(rows->edits, element_of_instance(tables, instance)) &&
           !edits_is_hidden(rows->edits, tables->instances[instance].child);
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
    const struct fmt_node *node = rows_node(rows, index);
    return node->kind == FMT_GROUP && !rows_at(rows, index)->open ? node->count : 0;
}

bool rows_open(struct rows *rows, size_t index) {
    size_t count = folded_in(rows, index);
    if (count == 0) {
        return true;
    }
    const struct row *parent = rows_at(rows, index);
    struct row first = {.instance = rows_node(rows, index)->first,
                        .depth = (uint16_t)(parent->depth + 1),
                        .shaded = parent->shaded || !rows_is_ticked(rows, index)};
    bool opened = insert(rows, index + 1, first, count);
    rows_at(rows, index)->open = opened;
    return opened;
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

/* The child of an open row that stands for one of its group's instances. */
static size_t child_row(const struct rows *rows, size_t parent, uint32_t instance) {
    size_t index = parent + 1 + (instance - rows_node(rows, parent)->first);
    while (rows_at(rows, index)->instance != instance ||
           rows_at(rows, index)->depth != rows_at(rows, parent)->depth + 1) {
        index++;
    }
    return index;
}

bool rows_reveal(struct rows *rows, const uint32_t *trail, size_t length) {
    size_t index = 0;
    for (size_t step = 1; step < length; step++) {
        if (!rows_open(rows, index)) {
            return false;
        }
        index = child_row(rows, index, trail[step]);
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
    return insert(rows, 0, (struct row){.instance = fmt_root_instance(edits->tables)}, 1);
}

bool rows_init(struct rows *rows, const struct edits *edits) {
    return start_at_root(rows, edits) && rows_open_levels(rows, 0);
}

/* The child of `parent` that has the name of a row of `old`, or ROWS_NONE. */
static size_t namesake(const struct rows *rows, size_t parent, const struct rows *old,
                       size_t old_index) {
    const struct fmt_tables *from = old->edits->tables;
    const struct fmt_tables *to = rows->edits->tables;
    const char *name = from->strings + from->instances[rows_at(old, old_index)->instance].name;
    const struct fmt_node *group = rows_node(rows, parent);
    for (uint32_t i = 0; rows_at(rows, parent)->open && i < group->count; i++) {
        if (strcmp(to->strings + to->instances[group->first + i].name, name) == 0) {
            return child_row(rows, parent, group->first + i);
        }
    }
    return ROWS_NONE;
}

/* Opens the counterparts of the open rows of `old` up to `last`, and selects that of `last`. */
static bool imitate(struct rows *rows, const struct rows *old, size_t last) {
    size_t path[LIMIT_DEPTH] = {0}; /* the counterparts of a row's ancestors, as far as they go */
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
}
