/* Turns a window's GLFW callbacks into a queue of events. Handlers may then open and close windows,
 * which a callback must not. */
#ifndef PLAYER_UI_EVENTS_H
#define PLAYER_UI_EVENTS_H

#include "common/array.h"
#include "player/ui/event.h"

struct GLFWwindow;

struct ui_event_queue {
    ARRAY(struct ui_event) events;
    size_t taken;
    struct ui_event state; /* the pointer, Shift, key repeat and the last key's letter */
    bool exposed;          /* the window's contents, size, density or state changed */
    bool overflowed;       /* memory ran out, and an event was lost */
};

/* The queue must stay where it is while the window lives. */
void ui_event_queue_attach(struct ui_event_queue *queue, struct GLFWwindow *window);

/* False when none is left. Positions are still in GLFW's screen coordinates. */
bool ui_event_queue_take(struct ui_event_queue *queue, struct ui_event *event);

/* Removes each stroke of a key that is waiting, ahead of its turn. False if there is none. */
bool ui_event_queue_extract(struct ui_event_queue *queue, enum ui_key key);

#endif
