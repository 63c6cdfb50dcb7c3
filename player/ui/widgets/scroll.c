#include "player/ui/widgets/scroll.h"

#include <math.h>

enum {
    ROWS_A_NOTCH = 3,
    LEAST_THUMB = 28
};

static double last_top(const struct ui_scroll *scroll) {
    return scroll->count > scroll->page ? (double)(scroll->count - scroll->page) : 0;
}

void ui_scroll_by(struct ui_scroll *scroll, double rows) {
    scroll->top = fmax(0, fmin(scroll->top + rows, last_top(scroll)));
}

void ui_scroll_show(struct ui_scroll *scroll, size_t row) {
    double place = (double)row - floor(scroll->top);
    double page = (double)scroll->page;
    if (place == -1 || place == page) {
        ui_scroll_by(scroll, copysign(1, place));
    } else if (place < 0 || place > page) {
        ui_scroll_by(scroll, place - floor(page / 2));
    }
}

static struct ui_rect thumb_of(const struct ui_scroll *scroll) {
    struct ui_rect thumb = scroll->track;
    thumb.height = fmax(thumb.height * (double)scroll->page / (double)scroll->count, LEAST_THUMB);
    thumb.y += (scroll->track.height - thumb.height) * scroll->top / last_top(scroll);
    return thumb;
}

bool ui_scroll_handle(struct ui_scroll *scroll, const struct ui_event *event) {
    if (last_top(scroll) == 0) {
        scroll->dragging = false;
        return false;
    }
    struct ui_rect thumb = thumb_of(scroll);
    if (event->kind == UI_WHEEL) {
        ui_scroll_by(scroll, -event->notches * ROWS_A_NOTCH);
        return true;
    }
    if (ui_is_left(event, UI_PRESS) && ui_rect_holds(scroll->track, event->at)) {
        scroll->dragging = true;
        scroll->grip = ui_rect_holds(thumb, event->at) ? event->at.y - thumb.y : thumb.height / 2;
    } else if (!scroll->dragging || (event->kind != UI_MOVE && !ui_is_left(event, UI_RELEASE))) {
        return false;
    }
    double travel = fmax(scroll->track.height - thumb.height, 1);
    ui_scroll_by(scroll, (event->at.y - scroll->grip - thumb.y) / travel * last_top(scroll));
    scroll->dragging = event->kind != UI_RELEASE;
    return true;
}

void ui_scroll_paint(const struct ui_scroll *scroll, struct ui_canvas *canvas) {
    if (last_top(scroll) > 0) {
        struct ui_rect thumb = ui_rect_inset(thumb_of(scroll), 4, 2);
        ui_canvas_fill(canvas, thumb, thumb.width / 2,
                       scroll->dragging ? ui_theme.accent : ui_theme.border);
    }
}
