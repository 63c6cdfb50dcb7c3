/* Paints an edit dialog. */
#include "player/panel/editor.h"

#include <stdio.h>
#include <string.h>

static enum ui_look look_of(const struct editor *editor, struct editor_spot spot, bool muted) {
    if (editor_is_same_spot(spot, editor->hovered)) {
        return UI_HOVERED;
    }
    return muted ? UI_MUTED : UI_PLAIN;
}

static void paint_focus_ring(const struct editor *editor, struct ui_canvas *canvas,
                             struct editor_spot spot, struct ui_rect rect, struct ui_color ground) {
    if (editor_is_same_spot(spot, editor->focus)) {
        ui_frame(canvas, rect, ground, ui_theme.border);
    }
}

/* The line tells apart the instances that share a name. */
static void paint_header(const struct editor *editor, struct ui_canvas *canvas) {
    const struct fmt_tables *tables = editor->edits->tables;
    bool is_node = editor->element < tables->nodes_count;
    const char *note = !is_node ? "acts after its own transforms"
                       : tables->nodes[editor->element].transformation == FMT_NONE
                           ? "acts wherever it is used"
                           : "replaces its own transformation";
    struct ui_rect rect = {EDITOR_MARGIN, 0, ui_label_width(note, SIZE_MAX), EDITOR_HEADER_HEIGHT};
    rect.x = EDITOR_WIDTH - EDITOR_MARGIN - rect.width;
    ui_label(canvas, rect, note, ui_theme.faint_text);
    char line[32];
    snprintf(line, sizeof line, "  line %u", element_place(tables, editor->element).line);
    rect.width = rect.x - 2 * EDITOR_MARGIN - ui_label_width(line, SIZE_MAX);
    rect.x = EDITOR_MARGIN;
    double end = ui_label(canvas, rect, element_name(tables, editor->element), ui_theme.text);
    ui_label_paint(canvas, (struct ui_point){end, ui_rect_middle(rect).y}, line, SIZE_MAX,
                   ui_theme.faint_text);
    ui_canvas_fill(canvas, (struct ui_rect){0, EDITOR_HEADER_HEIGHT - 1, EDITOR_WIDTH, 1}, 0,
                   ui_theme.rule);
}

static void paint_row(const struct editor *editor, struct ui_canvas *canvas, int row) {
    static const char *const axes[EDITOR_ARGUMENTS] = {"x", "y", "z", ""};
    bool ticked = row == editor->ticked;
    struct editor_spot spot = {row, EDITOR_CHECKBOX};
    struct ui_rect rect = editor_rect(spot);
    if (ticked) {
        ui_canvas_fill(canvas, (struct ui_rect){0, rect.y - 3, EDITOR_WIDTH, rect.height + 6}, 0,
                       ui_theme.selection);
    }
    paint_focus_ring(editor, canvas, spot, ui_rect_inset(rect, -4, 0),
                     ticked ? ui_theme.selection : ui_theme.ground);
    double middle = ui_rect_middle(rect).y;
    ui_checkbox(canvas, (struct ui_point){rect.x + 9, middle}, ticked,
                look_of(editor, spot, false));
    ui_label_paint(canvas, (struct ui_point){rect.x + 26, middle}, fmt_transformations[row].name,
                   SIZE_MAX, ticked ? ui_theme.text : ui_theme.dim_text);
    for (spot.column = 0; spot.column < editor_columns(row); spot.column++) {
        bool focused = editor_is_same_spot(spot, editor->focus);
        ui_field_paint(&editor->fields[row][spot.column], canvas, editor_rect(spot),
                       editor_is_angle(spot) ? "°" : axes[spot.column],
                       focused ? UI_ACTIVE : look_of(editor, spot, !ticked));
    }
}

/* Why the scene does not follow what is typed, or NULL. */
static const char *complaint_of(const struct editor *editor) {
    const struct ui_field *field = editor_focused_field(editor);
    if (field != NULL && !ui_field_is_number(field)) {
        return strchr(field->text, ',') != NULL ? "Write a decimal point, as in 1.5"
                                                : "Not a number; the last one stands";
    }
    const struct ui_field *axis = editor->fields[FMT_ROTATE];
    bool has_axis = axis[0].value != 0 || axis[1].value != 0 || axis[2].value != 0;
    return editor->ticked == FMT_ROTATE && !has_axis ? "A zero axis turns nothing" : NULL;
}

static void paint_footer(const struct editor *editor, struct ui_canvas *canvas) {
    static const char *const names[] = {[EDITOR_REVERT] = "Revert", [EDITOR_CLOSE] = "Close"};
    struct ui_rect rect = {0, EDITOR_HEIGHT - EDITOR_FOOTER_HEIGHT, EDITOR_WIDTH,
                           EDITOR_FOOTER_HEIGHT};
    ui_footer(canvas, rect);
    const char *complaint = complaint_of(editor);
    ui_label(canvas, ui_rect_inset(rect, EDITOR_MARGIN, 0),
             complaint != NULL ? complaint : "↑ ↓ or the wheel nudge a number",
             complaint != NULL ? ui_theme.alarm : ui_theme.faint_text);
    for (struct editor_spot spot = {EDITOR_BUTTONS, 0}; spot.column <= EDITOR_CLOSE;
         spot.column++) {
        bool idle = spot.column == EDITOR_REVERT && !editor_is_edited(editor);
        paint_focus_ring(editor, canvas, spot, ui_rect_inset(editor_rect(spot), -2, -2),
                         ui_theme.bar);
        ui_button(canvas, editor_rect(spot), names[spot.column],
                  editor_is_same_spot(spot, editor->pressed) ? UI_ACTIVE
                                                             : look_of(editor, spot, idle));
    }
}

void editor_paint(const struct editor *editor, struct ui_canvas *canvas) {
    struct ui_rect all = {0, 0, canvas->width / canvas->scale, canvas->height / canvas->scale};
    ui_canvas_fill(canvas, all, 0, ui_theme.ground);
    paint_header(editor, canvas);
    for (int row = 0; row < FMT_TRANSFORMATION_KINDS; row++) {
        paint_row(editor, canvas, row);
    }
    paint_footer(editor, canvas);
}
