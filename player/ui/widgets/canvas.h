/* A picture in memory that widgets are painted on. Shapes are given in points. */
#ifndef PLAYER_UI_CANVAS_H
#define PLAYER_UI_CANVAS_H

#include "common/array.h"
#include "player/ui/event.h"

struct ui_color {
    uint8_t red, green, blue, alpha;
};

/* In pixels. The right and the bottom lie just outside. */
struct ui_area {
    int left, top, right, bottom;
};

/* A zeroed one is empty. */
struct ui_canvas {
    ARRAY(struct ui_color) pixels; /* from the top row down, multiplied by their alpha */
    int width, height;
    double scale; /* pixels in a point */
    struct ui_area clip;
};

/* Makes it transparent, and of that size in pixels. False when memory runs out. */
bool ui_canvas_reset(struct ui_canvas *canvas, int width, int height, double scale);

void ui_canvas_free(struct ui_canvas *canvas);

/* The thickness of a thin line: about a point, and a whole number of pixels. */
static inline double ui_canvas_hairline(const struct ui_canvas *canvas) {
    return (canvas->scale < 1 ? 1 : (int)canvas->scale) / canvas->scale;
}

/* Narrows the clip to a rectangle, and returns the old one for the caller to put back. */
struct ui_area ui_canvas_clip(struct ui_canvas *canvas, struct ui_rect rect);

/* Lays a colour over `coverage`, in 0..1, of one pixel. */
void ui_canvas_blend(struct ui_canvas *canvas, int x, int y, struct ui_color color,
                     double coverage);

/* A rectangle with its edges on whole pixels, and its corners rounded by `radius`. */
void ui_canvas_fill(struct ui_canvas *canvas, struct ui_rect rect, double radius,
                    struct ui_color color);

/* A smooth line with round ends, bent once. */
void ui_canvas_stroke(struct ui_canvas *canvas, const struct ui_point points[3], double width,
                      struct ui_color color);

#endif
