/* What the element window shows and does, apart from any real window. */
#ifndef PLAYER_PANEL_LIST_H
#define PLAYER_PANEL_LIST_H

#include "player/panel/rows.h"
#include "player/ui/widgets/scroll.h"

enum {
    LIST_ROW_HEIGHT = 24,
    LIST_MARGIN = 6, /* above the first row */
    LIST_FOOTER_HEIGHT = 28
};

/* Of a row, from left to right. */
enum list_part {
    LIST_ARROW,
    LIST_CHECKBOX,
    LIST_NAME,
    LIST_JIGGLE,
    LIST_EDIT,
    LIST_PARTS
};

struct list_spot {
    size_t row; /* or ROWS_NONE */
    enum list_part part;
};

struct list {
    struct edits *edits;
    struct rows rows;
    struct ui_scroll scroll;
    struct ui_point size;
    struct ui_point pointer; /* negative while it is elsewhere */
    struct list_spot pressed;
    double indent;     /* for each level; it shrinks to fit the rows that show */
    size_t base_depth; /* the level that is not indented */
};

/* What an event came to. Hiding and jiggling go straight into the edits. */
enum list_outcome {
    LIST_IGNORED,
    LIST_CHANGED,
    LIST_WANTS_EDITOR, /* for the selected row, which is no run */
    LIST_OUT_OF_MEMORY
};

/* These are false when memory runs out. list_free is safe either way. */
bool list_init(struct list *list, struct edits *edits);
bool list_reveal(struct list *list, const uint32_t *trail, size_t length);

/* Moves to the edits of a reloaded file, while the old ones still exist. */
bool list_reload(struct list *list, struct edits *edits);

void list_free(struct list *list);

void list_resize(struct list *list, struct ui_point size);

enum list_outcome list_handle(struct list *list, const struct ui_event *event);

static inline element_id list_element(const struct list *list, size_t row) {
    return element_of_instance(list->edits->tables, rows_at(&list->rows, row)->instance);
}

/* What a row's Edit opens: its own element, unless only what that places is edited, by --set. */
element_id list_edited_element(const struct list *list, size_t row);

/* ---- Layout ---- */

/* Call it when the size, the rows or the scrolling changed. */
void list_lay_out(struct list *list);

/* The rows that show, wholly or in part, run from list_top to just before list_bottom. */
size_t list_top(const struct list *list);
size_t list_bottom(const struct list *list);

/* For a row that shows. */
struct ui_rect list_rect(const struct list *list, struct list_spot spot);

struct list_spot list_spot_at(const struct list *list, struct ui_point point);

/* ---- Painting ---- */

void list_paint(const struct list *list, struct ui_canvas *canvas);

#endif
