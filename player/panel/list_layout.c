/* Where the rows of the element list, and their parts, lie. */
#include "player/panel/list.h"

enum {
    LEFT_MARGIN = 4,
    INDENT = 16,
    ARROW_WIDTH = 20,
    CHECKBOX_WIDTH = 22,
    LEAST_NAME_WIDTH = 96,
    JIGGLE_WIDTH = 56,
    EDIT_WIDTH = 46,
    BAR_WIDTH = 14
};

static double height_of_rows(const struct list *list) {
    return max_of(list->size.y - LIST_FOOTER_HEIGHT - LIST_MARGIN, LIST_ROW_HEIGHT);
}

static double left_of_buttons(const struct list *list) {
    return list->size.x - BAR_WIDTH - EDIT_WIDTH - JIGGLE_WIDTH;
}

size_t list_top(const struct list *list) {
    return (size_t)list->scroll.top;
}

size_t list_bottom(const struct list *list) {
    size_t bottom = list_top(list) + list->scroll.page + 1;
    return bottom < rows_count(&list->rows) ? bottom : rows_count(&list->rows);
}

/* However deep the rows that show are, each keeps room for its name. */
static void choose_indent(struct list *list) {
    double least = INFINITY;
    double greatest = 0;
    for (size_t row = list_top(list); row < list_bottom(list); row++) {
        least = min_of(least, rows_at(&list->rows, row)->depth);
        greatest = max_of(greatest, rows_at(&list->rows, row)->depth);
    }
    double room = max_of(
        left_of_buttons(list) - LEFT_MARGIN - ARROW_WIDTH - CHECKBOX_WIDTH - LEAST_NAME_WIDTH, 0);
    double base = clamp_to(ceil(greatest - room / INDENT), 0, least);
    list->base_depth = (size_t)base;
    list->indent = floor(min_of(room / max_of(greatest - base, 1), INDENT));
}

void list_lay_out(struct list *list) {
    list->scroll.track =
        (struct ui_rect){list->size.x - BAR_WIDTH, LIST_MARGIN, BAR_WIDTH, height_of_rows(list)};
    list->scroll.count = rows_count(&list->rows);
    list->scroll.page = (size_t)(height_of_rows(list) / LIST_ROW_HEIGHT);
    ui_scroll_by(&list->scroll, 0);
    choose_indent(list);
}

struct ui_rect list_rect(const struct list *list, struct list_spot spot) {
    size_t levels = rows_at(&list->rows, spot.row)->depth - list->base_depth;
    double left = LEFT_MARGIN + (double)levels * list->indent;
    double buttons = left_of_buttons(list);
    const double edges[LIST_PARTS + 1] = {
        left,    left + ARROW_WIDTH,     left + ARROW_WIDTH + CHECKBOX_WIDTH,
        buttons, buttons + JIGGLE_WIDTH, buttons + JIGGLE_WIDTH + EDIT_WIDTH};
    return (struct ui_rect){edges[spot.part],
                            LIST_MARGIN + (double)(spot.row - list_top(list)) * LIST_ROW_HEIGHT,
                            edges[spot.part + 1] - edges[spot.part], LIST_ROW_HEIGHT};
}

struct list_spot list_spot_at(const struct list *list, struct ui_point point) {
    struct ui_rect all = {0, LIST_MARGIN, list->size.x - BAR_WIDTH, height_of_rows(list)};
    size_t row = ui_rect_holds(all, point)
                     ? list_top(list) + (size_t)((point.y - all.y) / LIST_ROW_HEIGHT)
                     : ROWS_NONE;
    if (row >= list_bottom(list)) {
        return (struct list_spot){ROWS_NONE, LIST_NAME};
    }
    for (struct list_spot spot = {row, 0}; spot.part < LIST_PARTS; spot.part++) {
        if (ui_rect_holds(list_rect(list, spot), point)) {
            return spot;
        }
    }
    return (struct list_spot){row, LIST_NAME};
}
