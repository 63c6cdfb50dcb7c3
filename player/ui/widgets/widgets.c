#include "player/ui/widgets/widgets.h"

#include <math.h>

const struct ui_theme ui_theme = {
    .ground = {32, 35, 41, 255},
    .well = {22, 24, 28, 255},
    .bar = {27, 29, 34, 255},
    .rule = {52, 56, 65, 255},
    .hover = {41, 45, 53, 255},
    .selection = {40, 62, 96, 255},
    .control = {50, 55, 64, 255},
    .lit_control = {70, 77, 90, 255},
    .border = {96, 104, 119, 255},
    .text = {228, 231, 236, 255},
    .dim_text = {156, 164, 177, 255},
    .faint_text = {112, 120, 133, 255},
    .accent = {72, 140, 240, 255},
    .on_accent = {255, 255, 255, 255},
    .alarm = {255, 128, 116, 255},
    .alarm_ground = {70, 36, 38, 255},
    .hint = {132, 190, 255, 255},
    .card = {27, 29, 34, 238},
    .card_edge = {66, 71, 82, 200},
};

enum {
    RADIUS = 4,
    CHECKBOX_SIDE = 14
};

void ui_frame(struct ui_canvas *canvas, struct ui_rect rect, struct ui_color fill,
              struct ui_color border) {
    double thickness = ui_canvas_hairline(canvas);
    ui_canvas_fill(canvas, rect, RADIUS, border);
    ui_canvas_fill(canvas, ui_rect_inset(rect, thickness, thickness), RADIUS - thickness, fill);
}

void ui_button(struct ui_canvas *canvas, struct ui_rect rect, const char *text, enum ui_look look) {
    const struct ui_color looks[][2] = {
        [UI_PLAIN] = {ui_theme.control, ui_theme.text},
        [UI_MUTED] = {ui_theme.hover, ui_theme.dim_text},
        [UI_HOVERED] = {ui_theme.lit_control, ui_theme.on_accent},
        [UI_ACTIVE] = {ui_theme.accent, ui_theme.on_accent},
    };
    ui_canvas_fill(canvas, rect, RADIUS, looks[look][0]);
    struct ui_point start = ui_rect_middle(rect);
    start.x -= ui_label_width(text, SIZE_MAX) / 2;
    start.y -= 0.5;
    ui_label_paint(canvas, start, text, SIZE_MAX, looks[look][1]);
}

void ui_checkbox(struct ui_canvas *canvas, struct ui_point middle, bool ticked, enum ui_look look) {
    double x = round(middle.x);
    double y = round(middle.y);
    struct ui_rect box = {x - CHECKBOX_SIDE / 2.0, y - CHECKBOX_SIDE / 2.0, CHECKBOX_SIDE,
                          CHECKBOX_SIDE};
    bool muted = look == UI_MUTED;
    struct ui_color fill = !ticked ? ui_theme.well : muted ? ui_theme.lit_control : ui_theme.accent;
    ui_frame(canvas, box, fill,
             look >= UI_HOVERED ? ui_theme.text
             : ticked           ? fill
                                : ui_theme.border);
    if (ticked) {
        const struct ui_point tick[] = {{x - 3.5, y + 0.2}, {x - 1, y + 2.8}, {x + 3.5, y - 2.8}};
        ui_canvas_stroke(canvas, tick, 1.8, muted ? ui_theme.dim_text : ui_theme.on_accent);
    }
}

void ui_disclosure(struct ui_canvas *canvas, struct ui_point middle, bool open, enum ui_look look) {
    double x = middle.x;
    double y = middle.y;
    const struct ui_point down[] = {{x - 3.5, y - 1.5}, {x, y + 2}, {x + 3.5, y - 1.5}};
    const struct ui_point right[] = {{x - 1.5, y - 3.5}, {x + 2, y}, {x - 1.5, y + 3.5}};
    ui_canvas_stroke(canvas, open ? down : right, 1.5,
                     look >= UI_HOVERED ? ui_theme.on_accent : ui_theme.dim_text);
}

void ui_footer(struct ui_canvas *canvas, struct ui_rect rect) {
    ui_canvas_fill(canvas, rect, 0, ui_theme.bar);
    rect.height = 1;
    ui_canvas_fill(canvas, rect, 0, ui_theme.rule);
}
