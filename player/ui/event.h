/* What the user does, apart from any window system. Lengths are in points: a point is one pixel on
 * an ordinary screen, and two on a screen of twice the density. */
#ifndef PLAYER_UI_EVENT_H
#define PLAYER_UI_EVENT_H

#include <stdbool.h>
#include <stdint.h>

struct ui_point {
    double x, y; /* from the top left */
};

struct ui_rect {
    double x, y, width, height;
};

static inline bool ui_rect_holds(struct ui_rect rect, struct ui_point point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

static inline struct ui_rect ui_rect_inset(struct ui_rect rect, double x, double y) {
    return (struct ui_rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

static inline struct ui_point ui_rect_middle(struct ui_rect rect) {
    return (struct ui_point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

enum ui_event_kind {
    UI_MOVE,
    UI_LEAVE, /* the pointer left the window */
    UI_PRESS,
    UI_RELEASE,
    UI_WHEEL,
    UI_KEY,
    UI_CHARACTER, /* as the keyboard's layout has it */
    UI_CLOSE
};

enum ui_button {
    UI_LEFT_BUTTON,
    UI_RIGHT_BUTTON,
    UI_MIDDLE_BUTTON
};

enum ui_key {
    UI_ESCAPE,
    UI_ENTER,
    UI_TAB,
    UI_BACKSPACE,
    UI_DELETE,
    UI_LEFT,
    UI_RIGHT,
    UI_UP,
    UI_DOWN,
    UI_PAGE_UP,
    UI_PAGE_DOWN,
    UI_HOME,
    UI_END,
    UI_SELECT_ALL
};

struct ui_event {
    enum ui_event_kind kind;
    struct ui_point at; /* the pointer */
    enum ui_button button;
    double notches; /* of the wheel; away from the user is positive */
    enum ui_key key;
    uint32_t character;
    char letter; /* the Latin one that the character's key stands for in a command, or 0 */
    bool shift;
    bool repeat; /* the key is being held down */
};

static inline bool ui_is_key(const struct ui_event *event, enum ui_key key) {
    return event->kind == UI_KEY && event->key == key;
}

static inline bool ui_is_left(const struct ui_event *event, enum ui_event_kind kind) {
    return event->kind == kind && event->button == UI_LEFT_BUTTON;
}

/* The character that was just struck, or 0. A letter is Latin and in lower case, so that neither
 * Caps Lock nor the layout's script changes a command. */
static inline uint32_t ui_command_of(const struct ui_event *event) {
    if (event->kind != UI_CHARACTER || event->repeat) {
        return 0;
    }
    uint32_t character = event->character;
    if (character >= 'A' && character <= 'Z') {
        return character - 'A' + 'a';
    }
    return event->letter != 0 && (character < 'a' || character > 'z') ? (uint32_t)event->letter
                                                                      : character;
}

#endif
