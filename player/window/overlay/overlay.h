/* What the window shows over the scene. It is drawn on the screen alone, so no export has it. */
#ifndef PLAYER_WINDOW_OVERLAY_OVERLAY_H
#define PLAYER_WINDOW_OVERLAY_OVERLAY_H

#include "player/window/overlay/error_card.h"
#include "player/window/overlay/timeline_bar.h"

/* An empty text shows nothing. */
struct overlay {
    char picked[1024]; /* top left: the end of a path */
    char detail[512];  /* below that */
    char notice[512];  /* bottom left */
    bool alarming;     /* the notice is bad news */
    bool is_compiling; /* top right */
    bool help;
    bool has_band;
    struct ui_rect band; /* the rectangle being dragged */
    struct timeline_bar timeline;
    struct error_card errors;
};

/* Lays it over the window's own framebuffer, whose context is current. False when memory runs
 * out. */
bool overlay_draw(struct overlay *overlay, struct ui_window *window);

#endif
