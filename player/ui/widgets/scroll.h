/* Which rows of a long list show, and the bar that moves them. */
#ifndef PLAYER_UI_SCROLL_H
#define PLAYER_UI_SCROLL_H

#include "player/ui/widgets/widgets.h"

/* Its owner sets the first three, and calls ui_scroll_by(0) when they change. */
struct ui_scroll {
    struct ui_rect track;
    size_t count; /* rows in all */
    size_t page;  /* rows that show whole; at least 1 */
    double top;   /* the first that shows, with what a touchpad has moved towards the next */
    bool dragging;
    double grip; /* where the thumb is held, from its top */
};

void ui_scroll_by(struct ui_scroll *scroll, double rows);

/* Brings a row into drawable: by a step if it is next to those that show, else to the middle. */
void ui_scroll_show(struct ui_scroll *scroll, size_t row);

/* Takes the wheel, and the pointer on the bar. False if the event is not for it. */
bool ui_scroll_handle(struct ui_scroll *scroll, const struct ui_event *event);

void ui_scroll_paint(const struct ui_scroll *scroll, struct ui_canvas *canvas);

#endif
