#include "player/window/overlay/timeline_bar.h"

#include "format/tables.h"
#include "player/window/overlay/card.h"

#include <math.h>
#include <stdio.h>

enum {
    HEIGHT = 28,
    BUTTON_WIDTH = 34,
    SPACING = 12, /* between the track and the text on each side */
    TRACK_THICKNESS = 4,
    KNOB_RADIUS = 6,
    LEAST_TRACK = 48,
    LEAST_WINDOW_HEIGHT = 4 * HEIGHT
};

struct label {
    char text[48];
    double width;
};

/* Within the card, but for the card itself. */
struct layout {
    struct ui_rect card;
    bool has_track;
    double track_start, track_end, counter_start;
    struct label first, last, counter;
};

void timeline_bar_stretch(struct timeline_bar *bar) {
    while (bar->frame > bar->last) {
        bar->last = 2 * bar->last + 1;
    }
    while (bar->frame < bar->first) {
        bar->first = fmin(2 * bar->first, -DEFAULT_FRAME_COUNT);
    }
}

static struct label label_of(const char *lead, double frame) {
    struct label label;
    snprintf(label.text, sizeof label.text, "%s%.16g", lead, frame);
    label.width = ui_label_width(label.text, SIZE_MAX);
    return label;
}

/* The counter has room for any frame of the range, so that the track holds still. */
static struct layout lay_out(const struct timeline_bar *bar, const struct ui_window *window) {
    struct ui_point room = ui_window_size(window);
    struct layout layout = {
        .card = {CARD_MARGIN, room.y - CARD_MARGIN - HEIGHT, room.x - 2 * CARD_MARGIN, HEIGHT},
        .first = label_of("", bar->first),
        .last = label_of("", bar->last),
        .counter = label_of("frame ", bar->frame)};
    double widest = fmax(label_of("frame ", bar->first).width, label_of("frame ", bar->last).width);
    layout.counter_start = floor(layout.card.width - SPACING - fmax(widest, layout.counter.width));
    layout.track_start = ceil(BUTTON_WIDTH + layout.first.width + SPACING);
    layout.track_end = floor(layout.counter_start - 3 * SPACING - layout.last.width);
    layout.has_track =
        layout.track_end - layout.track_start >= LEAST_TRACK && room.y >= LEAST_WINDOW_HEIGHT;
    if (!layout.has_track) {
        layout.counter = label_of(bar->paused ? "paused · frame " : "frame ", bar->frame);
        struct ui_point size = card_size(layout.counter.width, 1);
        layout.card = (struct ui_rect){room.x - CARD_MARGIN - size.x, room.y - CARD_MARGIN - size.y,
                                       size.x, size.y};
    }
    return layout;
}

enum timeline_part timeline_bar_part_at(const struct timeline_bar *bar,
                                        const struct ui_window *window, struct ui_point at) {
    if (!bar->is_shown) {
        return TIMELINE_OUTSIDE;
    }
    struct layout layout = lay_out(bar, window);
    struct ui_rect reach = layout.card;
    reach.height += CARD_MARGIN; /* the edge of a screen is the easiest place to hit */
    if (!layout.has_track || !ui_rect_holds(reach, at)) {
        return TIMELINE_OUTSIDE;
    }
    double x = at.x - layout.card.x;
    return x < BUTTON_WIDTH - KNOB_RADIUS       ? TIMELINE_BUTTON
           : x < layout.counter_start - SPACING ? TIMELINE_TRACK
                                                : TIMELINE_COUNTER;
}

double timeline_bar_frame_at(const struct timeline_bar *bar, const struct ui_window *window,
                             double x) {
    struct layout layout = lay_out(bar, window);
    double share =
        (x - layout.card.x - layout.track_start) / (layout.track_end - layout.track_start);
    return bar->first + round(fmin(fmax(share, 0), 1) * (bar->last - bar->first));
}

double timeline_bar_top(const struct timeline_bar *bar, const struct ui_window *window) {
    return bar->is_shown ? lay_out(bar, window).card.y - CARD_GAP
                         : ui_window_size(window).y - CARD_MARGIN;
}

/* ---- Painting ---- */

static double place_of(const struct timeline_bar *bar, const struct layout *layout, double frame) {
    double share = (frame - bar->first) / fmax(bar->last - bar->first, 1);
    return layout->track_start +
           fmin(fmax(share, 0), 1) * (layout->track_end - layout->track_start);
}

/* It shows what a click would do. The triangle is outlines, one within another. */
static void paint_button(const struct timeline_bar *bar, struct ui_canvas *canvas) {
    struct ui_color color =
        bar->hovered == TIMELINE_BUTTON ? ui_theme.on_accent : ui_theme.dim_text;
    double x = CARD_PADDING + 7;
    double y = HEIGHT / 2.0;
    if (!bar->paused) {
        ui_canvas_fill(canvas, (struct ui_rect){x - 4, y - 5, 3, 10}, 1, color);
        ui_canvas_fill(canvas, (struct ui_rect){x + 2, y - 5, 3, 10}, 1, color);
        return;
    }
    for (int size = 4; size > 0; size--) {
        struct ui_point corners[] = {{x - 3, y - size}, {x - 3 + 1.7 * size, y}, {x - 3, y + size}};
        ui_canvas_stroke(canvas, corners, 2, color);
    }
    ui_canvas_fill(canvas, (struct ui_rect){x - 4, y - 5, 2, 10}, 1, color);
}

static void paint_track(const struct timeline_bar *bar, const struct layout *layout,
                        struct ui_canvas *canvas) {
    double y = HEIGHT / 2.0;
    double knob = round(place_of(bar, layout, bar->frame));
    struct ui_rect track = {layout->track_start, y - TRACK_THICKNESS / 2.0,
                            layout->track_end - layout->track_start, TRACK_THICKNESS};
    ui_canvas_fill(canvas, track, TRACK_THICKNESS / 2.0, ui_theme.lit_control);
    track.width = knob - track.x;
    ui_canvas_fill(canvas, track, TRACK_THICKNESS / 2.0, ui_theme.accent);
    double radius = KNOB_RADIUS + (bar->hovered == TIMELINE_TRACK);
    ui_canvas_fill(canvas, ui_rect_inset((struct ui_rect){knob, y, 0, 0}, -radius, -radius), radius,
                   ui_theme.text);
}

static void paint(const struct timeline_bar *bar, const struct layout *layout,
                  struct ui_canvas *canvas) {
    double y = HEIGHT / 2.0;
    paint_button(bar, canvas);
    ui_label_paint(canvas, (struct ui_point){BUTTON_WIDTH, y}, layout->first.text, SIZE_MAX,
                   ui_theme.dim_text);
    paint_track(bar, layout, canvas);
    ui_label_paint(canvas, (struct ui_point){layout->track_end + SPACING, y}, layout->last.text,
                   SIZE_MAX, ui_theme.dim_text);
    ui_canvas_fill(canvas,
                   (struct ui_rect){layout->counter_start - SPACING, 7, ui_canvas_hairline(canvas),
                                    HEIGHT - 14},
                   0, ui_theme.lit_control);
    ui_label_paint(canvas, (struct ui_point){layout->counter_start, y}, layout->counter.text,
                   SIZE_MAX, ui_theme.text);
}

/* The frame that a click would go to. */
static bool draw_tooltip(const struct timeline_bar *bar, const struct layout *layout,
                         struct ui_window *window) {
    struct label label = label_of("", bar->hovered_frame);
    struct ui_point size = card_size(label.width, 1);
    if (!card_begin(&window->canvas, size, window->scale)) {
        return false;
    }
    ui_label_paint(&window->canvas, card_line(0), label.text, SIZE_MAX, ui_theme.text);
    double middle = layout->card.x + place_of(bar, layout, bar->hovered_frame);
    card_lay(window, &window->canvas,
             (struct ui_point){middle - size.x / 2, layout->card.y - CARD_GAP - size.y});
    return true;
}

bool timeline_bar_draw(const struct timeline_bar *bar, struct ui_window *window) {
    if (!bar->is_shown) {
        return true;
    }
    struct layout layout = lay_out(bar, window);
    struct ui_canvas *canvas = &window->canvas;
    if (!card_begin(canvas, (struct ui_point){layout.card.width, layout.card.height},
                    window->scale)) {
        return false;
    }
    if (layout.has_track) {
        paint(bar, &layout, canvas);
    } else {
        ui_label_paint(canvas, card_line(0), layout.counter.text, SIZE_MAX, ui_theme.dim_text);
    }
    card_lay(window, canvas, (struct ui_point){layout.card.x, layout.card.y});
    return !layout.has_track || bar->hovered != TIMELINE_TRACK ||
           draw_tooltip(bar, &layout, window);
}
