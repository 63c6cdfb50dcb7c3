/* What the window shows over the scene. It is drawn on the screen alone, so no export has it. */
#ifndef PLAYER_WINDOW_OVERLAY_H
#define PLAYER_WINDOW_OVERLAY_H

#include "player/ui/desktop/window.h"

/* An empty text shows nothing. */
struct overlay {
    char picked[1024]; /* top left: the end of a path */
    char detail[512];  /* below that */
    char counter[64];  /* bottom right */
    char notice[512];  /* bottom left */
    bool alarming;     /* the notice is bad news */
    bool help;
    bool has_band;
    struct ui_rect band; /* the rectangle being dragged */
};

/* Lays it over the window's own framebuffer, whose context is current. False when memory runs
 * out. */
bool overlay_draw(const struct overlay *overlay, struct ui_window *window);

#endif
