/* Measures and paints lines of UTF-8. A control character, or one that the typeface lacks, appears
 * as its number: <U+9B5A>. Widths are in points, and the same at any density. */
#ifndef PLAYER_UI_LABEL_H
#define PLAYER_UI_LABEL_H

#include "player/ui/widgets/canvas.h"

enum {
    UI_LINE_HEIGHT = 19
};

/* The width of at most `size` bytes; SIZE_MAX for all. */
double ui_label_width(const char *text, size_t size);

/* How many bytes from the start fit in a width. It reads no further. */
size_t ui_label_fit(const char *text, double width);

/* How many bytes make a paragraph's first line: whole words if possible, and never none. */
size_t ui_label_wrap(const char *text, double width);

/* The longest end of the text that fits in a width. */
const char *ui_label_tail(const char *text, double width);

/* Paints at most `size` bytes, from `start` to the right and centred on its height. Returns the x
 * at which they end. */
double ui_label_paint(struct ui_canvas *canvas, struct ui_point start, const char *text,
                      size_t size, struct ui_color color);

/* The same at the left of a rectangle, cut short with an ellipsis if need be. */
double ui_label(struct ui_canvas *canvas, struct ui_rect rect, const char *text,
                struct ui_color color);

#endif
