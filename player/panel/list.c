#include "player/panel/list.h"

static const struct ui_point ELSEWHERE = {-1, -1};

bool list_init(struct list *list, struct edits *edits) {
    *list = (struct list){.edits = edits, .pointer = ELSEWHERE, .pressed.row = ROWS_NONE};
    return rows_init(&list->rows, edits);
}

static void show_selected(struct list *list) {
    list_lay_out(list);
    ui_scroll_show(&list->scroll, list->rows.selected);
    list_lay_out(list);
}

bool list_reveal(struct list *list, const uint32_t *trail, size_t length) {
    if (!rows_reveal(&list->rows, trail, length)) {
        return false;
    }
    show_selected(list);
    return true;
}

bool list_reload(struct list *list, struct edits *edits) {
    struct rows old = list->rows;
    size_t top = list_top(list);
    bool done = rows_init_like(&list->rows, edits, &old, &top);
    rows_free(&old);
    list->edits = edits;
    list->pressed.row = ROWS_NONE;
    list->scroll.top = (double)top;
    list_lay_out(list);
    return done;
}

void list_free(struct list *list) {
    rows_free(&list->rows);
}

void list_resize(struct list *list, struct ui_point size) {
    list->size = size;
    list_lay_out(list);
}

static element_id placed_by(const struct list *list, size_t row) {
    return list->edits->tables->instances[rows_at(&list->rows, row)->instance].child;
}

element_id list_edited_element(const struct list *list, size_t row) {
    element_id own = list_element(list, row);
    element_id node = placed_by(list, row);
    return edits_is_transformed(list->edits, node) && !edits_is_transformed(list->edits, own) ? node
                                                                                              : own;
}

static enum list_outcome changed_if(bool done) {
    return done ? LIST_CHANGED : LIST_OUT_OF_MEMORY;
}

/* Ticking also undoes a --hide of the shape or group that the instance places. */
static bool tick(struct edits *edits, uint32_t instance, bool ticked) {
    element_id node = edits->tables->instances[instance].child;
    return edits_hide(edits, element_of_instance(edits->tables, instance), !ticked) &&
           (!ticked || !edits_is_hidden(edits, node) || edits_hide(edits, node, false));
}

static bool jiggle(struct edits *edits, uint32_t instance) {
    element_id element = element_of_instance(edits->tables, instance);
    return edits_is_jiggling(edits, element, JIGGLE_BY_WALL) ||
           edits_is_jiggling(edits, element, JIGGLE_BY_FRAME) ||
           edits_jiggle(edits, element, JIGGLE_BY_WALL, edits->now[JIGGLE_BY_WALL]);
}

/* The checkbox and the Jiggle button act on each of a row's instances. */
static bool act_on_instances(struct list *list, struct list_spot spot) {
    struct rows *rows = &list->rows;
    bool ticked = rows_is_ticked(rows, spot.row);
    bool done = true;
    for (uint32_t i = rows_at(rows, spot.row)->instance; i != FMT_NONE && done;
         i = rows_next_instance(rows, spot.row, i)) {
        done = spot.part == LIST_CHECKBOX ? tick(list->edits, i, !ticked) : jiggle(list->edits, i);
    }
    rows_update_shade(rows);
    return done;
}

static enum list_outcome activate(struct list *list, struct list_spot spot, bool shift) {
    struct rows *rows = &list->rows;
    switch (spot.part) {
    case LIST_ARROW:
        if (shift || !rows_at(rows, spot.row)->open) {
            return changed_if(shift ? rows_open_levels(rows, spot.row) : rows_open(rows, spot.row));
        }
        rows_close(rows, spot.row);
        return LIST_CHANGED;
    case LIST_CHECKBOX:
    case LIST_JIGGLE:
        return changed_if(act_on_instances(list, spot));
    default:
        rows->selected = spot.row;
        return spot.part == LIST_EDIT && !rows_at(rows, spot.row)->is_run ? LIST_WANTS_EDITOR
                                                                          : LIST_CHANGED;
    }
}

static enum list_outcome select_row(struct list *list, double row) {
    list->rows.selected = (size_t)clamp_to(row, 0, (double)rows_count(&list->rows) - 1);
    show_selected(list);
    return LIST_CHANGED;
}

static enum list_outcome handle_key(struct list *list, const struct ui_event *event) {
    size_t row = list->rows.selected;
    if (row == ROWS_NONE) { /* the other keys still play the scene */
        bool starts = event->key == UI_UP || event->key == UI_DOWN || event->key == UI_TAB;
        return starts ? select_row(list, list->scroll.top) : LIST_IGNORED;
    }
    bool open = rows_at(&list->rows, row)->open;
    struct list_spot arrow = {row, LIST_ARROW};
    switch (event->key) {
    case UI_UP:
        return select_row(list, (double)row - 1);
    case UI_DOWN:
        return select_row(list, (double)row + 1);
    case UI_PAGE_UP:
        return select_row(list, (double)row - (double)list->scroll.page);
    case UI_PAGE_DOWN:
        return select_row(list, (double)row + (double)list->scroll.page);
    case UI_HOME:
        return select_row(list, 0);
    case UI_END:
        return select_row(list, INFINITY);
    case UI_LEFT:
        return open ? activate(list, arrow, false)
                    : select_row(list, (double)rows_parent(&list->rows, row));
    case UI_RIGHT:
        return open && !event->shift ? select_row(list, (double)row + 1)
                                     : activate(list, arrow, event->shift);
    case UI_ENTER:
        return activate(list, (struct list_spot){row, LIST_EDIT}, false);
    default:
        return LIST_IGNORED;
    }
}

static enum list_outcome handle_command(struct list *list, uint32_t command) {
    size_t row = list->rows.selected;
    enum list_part part = command == 'x'   ? LIST_CHECKBOX
                          : command == 'j' ? LIST_JIGGLE
                          : command == 'e' ? LIST_EDIT
                                           : LIST_PARTS;
    return row == ROWS_NONE || part == LIST_PARTS
               ? LIST_IGNORED
               : activate(list, (struct list_spot){row, part}, false);
}

static bool is_same_spot(struct list_spot a, struct list_spot b) {
    return a.row == b.row && a.part == b.part;
}

/* A part acts when the button is both pressed and released on it. */
static enum list_outcome handle_pointer(struct list *list, const struct ui_event *event) {
    struct list_spot before = list_spot_at(list, list->pointer);
    list->pointer = event->kind == UI_LEAVE ? ELSEWHERE : event->at;
    if (ui_scroll_handle(&list->scroll, event)) {
        return LIST_CHANGED;
    }
    struct list_spot spot = list_spot_at(list, list->pointer);
    if (ui_is_left(event, UI_PRESS)) {
        list->pressed = spot;
        return LIST_CHANGED;
    }
    if (ui_is_left(event, UI_RELEASE)) {
        bool clicked = spot.row != ROWS_NONE && is_same_spot(spot, list->pressed);
        list->pressed.row = ROWS_NONE;
        return clicked ? activate(list, spot, event->shift) : LIST_CHANGED;
    }
    return is_same_spot(spot, before) ? LIST_IGNORED : LIST_CHANGED;
}

enum list_outcome list_handle(struct list *list, const struct ui_event *event) {
    enum list_outcome outcome = event->kind == UI_KEY ? handle_key(list, event)
                                : event->kind == UI_CHARACTER
                                    ? handle_command(list, ui_command_of(event))
                                    : handle_pointer(list, event);
    list_lay_out(list);
    return outcome;
}
