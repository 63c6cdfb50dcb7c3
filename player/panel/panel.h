/* The element window and its edit dialogs, as real windows. They change nothing but the edits. */
#ifndef PLAYER_PANEL_PANEL_H
#define PLAYER_PANEL_PANEL_H

#include "player/panel/list.h"
#include "player/ui/desktop/window.h"

struct dialog;

/* It must stay where it is. */
struct panel {
    const struct ui_window *scene; /* the window that these stand beside */
    struct list list;              /* it outlasts the window, which then reopens as it was */
    struct ui_window window;       /* closed while the window is */
    struct dialog *dialogs;
    size_t jiggles; /* under way when it was last painted */
};

enum panel_status {
    PANEL_OK,
    PANEL_NO_WINDOW, /* ui_desktop_complaint says why */
    PANEL_OUT_OF_MEMORY
};

/* Is given the keys that the element window has no use for. */
typedef void panel_key_handler(const struct ui_event *event, void *context);

/* Every bool here is false when memory runs out. panel_free is safe either way. */

/* Starts with the window closed. */
bool panel_init(struct panel *panel, struct edits *edits, const struct ui_window *scene);

void panel_free(struct panel *panel);

/* Opens the element window, or closes it. */
enum panel_status panel_toggle(struct panel *panel);

/* Scrolls to the row of a path, given as its instances from the root's down, and selects it. With
 * no path it selects nothing. */
bool panel_reveal(struct panel *panel, const uint32_t *trail, size_t length);

/* Moves to the edits of a reloaded file, while the old ones still exist. The dialogs of elements
 * that are gone close. */
bool panel_reload(struct panel *panel, struct edits *edits);

enum panel_status panel_handle_events(struct panel *panel, panel_key_handler *pass_on,
                                      void *context);

/* Paints the windows that need it, which changes the current context. */
bool panel_paint(struct panel *panel);

#endif
