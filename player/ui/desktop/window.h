/* A real window, with an OpenGL 3.3 core context of its own. */
#ifndef PLAYER_UI_WINDOW_H
#define PLAYER_UI_WINDOW_H

#include "player/ui/desktop/blit.h"
#include "player/ui/desktop/events.h"

struct ui_window_options {
    const char *title;
    int width, height;             /* in points */
    bool in_pixels;                /* the size is the same at any density */
    int least_width, least_height; /* in points; 0 if the user may not resize it */
    bool vsync; /* presenting waits for the screen, where it could otherwise tear */
};

/* A zeroed one is closed. It must stay where it is while it is open. */
struct ui_window {
    struct GLFWwindow *handle;
    struct ui_event_queue queue;
    struct ui_blitter blitter;
    struct ui_canvas canvas;    /* for whoever paints it */
    int width, height;          /* in pixels; at least 1 */
    double scale;               /* pixels in a point */
    struct ui_point least_size; /* in points; 0 if the user may not resize it */
    struct ui_point pixel_size; /* one that was asked for, while the density is unknown; or 0 */
    bool on_wayland;
    bool minimized; /* Wayland never tells */
    bool stale;     /* it needs painting */
};

/* Opens it unseen, with its context current. If that fails, ui_desktop_complaint says why. */
bool ui_window_open(struct ui_window *window, const struct ui_window_options *options);

void ui_window_close(struct ui_window *window);

/* Where it lies on the desktop, in GLFW's screen coordinates. On Wayland its corner is 0, 0. */
struct ui_rect ui_window_place(const struct ui_window *window);

/* Moves it to where ui_place finds room among those places, on the anchor's monitor. On
 * Wayland only the compositor places windows, so this does nothing. */
void ui_window_move_among(struct ui_window *window, const struct ui_rect *others, size_t count,
                          size_t anchor);

/* Shows it, or raises it, with the keyboard's focus if asked. */
void ui_window_show(struct ui_window *window, bool focus);

void ui_window_retitle(struct ui_window *window, const char *title);

/* Asks for a size in points. The change comes later, as one by the user would. */
void ui_window_resize(struct ui_window *window, int width, int height);

/* Takes in any change of size or density. Call it after each wait. */
void ui_window_update(struct ui_window *window);

/* False when none is left. The pointer is at the centre of its pixel. */
bool ui_window_next_event(struct ui_window *window, struct ui_event *event);

/* After UI_CLOSE: whether the cause was the loss of the Wayland compositor, and not the user. */
bool ui_window_is_disconnected(const struct ui_window *window);

static inline struct ui_point ui_window_size(const struct ui_window *window) {
    return (struct ui_point){window->width / window->scale, window->height / window->scale};
}

/* Makes its context the current one. */
void ui_window_use(const struct ui_window *window);

/* Shows what was drawn in its context. */
void ui_window_present(struct ui_window *window);

/* A window of widgets is painted between these two. The first is false when memory runs out. */
bool ui_window_begin_canvas(struct ui_window *window);
void ui_window_present_canvas(struct ui_window *window);

#endif
