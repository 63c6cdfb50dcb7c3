#include "player/window/overlay.h"

#include "player/ui/widgets/widgets.h"

#include <math.h>

enum {
    MARGIN = 8,       /* round a card */
    PADDING = 9,      /* left and right of its text */
    LEADING = 3,      /* above and below its text */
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

/* Each card is painted on a canvas of its own size, so that the cost follows the text and not the
 * window. */
static bool begin_card(struct ui_canvas *canvas, struct ui_point size, double scale) {
    if (!ui_canvas_reset(canvas, (int)ceil(fmax(size.x, 1) * scale), (int)ceil(size.y * scale),
                         scale)) {
        return false;
    }
    ui_canvas_fill(canvas, (struct ui_rect){0, 0, size.x, size.y}, 6, ui_theme.card);
    return true;
}

static void lay_card(struct ui_window *window, struct ui_point corner) {
    const struct ui_canvas *canvas = &window->canvas;
    int left = (int)lround(corner.x * window->scale);
    int top = (int)lround(corner.y * window->scale);
    ui_blit(&window->blitter, canvas,
            (struct ui_area){left, top, left + canvas->width, top + canvas->height}, window->width,
            window->height);
}

static struct ui_point card_size(double text_width, int lines) {
    return (struct ui_point){text_width + 2 * PADDING, lines * UI_LINE_HEIGHT + 2 * LEADING};
}

static struct ui_point line_start(int line) {
    return (struct ui_point){PADDING, LEADING + (line + 0.5) * UI_LINE_HEIGHT};
}

static double room_for_text(const struct ui_window *window) {
    return ui_window_size(window).x - 2 * (MARGIN + PADDING);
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
    if (!begin_card(canvas, card_size(width, overlay->detail[0] == '\0' ? 1 : 2), window->scale)) {
        return false;
    }
    struct ui_point pen = line_start(0);
    pen.x = ui_label_paint(canvas, pen, lead, SIZE_MAX, ui_theme.dim_text);
    ui_label_paint(canvas, pen, path, SIZE_MAX, ui_theme.text);
    ui_label_paint(canvas, line_start(1), detail, SIZE_MAX, ui_theme.dim_text);
    lay_card(window, (struct ui_point){MARGIN, MARGIN});
    return true;
}

static struct ui_point counter_size(const struct overlay *overlay) {
    return overlay->counter[0] == '\0' ? (struct ui_point){0, 0}
                                       : card_size(ui_label_width(overlay->counter, SIZE_MAX), 1);
}

static bool draw_counter(const struct overlay *overlay, struct ui_window *window) {
    struct ui_point room = ui_window_size(window);
    struct ui_point size = counter_size(overlay);
    if (!begin_card(&window->canvas, size, window->scale)) {
        return false;
    }
    ui_label_paint(&window->canvas, line_start(0), overlay->counter, SIZE_MAX, ui_theme.dim_text);
    lay_card(window, (struct ui_point){room.x - MARGIN - size.x, room.y - MARGIN - size.y});
    return true;
}

/* It stands beside the counter, or above it if both do not fit. */
static bool draw_notice(const struct overlay *overlay, struct ui_window *window) {
    const char *starts[NOTICE_LINES + 1] = {overlay->notice};
    int lines = 0;
    double width = 0;
    for (; lines < NOTICE_LINES && starts[lines][0] != '\0'; lines++) {
        size_t size = ui_label_wrap(starts[lines], room_for_text(window));
        width = fmax(width, ui_label_width(starts[lines], size));
        starts[lines + 1] = starts[lines] + size;
    }
    struct ui_point size = card_size(width, lines);
    if (!begin_card(&window->canvas, size, window->scale)) {
        return false;
    }
    for (int i = 0; i < lines; i++) {
        ui_label_paint(&window->canvas, line_start(i), starts[i],
                       (size_t)(starts[i + 1] - starts[i]),
                       overlay->alarming ? ui_theme.alarm : ui_theme.text);
    }
    struct ui_point room = ui_window_size(window);
    struct ui_point counter = counter_size(overlay);
    bool crowded = counter.x > 0 && size.x + counter.x + 3 * MARGIN > room.x;
    double bottom = room.y - MARGIN - (crowded ? counter.y + MARGIN / 2.0 : 0);
    lay_card(window, (struct ui_point){MARGIN, bottom - size.y});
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
    double zoom = fmin(1, fmin(room.x / (size.x + MARGIN), room.y / (size.y + MARGIN)));
    struct ui_canvas *canvas = &window->canvas;
    if (!begin_card(canvas, size, window->scale * zoom)) {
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
    lay_card(window, (struct ui_point){(room.x - size.x * zoom) / 2, (room.y - size.y * zoom) / 2});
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

bool overlay_draw(const struct overlay *overlay, struct ui_window *window) {
    return (!overlay->has_band || draw_band(overlay->band, window)) &&
           (overlay->picked[0] == '\0' || draw_pick(overlay, window)) &&
           (overlay->counter[0] == '\0' || draw_counter(overlay, window)) &&
           (overlay->notice[0] == '\0' || draw_notice(overlay, window)) &&
           (!overlay->help || draw_help(window));
}
