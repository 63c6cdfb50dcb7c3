#include "player/window/overlay/error_card.h"

#include "player/window/overlay/card.h"

#include <math.h>

enum {
    WIDEST = 760,
    LEAST_HEIGHT = 150, /* that an error needs */
    INSET = 14,
    HEADER_HEIGHT = 32,
    ERROR_GAP = 8, /* above and below each error, with its notes */
    NOTE_GAP = 6,
    EXCERPT_GAP = 4,
    EXCERPT_HEIGHT = 32,
    EXCERPT_PADDING = 10
};

/* Of the room, which errors after the first may fill. The rest is for the picture. */
static const double USUAL_SHARE = 0.62;

/* It shrinks this far to fit a small window, and is then cut short. */
static const double LEAST_ZOOM = 0.7;

/* The card is laid out twice: with no canvas to find its height, and then to paint it. */
struct pen {
    struct ui_canvas *canvas;
    double width; /* between the insets */
    double y;
};

void error_card_set(struct error_card *card, struct transcript transcript, bool is_over_picture) {
    error_card_free(card);
    *card = (struct error_card){.transcript = transcript, .is_over_picture = is_over_picture};
}

void error_card_free(struct error_card *card) {
    transcript_free(&card->transcript);
    ui_canvas_free(&card->canvas);
}

/* ---- The line of source ---- */

static void paint_caret(struct ui_canvas *canvas, double left, double right, double y,
                        struct ui_color color) {
    const struct ui_point caret[] = {{left + 0.5, y + 3.5}, {left + 3.5, y}, {left + 6.5, y + 3.5}};
    ui_canvas_stroke(canvas, caret, 1.5, color);
    for (int wave = 0; left + 9 + 4 * wave + 3 <= right; wave++) {
        double x = left + 9 + 4 * wave;
        const struct ui_point tilde[] = {{x, y + 2.7}, {x + 2, y + 0.9}, {x + 4, y + 2.7}};
        ui_canvas_stroke(canvas, tilde, 1, color);
    }
}

/* The line loses its indentation, and as much more of its start as keeps the mark in sight. */
static void paint_source(struct ui_canvas *canvas, struct ui_rect room, const struct entry *entry) {
    const char *text = entry->excerpt;
    const char *mark = text + entry->mark_start;
    size_t mark_size = entry->mark_end - entry->mark_start;
    double mark_width = ui_label_width(mark, mark_size);
    text += strspn(text, " ");
    text = text < mark ? text : mark;
    struct ui_point at = {room.x, room.y + EXCERPT_HEIGHT / 2.0 - 3};
    double spare = room.width - fmin(mark_width + 4 * EXCERPT_PADDING, room.width / 2);
    double excess = ui_label_width(text, (size_t)(mark - text)) - spare;
    if (excess > 0) {
        at.x = ui_label_paint(canvas, at, "…", SIZE_MAX, ui_theme.faint_text);
        size_t skipped = ui_label_fit(text, excess + at.x - room.x);
        text = text + skipped < mark ? text + skipped : mark;
    }
    struct ui_color color = entry->kind == ENTRY_NOTE ? ui_theme.hint : ui_theme.alarm;
    at.x = ui_label_paint(canvas, at, text, (size_t)(mark - text), ui_theme.text);
    paint_caret(canvas, at.x, at.x + mark_width, at.y + 9.5, color);
    at.x = ui_label_paint(canvas, at, mark, mark_size, color);
    ui_label(canvas, (struct ui_rect){at.x, at.y, room.x + room.width - at.x, 0}, mark + mark_size,
             ui_theme.text);
}

static void paint_excerpt(const struct pen *pen, const struct entry *entry) {
    struct ui_canvas *canvas = pen->canvas;
    struct ui_rect well = {INSET, pen->y, pen->width, EXCERPT_HEIGHT};
    ui_frame(canvas, well, ui_theme.well, ui_theme.rule);
    struct ui_area clip = ui_canvas_clip(canvas, ui_rect_inset(well, 1, 1));
    double width = ui_label_width(entry->line_number, SIZE_MAX);
    double gutter = ceil(fmax(width, ui_label_width("00", SIZE_MAX))) + 2 * EXCERPT_PADDING;
    struct ui_point number = {well.x + gutter - EXCERPT_PADDING - width,
                              well.y + EXCERPT_HEIGHT / 2.0 - 3};
    ui_label_paint(canvas, number, entry->line_number, SIZE_MAX, ui_theme.faint_text);
    ui_canvas_fill(
        canvas, (struct ui_rect){well.x + gutter, well.y, ui_canvas_hairline(canvas), well.height},
        0, ui_theme.rule);
    well.x += gutter;
    well.width -= gutter;
    paint_source(canvas, ui_rect_inset(well, EXCERPT_PADDING, 0), entry);
    canvas->clip = clip;
}

/* ---- Entries ---- */

static void put_paragraph(struct pen *pen, const char *text, struct ui_color color) {
    do {
        size_t size = ui_label_wrap(text, pen->width);
        if (pen->canvas != NULL) {
            struct ui_point start = {INSET, pen->y + UI_LINE_HEIGHT / 2.0};
            ui_label_paint(pen->canvas, start, text, size, color);
        }
        pen->y += UI_LINE_HEIGHT;
        text += size;
    } while (*text != '\0');
}

/* A long place loses its start, and the code goes if there is no room for both. */
static void paint_place(const struct pen *pen, const struct entry *entry) {
    struct ui_point at = {INSET, pen->y + UI_LINE_HEIGHT / 2.0};
    const char *place = entry->place;
    if (ui_label_width(place, SIZE_MAX) > pen->width) {
        at.x = ui_label_paint(pen->canvas, at, "…", SIZE_MAX, ui_theme.dim_text);
        place = ui_label_tail(place, INSET + pen->width - at.x);
    }
    double end = ui_label_paint(pen->canvas, at, place, SIZE_MAX, ui_theme.dim_text);
    at.x = INSET + pen->width - ui_label_width(entry->code, SIZE_MAX);
    if (at.x > end + INSET) {
        ui_label_paint(pen->canvas, at, entry->code, SIZE_MAX, ui_theme.faint_text);
    }
}

static void put_rule(struct pen *pen) {
    pen->y += ERROR_GAP + 2;
    if (pen->canvas != NULL) {
        struct ui_rect rule = {0, pen->y, pen->width + 2 * INSET, ui_canvas_hairline(pen->canvas)};
        ui_canvas_fill(pen->canvas, rule, 0, ui_theme.rule);
    }
}

static bool is_in_same_file(const char *place, const char *other) {
    size_t size = strlen(place);
    for (int colons = 0; size > 0 && colons < 2;) {
        colons += place[--size] == ':';
    }
    return strncmp(place, other, size + 1) == 0;
}

/* A note's line number says where it is, unless that is in another file than its error. */
static void put_entry(struct pen *pen, const struct entry *entry, const struct entry *error) {
    bool is_note = entry != error;
    if (!is_note && pen->y > HEADER_HEIGHT) {
        put_rule(pen);
    }
    pen->y += is_note ? NOTE_GAP : ERROR_GAP;
    if (entry->place[0] != '\0' && (!is_note || !is_in_same_file(entry->place, error->place))) {
        if (pen->canvas != NULL) {
            paint_place(pen, entry);
        }
        pen->y += UI_LINE_HEIGHT;
    }
    put_paragraph(pen, entry->message, is_note ? ui_theme.hint : ui_theme.text);
    if (entry->line_number[0] != '\0') {
        pen->y += EXCERPT_GAP;
        if (pen->canvas != NULL) {
            paint_excerpt(pen, entry);
        }
        pen->y += EXCERPT_HEIGHT;
    }
}

/* Puts the errors, with their notes, among the first `count` entries. Warnings are left to the
 * terminal. Gives how many errors that is. */
static size_t put_entries(struct pen *pen, const struct transcript *transcript, size_t count) {
    size_t errors = 0;
    const struct entry *error = NULL;
    pen->y = HEADER_HEIGHT;
    for (const struct entry *entry = transcript->entries.items; count > 0; count--, entry++) {
        error = entry->kind == ENTRY_NOTE ? error : entry->kind == ENTRY_ERROR ? entry : NULL;
        errors += entry == error;
        if (error != NULL) {
            put_entry(pen, entry, error);
        }
    }
    pen->y += ERROR_GAP + 2;
    return errors;
}

/* ---- The card ---- */

/* The first error shows whatever its height, and its notes if the window has room. A later one
 * shows whole or not at all. */
static size_t count_fitting(const struct error_card *card, struct pen pen, double room) {
    const struct transcript *transcript = &card->transcript;
    double usual_room = card->is_over_picture ? USUAL_SHARE * room : room;
    size_t fitting = 0;
    for (size_t count = 1; count <= transcript->entries.count; count++) {
        size_t errors = put_entries(&pen, transcript, count);
        bool is_at_error = transcript->entries.items[count - 1].kind == ENTRY_ERROR;
        if (pen.y > (errors > 1 ? usual_room : room) && !(errors == 1 && is_at_error)) {
            break;
        }
        if (errors <= 1 || count == transcript->entries.count ||
            transcript->entries.items[count].kind != ENTRY_NOTE) {
            fitting = count;
        }
    }
    return fitting;
}

static void paint_header(const struct error_card *card, const struct pen *pen, size_t shown) {
    struct ui_canvas *canvas = pen->canvas;
    double width = pen->width + 2 * INSET;
    struct ui_area clip = ui_canvas_clip(canvas, (struct ui_rect){0, 0, width, HEADER_HEIGHT});
    ui_canvas_fill(canvas, (struct ui_rect){0, 0, width, 2 * HEADER_HEIGHT}, CARD_RADIUS,
                   ui_theme.alarm_ground);
    canvas->clip = clip;

    size_t errors = card->transcript.errors;
    char title[64];
    snprintf(title, sizeof title, errors == 1 ? "%zu error" : "%zu errors", errors);
    struct ui_rect rest = {INSET, 0, pen->width, HEADER_HEIGHT};
    rest.x = ui_label(canvas, rest, title, ui_theme.alarm) + INSET;
    rest.width = INSET + pen->width - rest.x;
    char more[64];
    snprintf(more, sizeof more, "%zu more in the terminal", errors - shown);
    const char *subtitle = shown < errors          ? more
                           : card->is_over_picture ? "Showing the last good scene"
                                                   : "Waiting for a save";
    rest.x += fmax(0, rest.width - ui_label_width(subtitle, SIZE_MAX));
    ui_label(canvas, rest, subtitle, ui_theme.dim_text);
}

static bool paint(struct error_card *card, struct ui_point room, double scale) {
    struct pen pen = {.width = room.x - 2 * INSET};
    size_t count = count_fitting(card, pen, room.y);
    put_entries(&pen, &card->transcript, count);
    struct ui_point size = {room.x, fmin(pen.y, room.y)};
    pen.canvas = &card->canvas;
    if (!card_begin(pen.canvas, size, scale)) {
        return false;
    }
    paint_header(card, &pen, put_entries(&pen, &card->transcript, count));
    card->room = room;
    return true;
}

bool error_card_draw(struct error_card *card, const struct ui_window *window, double bottom) {
    struct ui_point room = {fmin(ui_window_size(window).x - 2 * CARD_MARGIN, WIDEST),
                            bottom - CARD_MARGIN};
    if (card->transcript.errors == 0 || room.x <= 0 || room.y <= 0) {
        return true;
    }
    double zoom = fmin(fmax(room.y / LEAST_HEIGHT, LEAST_ZOOM), 1);
    double scale = zoom * window->scale;
    room = (struct ui_point){room.x / zoom, room.y / zoom};
    if ((room.x != card->room.x || room.y != card->room.y || scale != card->canvas.scale) &&
        !paint(card, room, scale)) {
        return false;
    }
    double top = card->is_over_picture ? bottom - card->canvas.height / window->scale : CARD_MARGIN;
    card_lay(window, &card->canvas, (struct ui_point){CARD_MARGIN, top});
    return true;
}
