/* The timeline along the bottom of the window. One that is too small shows only the frame. */
#ifndef PLAYER_WINDOW_OVERLAY_TIMELINE_BAR_H
#define PLAYER_WINDOW_OVERLAY_TIMELINE_BAR_H

#include "player/ui/desktop/window.h"

enum timeline_part {
    TIMELINE_OUTSIDE,
    TIMELINE_BUTTON, /* plays and pauses */
    TIMELINE_TRACK,
    TIMELINE_COUNTER
};

/* A zeroed one is hidden. */
struct timeline_bar {
    bool is_shown;
    bool paused;
    double frame, first, last;
    enum timeline_part hovered;
    double hovered_frame; /* on the track */
};

/* Widens the range to hold the frame. That is for a scene with no frames of its own. */
void timeline_bar_stretch(struct timeline_bar *bar);

enum timeline_part timeline_bar_part_at(const struct timeline_bar *bar,
                                        const struct ui_window *window, struct ui_point at);

/* The nearest frame of the range to a place along the track. */
double timeline_bar_frame_at(const struct timeline_bar *bar, const struct ui_window *window,
                             double x);

/* How far down the window other cards may reach. */
double timeline_bar_top(const struct timeline_bar *bar, const struct ui_window *window);

/* False when memory runs out. */
bool timeline_bar_draw(const struct timeline_bar *bar, struct ui_window *window);

#endif
