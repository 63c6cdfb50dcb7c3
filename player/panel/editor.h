/* What an edit dialog shows and does, apart from any real window. */
#ifndef PLAYER_PANEL_EDITOR_H
#define PLAYER_PANEL_EDITOR_H

#include "player/ui/widgets/field.h"
#include "runtime/pose/edits.h"

enum {
    EDITOR_WIDTH = 476,
    EDITOR_HEIGHT = 326,
    EDITOR_MARGIN = 14,
    EDITOR_HEADER_HEIGHT = 44,
    EDITOR_FOOTER_HEIGHT = 46,
    EDITOR_ARGUMENTS = 4
};

/* A row is a kind of transformation, and a column one of its arguments or its checkbox. */
struct editor_spot {
    int row, column;
};

enum {
    EDITOR_NOWHERE = -1,                       /* a row */
    EDITOR_BUTTONS = FMT_TRANSFORMATION_KINDS, /* a row, with these columns: */
    EDITOR_REVERT = 0,
    EDITOR_CLOSE = 1,
    EDITOR_CHECKBOX = -1 /* a column */
};

struct editor {
    struct edits *edits;
    element_id element;
    int ticked; /* a row */
    struct ui_field fields[FMT_TRANSFORMATION_KINDS][EDITOR_ARGUMENTS];
    struct editor_spot focus, hovered, pressed;
};

/* What an event came to. Each change goes straight into the edits. */
enum editor_outcome {
    EDITOR_IGNORED,
    EDITOR_CHANGED,
    EDITOR_DISMISSED,
    EDITOR_OUT_OF_MEMORY
};

void editor_init(struct editor *editor, struct edits *edits, element_id element);

/* Moves to the edits of a reloaded file, given the names of both files. False if the element is
 * gone. */
bool editor_reload(struct editor *editor, struct edits *edits, const struct name_index *from,
                   const struct name_index *to);

enum editor_outcome editor_handle(struct editor *editor, const struct ui_event *event);

/* Whether the user's transformation is in force. */
bool editor_is_edited(const struct editor *editor);

/* A row's columns run from editor_first_column to just before editor_columns. */
int editor_first_column(int row);
int editor_columns(int row);

/* The last argument of each rotation is its angle. */
static inline bool editor_is_angle(struct editor_spot spot) {
    return spot.row >= FMT_ROTATE && spot.column == editor_columns(spot.row) - 1;
}

static inline bool editor_is_same_spot(struct editor_spot a, struct editor_spot b) {
    return a.row == b.row && a.column == b.column;
}

/* The focused field, or NULL. */
const struct ui_field *editor_focused_field(const struct editor *editor);

struct ui_rect editor_rect(struct editor_spot spot);

void editor_paint(const struct editor *editor, struct ui_canvas *canvas);

#endif
