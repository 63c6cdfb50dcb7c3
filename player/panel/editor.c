#include "player/panel/editor.h"

enum {
    ROW_HEIGHT = 32,
    CONTROL_HEIGHT = 26,
    NAME_WIDTH = 104,
    FIELD_WIDTH = 80,
    BUTTON_WIDTH = 68,
    GAP = 8
};

static const struct editor_spot NOWHERE = {EDITOR_NOWHERE, 0};

int editor_first_column(int row) {
    return row == EDITOR_BUTTONS ? EDITOR_REVERT : EDITOR_CHECKBOX;
}

int editor_columns(int row) {
    return row == EDITOR_BUTTONS ? EDITOR_CLOSE + 1 : (int)fmt_transformations[row].argument_count;
}

struct ui_rect editor_rect(struct editor_spot spot) {
    if (spot.row == EDITOR_BUTTONS) {
        int right =
            EDITOR_WIDTH - EDITOR_MARGIN - (EDITOR_CLOSE - spot.column) * (BUTTON_WIDTH + GAP);
        return (struct ui_rect){right - BUTTON_WIDTH,
                                EDITOR_HEIGHT - (EDITOR_FOOTER_HEIGHT + CONTROL_HEIGHT) / 2.0,
                                BUTTON_WIDTH, CONTROL_HEIGHT};
    }
    struct ui_rect rect = {EDITOR_MARGIN, EDITOR_HEADER_HEIGHT + GAP + spot.row * ROW_HEIGHT,
                           NAME_WIDTH - GAP, CONTROL_HEIGHT};
    if (spot.column != EDITOR_CHECKBOX) {
        rect.x += NAME_WIDTH + spot.column * (FIELD_WIDTH + GAP);
        rect.width = FIELD_WIDTH;
    }
    return rect;
}

static struct editor_spot spot_at(struct ui_point point) {
    for (struct editor_spot spot = {0, 0}; spot.row <= EDITOR_BUTTONS; spot.row++) {
        for (spot.column = editor_first_column(spot.row); spot.column < editor_columns(spot.row);
             spot.column++) {
            if (ui_rect_holds(editor_rect(spot), point)) {
                return spot;
            }
        }
    }
    return NOWHERE;
}

static bool is_field(struct editor_spot spot) {
    return spot.row != EDITOR_NOWHERE && spot.row != EDITOR_BUTTONS &&
           spot.column != EDITOR_CHECKBOX;
}

const struct ui_field *editor_focused_field(const struct editor *editor) {
    return is_field(editor->focus) ? &editor->fields[editor->focus.row][editor->focus.column]
                                   : NULL;
}

/* A field that is left half typed goes back to showing the value in force. */
static void focus(struct editor *editor, struct editor_spot spot) {
    if (is_field(editor->focus)) {
        struct ui_field *field = &editor->fields[editor->focus.row][editor->focus.column];
        ui_field_set(field, field->value);
    }
    editor->focus = spot;
}

/* The other rows start from values that change nothing. */
static void read_edits(struct editor *editor) {
    static const double neutral[FMT_TRANSFORMATION_KINDS][EDITOR_ARGUMENTS] = {
        [FMT_SCALE] = {1, 1, 1}, [FMT_ROTATE] = {0, 0, 1, 0}};
    struct fmt_transformation current = edits_transformation(editor->edits, editor->element);
    editor->ticked = (int)current.kind;
    for (int row = 0; row < FMT_TRANSFORMATION_KINDS; row++) {
        for (int column = 0; column < editor_columns(row); column++) {
            struct ui_field *field = &editor->fields[row][column];
            ui_field_set(field, (row == editor->ticked ? current.arguments : neutral[row])[column]);
            field->step = editor_is_angle((struct editor_spot){row, column}) ? 5 : 0.1;
        }
    }
}

void editor_init(struct editor *editor, struct edits *edits, element_id element) {
    *editor =
        (struct editor){.edits = edits, .element = element, .hovered = NOWHERE, .pressed = NOWHERE};
    read_edits(editor);
    editor->focus =
        (struct editor_spot){editor->ticked, editor->ticked == FMT_IDENTITY ? EDITOR_CHECKBOX : 0};
}

bool editor_is_edited(const struct editor *editor) {
    return edits_is_transformed(editor->edits, editor->element);
}

bool editor_reload(struct editor *editor, struct edits *edits, const struct name_index *from,
                   const struct name_index *to) {
    editor->element = element_counterpart(from, editor->element, to);
    editor->edits = edits;
    if (editor->element != FMT_NONE && !editor_is_edited(editor)) {
        read_edits(editor);
    }
    return editor->element != FMT_NONE;
}

static enum editor_outcome tick(struct editor *editor, int row) {
    struct fmt_transformation transformation = {.kind = (uint32_t)row};
    for (int column = 0; column < editor_columns(row); column++) {
        transformation.arguments[column] = editor->fields[row][column].value;
    }
    editor->ticked = row;
    return edits_transform(editor->edits, editor->element, &transformation) ? EDITOR_CHANGED
                                                                            : EDITOR_OUT_OF_MEMORY;
}

/* Of a checkbox or a button. */
static enum editor_outcome activate(struct editor *editor, struct editor_spot spot) {
    if (spot.row != EDITOR_BUTTONS) {
        return tick(editor, spot.row);
    }
    if (spot.column == EDITOR_CLOSE) {
        return EDITOR_DISMISSED;
    }
    edits_revert(editor->edits, editor->element);
    read_edits(editor);
    return EDITOR_CHANGED;
}

static enum editor_outcome edit_field(struct editor *editor, struct editor_spot spot,
                                      const struct ui_event *event) {
    return ui_field_handle(&editor->fields[spot.row][spot.column], event) ? tick(editor, spot.row)
                                                                          : EDITOR_CHANGED;
}

/* In reading order, and round again. */
static struct editor_spot neighbor(struct editor_spot spot, int step) {
    const int rows = EDITOR_BUTTONS + 1;
    spot.column += step;
    if (spot.column < editor_first_column(spot.row) || spot.column >= editor_columns(spot.row)) {
        spot.row = (spot.row + rows + step) % rows;
        spot.column = step > 0 ? editor_first_column(spot.row) : editor_columns(spot.row) - 1;
    }
    return spot;
}

static enum editor_outcome handle_keyboard(struct editor *editor, const struct ui_event *event) {
    if (ui_is_key(event, UI_ESCAPE)) {
        return EDITOR_DISMISSED;
    }
    if (ui_is_key(event, UI_TAB)) {
        focus(editor, neighbor(editor->focus, event->shift ? -1 : 1));
        return EDITOR_CHANGED;
    }
    if (is_field(editor->focus)) {
        return edit_field(editor, editor->focus, event);
    }
    bool presses = ui_command_of(event) == ' ' || (ui_is_key(event, UI_ENTER) && !event->repeat);
    return presses ? activate(editor, editor->focus) : EDITOR_IGNORED;
}

/* The first press on a field selects its text, and the next places the caret. */
static void press(struct editor *editor, struct editor_spot spot, struct ui_point at) {
    if (is_field(spot) && editor_is_same_spot(spot, editor->pressed) &&
        editor_is_same_spot(spot, editor->focus)) {
        ui_field_click(&editor->fields[spot.row][spot.column], editor_rect(spot), at);
    } else if (spot.row != EDITOR_NOWHERE) {
        focus(editor, spot);
    }
    editor->pressed = spot;
}

static enum editor_outcome handle_pointer(struct editor *editor, const struct ui_event *event) {
    struct editor_spot before = editor->hovered;
    struct editor_spot spot = event->kind == UI_LEAVE ? NOWHERE : spot_at(event->at);
    editor->hovered = spot;
    if (event->kind == UI_WHEEL && is_field(spot)) {
        return edit_field(editor, spot, event);
    }
    if (ui_is_left(event, UI_PRESS)) {
        press(editor, spot, event->at);
        return EDITOR_CHANGED;
    }
    if (ui_is_left(event, UI_RELEASE) && !is_field(editor->pressed)) {
        bool clicked = spot.row != EDITOR_NOWHERE && editor_is_same_spot(spot, editor->pressed);
        editor->pressed = NOWHERE;
        return clicked ? activate(editor, spot) : EDITOR_CHANGED;
    }
    return editor_is_same_spot(spot, before) ? EDITOR_IGNORED : EDITOR_CHANGED;
}

enum editor_outcome editor_handle(struct editor *editor, const struct ui_event *event) {
    if (event->kind == UI_CLOSE) {
        return EDITOR_DISMISSED;
    }
    return event->kind == UI_KEY || event->kind == UI_CHARACTER ? handle_keyboard(editor, event)
                                                                : handle_pointer(editor, event);
}
