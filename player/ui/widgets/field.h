/* A field for one number. While its text is not a number, it keeps the last value that was. */
#ifndef PLAYER_UI_FIELD_H
#define PLAYER_UI_FIELD_H

#include "player/ui/widgets/widgets.h"

struct ui_field {
    double value; /* always finite */
    double step;  /* what one nudge adds */
    char text[32];
    size_t caret;
    bool selected; /* all of it, so that typing replaces it */
};

/* Sets the value and its text, and selects it. */
void ui_field_set(struct ui_field *field, double value);

bool ui_field_is_number(const struct ui_field *field);

/* Takes a key, a character or the wheel. True if that gave it a value, even the same one. */
bool ui_field_handle(struct ui_field *field, const struct ui_event *event);

/* Moves the caret of a focused field to the pointer. */
void ui_field_click(struct ui_field *field, struct ui_rect rect, struct ui_point at);

/* `name` stands inside, at the right. UI_ACTIVE is for the field that has the focus. */
void ui_field_paint(const struct ui_field *field, struct ui_canvas *canvas, struct ui_rect rect,
                    const char *name, enum ui_look look);

#endif
