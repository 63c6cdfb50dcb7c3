/* The colours, and the widgets that have no state of their own. */
#ifndef PLAYER_UI_WIDGETS_H
#define PLAYER_UI_WIDGETS_H

#include "player/ui/widgets/label.h"

struct ui_theme {
    struct ui_color ground, well, bar, rule, hover, selection;
    struct ui_color control, lit_control, border;
    struct ui_color text, dim_text, faint_text;
    struct ui_color accent, on_accent, alarm, alarm_ground, hint;
    struct ui_color card, card_edge; /* behind text that lies over a picture */
};

extern const struct ui_theme ui_theme;

enum ui_look {
    UI_PLAIN,
    UI_MUTED, /* it works, but matters little just now */
    UI_HOVERED,
    UI_ACTIVE /* pressed, or at work */
};

/* A rounded rectangle with a thin border. */
void ui_frame(struct ui_canvas *canvas, struct ui_rect rect, struct ui_color fill,
              struct ui_color border);

void ui_button(struct ui_canvas *canvas, struct ui_rect rect, const char *text, enum ui_look look);

void ui_checkbox(struct ui_canvas *canvas, struct ui_point middle, bool ticked, enum ui_look look);

/* The arrow that opens and closes a branch. */
void ui_disclosure(struct ui_canvas *canvas, struct ui_point middle, bool open, enum ui_look look);

/* The ground of a strip along the bottom of a window. */
void ui_footer(struct ui_canvas *canvas, struct ui_rect rect);

#endif
