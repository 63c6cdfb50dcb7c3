/* Paints the element list. */
#include "player/panel/list.h"

#include "format/limits.h"

#include <stdio.h>
#include <string.h>

enum {
    WORD_GAP = 8,
    NAME_SIZE = 2 * LIMIT_NAME_BYTES
};

/* The pointer lights nothing while it drags the bar. */
static struct list_spot hovered(const struct list *list) {
    return list->scroll.dragging ? (struct list_spot){.row = ROWS_NONE}
                                 : list_spot_at(list, list->pointer);
}

static enum ui_look look_of(const struct list *list, struct list_spot spot, bool muted) {
    struct list_spot hover = hovered(list);
    if (hover.row != spot.row || hover.part != spot.part) {
        return muted ? UI_MUTED : UI_PLAIN;
    }
    return list->pressed.row == spot.row && list->pressed.part == spot.part ? UI_ACTIVE
                                                                            : UI_HOVERED;
}

/* A run is named by its stem. */
static void name_row(const struct list *list, size_t row, char name[NAME_SIZE]) {
    const struct fmt_tables *tables = list->edits->tables;
    const struct row *record = rows_at(&list->rows, row);
    const char *own = tables->strings + tables->instances[record->instance].name;
    snprintf(name, NAME_SIZE, "%.*s%s", (int)(record->is_run ? runs_stem_size(own) : strlen(own)),
             own, record->is_run ? "[…]" : "");
}

/* After the name comes a run's length, what an instance places, or what kind of leaf a mention is.
 */
static void paint_name(const struct list *list, struct ui_canvas *canvas, size_t row, bool shown) {
    const struct fmt_tables *tables = list->edits->tables;
    const struct fmt_instance *instance = &tables->instances[rows_at(&list->rows, row)->instance];
    const struct fmt_node *node = rows_node(&list->rows, row);
    struct ui_rect rect = ui_rect_inset(list_rect(list, (struct list_spot){row, LIST_NAME}), 3, 0);
    char name[NAME_SIZE];
    name_row(list, row, name);
    double end = ui_label(canvas, rect, name, shown ? ui_theme.text : ui_theme.faint_text);
    rect.width -= end + WORD_GAP - rect.x;
    rect.x = end + WORD_GAP;
    bool is_mention = (instance->flags & FMT_INSTANCE_MENTION) != 0;
    enum fmt_node_kind kind = fmt_shown_kind(tables, instance->child);
    const char *detail = is_mention ? fmt_node_kind_names[kind] : tables->strings + node->name;
    bool tells_more =
        is_mention ? kind != FMT_GROUP : strcmp(detail, tables->strings + instance->name) != 0;
    if (rows_at(&list->rows, row)->is_run) {
        snprintf(name, sizeof name, "%zu instances", rows_child_count(&list->rows, row));
        detail = name;
        tells_more = true;
    }
    if (tells_more && rect.width > 3 * WORD_GAP) {
        ui_label(canvas, rect, detail, ui_theme.faint_text);
    }
}

static void paint_buttons(const struct list *list, struct ui_canvas *canvas, size_t row,
                          bool muted) {
    element_id element = list_element(list, row);
    struct list_spot jiggle = {row, LIST_JIGGLE};
    bool jiggling = edits_is_jiggling(list->edits, element, JIGGLE_BY_WALL);
    ui_button(canvas, ui_rect_inset(list_rect(list, jiggle), 2, 2), "Jiggle",
              jiggling ? UI_ACTIVE : look_of(list, jiggle, muted));
    if (rows_at(&list->rows, row)->is_run) {
        return;
    }
    struct list_spot edit = {row, LIST_EDIT};
    struct ui_rect rect = ui_rect_inset(list_rect(list, edit), 2, 2);
    ui_button(canvas, rect, "Edit", look_of(list, edit, muted));
    if (edits_is_transformed(list->edits, list_edited_element(list, row))) {
        ui_canvas_fill(canvas, (struct ui_rect){rect.x + rect.width - 7, rect.y + 2, 5, 5}, 2.5,
                       ui_theme.accent);
    }
}

/* A line runs down from the arrow of each ancestor, while the levels stand far enough apart. */
static void paint_guides(const struct list *list, struct ui_canvas *canvas, size_t row) {
    struct ui_rect arrow = list_rect(list, (struct list_spot){row, LIST_ARROW});
    size_t levels = rows_at(&list->rows, row)->depth - list->base_depth;
    for (size_t up = 1; up <= levels && list->indent >= arrow.width / 2; up++) {
        double x = ui_rect_middle(arrow).x - (double)up * list->indent - 0.5;
        struct ui_rect line = {x, arrow.y, ui_canvas_hairline(canvas), arrow.height};
        ui_canvas_fill(canvas, line, 0, ui_theme.rule);
    }
}

static void paint_row(const struct list *list, struct ui_canvas *canvas, size_t row) {
    const struct row *record = rows_at(&list->rows, row);
    struct list_spot arrow = {row, LIST_ARROW};
    struct list_spot checkbox = {row, LIST_CHECKBOX};
    bool selected = row == list->rows.selected;
    bool lit = selected || row == hovered(list).row;
    if (lit) {
        struct ui_rect band = {0, list_rect(list, arrow).y, list->size.x, LIST_ROW_HEIGHT};
        ui_canvas_fill(canvas, band, 0, selected ? ui_theme.selection : ui_theme.hover);
    }
    paint_guides(list, canvas, row);
    if (rows_child_count(&list->rows, row) > 0) {
        ui_disclosure(canvas, ui_rect_middle(list_rect(list, arrow)), record->open,
                      look_of(list, arrow, false));
    }
    bool ticked = rows_is_ticked(&list->rows, row);
    ui_checkbox(canvas, ui_rect_middle(list_rect(list, checkbox)), ticked,
                record->shaded ? UI_MUTED : look_of(list, checkbox, false));
    paint_name(list, canvas, row, ticked && !record->shaded);
    paint_buttons(list, canvas, row, !lit);
}

/* Says where the row under the pointer, or else the selected one, is written. */
static void paint_footer(const struct list *list, struct ui_canvas *canvas) {
    const struct fmt_tables *tables = list->edits->tables;
    size_t row = hovered(list).row == ROWS_NONE ? list->rows.selected : hovered(list).row;
    const char *source = tables->strings + tables->scene->source;
    char text[2 * NAME_SIZE];
    if (row == ROWS_NONE) {
        snprintf(text, sizeof text, "%s", source);
    } else {
        scene_place place = element_place(tables, list_element(list, row));
        char name[NAME_SIZE];
        name_row(list, row, name);
        snprintf(text, sizeof text, "%s:%u · depth %u · %s", place.file, place.line,
                 rows_at(&list->rows, row)->tree_depth, name);
    }
    struct ui_rect rect = {0, list->size.y - LIST_FOOTER_HEIGHT, list->size.x, LIST_FOOTER_HEIGHT};
    ui_footer(canvas, rect);
    ui_label(canvas, ui_rect_inset(rect, 10, 0), text, ui_theme.dim_text);
}

void list_paint(const struct list *list, struct ui_canvas *canvas) {
    ui_canvas_fill(canvas, (struct ui_rect){0, 0, list->size.x, list->size.y}, 0, ui_theme.ground);
    for (size_t row = list_top(list); row < list_bottom(list); row++) {
        paint_row(list, canvas, row);
    }
    ui_scroll_paint(&list->scroll, canvas);
    paint_footer(list, canvas);
}
