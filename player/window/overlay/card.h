/* The rounded panels that hold whatever lies over the picture. Each is painted on a canvas of its
 * own size, so that the cost follows the text and not the window. */
#ifndef PLAYER_WINDOW_OVERLAY_CARD_H
#define PLAYER_WINDOW_OVERLAY_CARD_H

#include "player/ui/desktop/window.h"
#include "player/ui/widgets/widgets.h"

enum {
    CARD_MARGIN = 8,  /* to the window's edge */
    CARD_GAP = 4,     /* to the next card */
    CARD_PADDING = 9, /* left and right of its text */
    CARD_LEADING = 3, /* above and below its text */
    CARD_RADIUS = 6
};

static inline struct ui_point card_size(double text_width, int lines) {
    return (struct ui_point){text_width + 2 * CARD_PADDING,
                             lines * UI_LINE_HEIGHT + 2 * CARD_LEADING};
}

/* Where a line of its text starts. */
static inline struct ui_point card_line(int line) {
    return (struct ui_point){CARD_PADDING, CARD_LEADING + (line + 0.5) * UI_LINE_HEIGHT};
}

/* Makes the canvas an empty card. False when memory runs out. */
bool card_begin(struct ui_canvas *canvas, struct ui_point size, double scale);

/* Lays it over the bound framebuffer. */
void card_lay(const struct ui_window *window, const struct ui_canvas *canvas,
              struct ui_point corner);

#endif
