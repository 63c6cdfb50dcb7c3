#include "player/window/overlay/overlay.h"

#include "player/window/overlay/card.h"

#include <math.h>

enum {
    NOTICE_LINES = 6, /* at most */
    HELP_PADDING = 14,
    HELP_KEY_WIDTH = 96,
    HELP_WIDTH = 320
};

/* An empty row leaves half a line. */
static const char *const HELP[][2] = {
    {"Click", "Pick"},
    {"Drag", "Pick a rectangle"},
    {"Right drag", "Orbit, or pan a flat scene"},
    {"Middle drag", "Pan"},
    {"Wheel", "Zoom"},
    {"f   r", "Fit, or reset the view"},
    {"c", "Copy the view as a camera"},
    {NULL, NULL},
    {"Space", "Pause or play"},
    {"←   →", "Step back or on"},
    {"Home", "Restart"},
    {"a   g", "Export a film: BMP, GIF"},
    {NULL, NULL},
    {"t", "Ray tracing"},
    {"b", "Level boxes"},
    {"p", "Element window"},
    {"h", "This help"},
    {"Esc   q", "Quit"},
};

static double room_for_text(const struct ui_window *window) {
    return ui_window_size(window).x - 2 * (CARD_MARGIN + CARD_PADDING);
}

/* A long path loses its start, since its last steps say the most. */
static bool draw_pick(const struct overlay *overlay, struct ui_window *window) {
    const char *path = overlay->picked;
    const char *lead = ui_label_width(path, SIZE_MAX) > room_for_text(window) ? "…" : "";
    double lead_width = ui_label_width(lead, SIZE_MAX);
    path = ui_label_tail(path, room_for_text(window) - lead_width);
    const char *detail = ui_label_tail(overlay->detail, room_for_text(window));
    double width =
        fmax(lead_width + ui_label_width(path, SIZE_MAX), ui_label_width(detail, SIZE_MAX));
    struct ui_canvas *canvas = &window->canvas;
    if (!card_begin(canvas, card_size(width, overlay->detail[0] == '\0' ? 1 : 2), window->scale)) {
        return false;
    }
    struct ui_point pen = card_line(0);
    pen.x = ui_label_paint(canvas, pen, lead, SIZE_MAX, ui_theme.dim_text);
    ui_label_paint(canvas, pen, path, SIZE_MAX, ui_theme.text);
    ui_label_paint(canvas, card_line(1), detail, SIZE_MAX, ui_theme.dim_text);
    card_lay(window, &window->canvas, (struct ui_point){CARD_MARGIN, CARD_MARGIN});
    return true;
}

static bool draw_compiling(struct ui_window *window) {
    static const char TEXT[] = "Compiling…";
    struct ui_point size = card_size(ui_label_width(TEXT, SIZE_MAX), 1);
    if (!card_begin(&window->canvas, size, window->scale)) {
        return false;
    }
    ui_label_paint(&window->canvas, card_line(0), TEXT, SIZE_MAX, ui_theme.hint);
    card_lay(window, &window->canvas,
             (struct ui_point){ui_window_size(window).x - CARD_MARGIN - size.x, CARD_MARGIN});
    return true;
}

/* It stands on `bottom`, and raises that. */
static bool draw_notice(const struct overlay *overlay, struct ui_window *window, double *bottom) {
    const char *starts[NOTICE_LINES + 1] = {overlay->notice};
    int lines = 0;
    double width = 0;
    for (; lines < NOTICE_LINES && starts[lines][0] != '\0'; lines++) {
        size_t size = ui_label_wrap(starts[lines], room_for_text(window));
        width = fmax(width, ui_label_width(starts[lines], size));
        starts[lines + 1] = starts[lines] + size;
    }
    struct ui_point size = card_size(width, lines);
    if (!card_begin(&window->canvas, size, window->scale)) {
        return false;
    }
    for (int i = 0; i < lines; i++) {
        ui_label_paint(&window->canvas, card_line(i), starts[i],
                       (size_t)(starts[i + 1] - starts[i]),
                       overlay->alarming ? ui_theme.alarm : ui_theme.text);
    }
    *bottom -= size.y;
    card_lay(window, &window->canvas, (struct ui_point){CARD_MARGIN, *bottom});
    *bottom -= CARD_GAP;
    return true;
}

static double help_row_height(size_t row) {
    return HELP[row][0] == NULL ? UI_LINE_HEIGHT / 2.0 : UI_LINE_HEIGHT;
}

/* It shrinks to fit a small window. */
static bool draw_help(struct ui_window *window) {
    struct ui_point size = {HELP_WIDTH, 2 * HELP_PADDING};
    for (size_t row = 0; row < COUNT_OF(HELP); row++) {
        size.y += help_row_height(row);
    }
    struct ui_point room = ui_window_size(window);
    double zoom = fmin(1, fmin(room.x / (size.x + CARD_MARGIN), room.y / (size.y + CARD_MARGIN)));
    struct ui_canvas *canvas = &window->canvas;
    if (!card_begin(canvas, size, window->scale * zoom)) {
        return false;
    }
    double y = HELP_PADDING + UI_LINE_HEIGHT / 2.0;
    for (size_t row = 0; row < COUNT_OF(HELP); row++) {
        if (HELP[row][0] != NULL) {
            ui_label_paint(canvas, (struct ui_point){HELP_PADDING, y}, HELP[row][0], SIZE_MAX,
                           ui_theme.text);
            ui_label_paint(canvas, (struct ui_point){HELP_PADDING + HELP_KEY_WIDTH, y},
                           HELP[row][1], SIZE_MAX, ui_theme.dim_text);
        }
        y += help_row_height(row);
    }
    card_lay(window, &window->canvas,
             (struct ui_point){(room.x - size.x * zoom) / 2, (room.y - size.y * zoom) / 2});
    return true;
}

/* Stretches one pixel over the area. */
static bool tint(struct ui_window *window, struct ui_area area, struct ui_color color,
                 double strength) {
    if (!ui_canvas_reset(&window->canvas, 1, 1, 1)) {
        return false;
    }
    ui_canvas_blend(&window->canvas, 0, 0, color, strength);
    ui_blit(&window->blitter, &window->canvas, area, window->width, window->height);
    return true;
}

static bool draw_band(struct ui_rect band, struct ui_window *window) {
    double scale = window->scale;
    int edge = (int)fmax(1, scale);
    int left = (int)(band.x * scale);
    int top = (int)(band.y * scale);
    int right = (int)((band.x + band.width) * scale) + 1;
    int bottom = (int)((band.y + band.height) * scale) + 1;
    return tint(window, (struct ui_area){left, top, right, bottom}, ui_theme.accent, 0.3) &&
           tint(window, (struct ui_area){left, top, right, top + edge}, ui_theme.text, 1) &&
           tint(window, (struct ui_area){left, bottom - edge, right, bottom}, ui_theme.text, 1) &&
           tint(window, (struct ui_area){left, top, left + edge, bottom}, ui_theme.text, 1) &&
           tint(window, (struct ui_area){right - edge, top, right, bottom}, ui_theme.text, 1);
}

bool overlay_draw(struct overlay *overlay, struct ui_window *window) {
    double bottom = timeline_bar_top(&overlay->timeline, window);
    return (!overlay->has_band || draw_band(overlay->band, window)) &&
           (overlay->picked[0] == '\0' || draw_pick(overlay, window)) &&
           (overlay->notice[0] == '\0' || draw_notice(overlay, window, &bottom)) &&
           error_card_draw(&overlay->errors, window, bottom) &&
           (!overlay->is_compiling || draw_compiling(window)) &&
           timeline_bar_draw(&overlay->timeline, window) && (!overlay->help || draw_help(window));
}
