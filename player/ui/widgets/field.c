#include "player/ui/widgets/field.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PADDING = 6,
    NAME_WIDTH = 10
};

void ui_field_set(struct ui_field *field, double value) {
    field->value = value;
    field->caret = (size_t)snprintf(field->text, sizeof field->text, "%.12g", value + 0.0);
    field->selected = true;
}

/* The numbers of a scene's text: strtod alone would take "0x1p3" and "nan" too. */
static bool parse(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && end[strspn(end, " ")] == '\0' &&
           text[strspn(text, "0123456789+-.eE ")] == '\0' && isfinite(*value);
}

bool ui_field_is_number(const struct ui_field *field) {
    double value = 0;
    return parse(field->text, &value);
}

/* Replaces the selection, or else the bytes from `start` to `end`, with one character or none. */
static bool replace(struct ui_field *field, size_t start, size_t end, char character) {
    size_t size = strlen(field->text);
    size_t added = character == '\0' ? 0 : 1;
    start = field->selected ? 0 : start;
    end = field->selected || end > size ? size : end;
    if (size - (end - start) + added >= sizeof field->text) {
        return false;
    }
    memmove(field->text + start + added, field->text + end, size - end + 1);
    memset(field->text + start, character, added);
    field->caret = start + added;
    field->selected = false;
    double value = 0;
    bool is_number = parse(field->text, &value);
    field->value = is_number ? value : field->value;
    return is_number;
}

static bool nudge(struct ui_field *field, double steps, bool large) {
    double change = steps * field->step * (large ? 10 : 1);
    double value = field->value + change;
    /* 0.3 less three times 0.1 should read 0, and not -2.8e-17. */
    ui_field_set(field, fabs(value) < 1e-9 * fabs(change) ? 0 : value);
    return true;
}

static bool move_caret(struct ui_field *field, size_t caret) {
    size_t size = strlen(field->text);
    field->caret = caret < size ? caret : size;
    field->selected = false;
    return false;
}

static bool handle_key(struct ui_field *field, const struct ui_event *event) {
    size_t before = field->caret > 0 && !field->selected ? field->caret - 1 : 0;
    switch (event->key) {
    case UI_BACKSPACE:
        return replace(field, before, field->caret, '\0');
    case UI_DELETE:
        return replace(field, field->caret, field->caret + 1, '\0');
    case UI_LEFT:
        return move_caret(field, before);
    case UI_RIGHT:
        return move_caret(field, field->selected ? SIZE_MAX : field->caret + 1);
    case UI_HOME:
        return move_caret(field, 0);
    case UI_END:
        return move_caret(field, SIZE_MAX);
    case UI_UP:
        return nudge(field, 1, event->shift);
    case UI_DOWN:
        return nudge(field, -1, event->shift);
    case UI_ENTER:
        return nudge(field, 0, false);
    case UI_SELECT_ALL:
        field->selected = true;
        return false;
    default:
        return false;
    }
}

bool ui_field_handle(struct ui_field *field, const struct ui_event *event) {
    if (event->kind == UI_CHARACTER) {
        /* A stray character stays to be seen: dropping the comma of 1,5 would silently give 15. */
        bool plain = event->character >= ' ' && event->character <= '~';
        return replace(field, field->caret, field->caret, (char)(plain ? event->character : '?'));
    }
    if (event->kind == UI_WHEEL) {
        return nudge(field, event->notches, event->shift);
    }
    return event->kind == UI_KEY && handle_key(field, event);
}

static struct ui_rect text_rect(struct ui_rect rect) {
    rect = ui_rect_inset(rect, PADDING, 3);
    rect.width -= NAME_WIDTH;
    return rect;
}

/* A long text slides left to keep the caret in view. */
static double text_start(const struct ui_field *field, struct ui_rect inside) {
    return inside.x + fmin(0, inside.width - 1 - ui_label_width(field->text, field->caret));
}

void ui_field_click(struct ui_field *field, struct ui_rect rect, struct ui_point at) {
    double half_digit = ui_label_width("0", 1) / 2;
    move_caret(field,
               ui_label_fit(field->text, at.x + half_digit - text_start(field, text_rect(rect))));
}

static void paint_focused(const struct ui_field *field, struct ui_canvas *canvas,
                          struct ui_rect inside) {
    struct ui_area clip = ui_canvas_clip(canvas, ui_rect_inset(inside, -1, 0));
    struct ui_point start = {text_start(field, inside), ui_rect_middle(inside).y};
    struct ui_rect mark = {start.x + ui_label_width(field->text, field->caret), inside.y + 1, 1,
                           inside.height - 2};
    if (field->selected) {
        mark.x = start.x - 1;
        mark.width = ui_label_width(field->text, SIZE_MAX) + 2;
    }
    ui_canvas_fill(canvas, mark, 0, field->selected ? ui_theme.accent : ui_theme.text);
    ui_label_paint(canvas, start, field->text, SIZE_MAX, ui_theme.on_accent);
    canvas->clip = clip;
}

void ui_field_paint(const struct ui_field *field, struct ui_canvas *canvas, struct ui_rect rect,
                    const char *name, enum ui_look look) {
    const struct ui_color borders[] = {[UI_PLAIN] = ui_theme.lit_control,
                                       [UI_MUTED] = ui_theme.rule,
                                       [UI_HOVERED] = ui_theme.border,
                                       [UI_ACTIVE] = ui_theme.accent};
    ui_frame(canvas, rect, ui_theme.well,
             ui_field_is_number(field) ? borders[look] : ui_theme.alarm);
    struct ui_rect inside = text_rect(rect);
    struct ui_point name_start = {inside.x + inside.width + 3, ui_rect_middle(rect).y};
    ui_label_paint(canvas, name_start, name, SIZE_MAX, ui_theme.faint_text);
    if (look == UI_ACTIVE) {
        paint_focused(field, canvas, inside);
    } else {
        ui_label(canvas, inside, field->text, look == UI_MUTED ? ui_theme.dim_text : ui_theme.text);
    }
}
