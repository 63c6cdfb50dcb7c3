#include "player/window/overlay/card.h"

#include <math.h>

bool card_begin(struct ui_canvas *canvas, struct ui_point size, double scale) {
    if (!ui_canvas_reset(canvas, (int)ceil(fmax(size.x, 1) * scale),
                         (int)ceil(fmax(size.y, 1) * scale), scale)) {
        return false;
    }
    struct ui_rect whole = {0, 0, size.x, size.y};
    double edge = ui_canvas_hairline(canvas);
    ui_canvas_fill(canvas, whole, CARD_RADIUS, ui_theme.card_edge);
    ui_canvas_fill(canvas, ui_rect_inset(whole, edge, edge), CARD_RADIUS - edge, ui_theme.card);
    return true;
}

void card_lay(const struct ui_window *window, const struct ui_canvas *canvas,
              struct ui_point corner) {
    int left = (int)lround(corner.x * window->scale);
    int top = (int)lround(corner.y * window->scale);
    ui_blit(&window->blitter, canvas,
            (struct ui_area){left, top, left + canvas->width, top + canvas->height}, window->width,
            window->height);
}
