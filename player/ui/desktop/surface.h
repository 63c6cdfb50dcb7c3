/* A real window, with an OpenGL 3.3 core context of its own. */
#ifndef PLAYER_UI_SURFACE_H
#define PLAYER_UI_SURFACE_H

#include "player/ui/desktop/blit.h"
#include "player/ui/desktop/inbox.h"

struct ui_surface_options {
    const char *title;
    int width, height;             /* in points */
    bool in_pixels;                /* the size is the same at any density */
    int least_width, least_height; /* in points; 0 if the user may not resize it */
    bool paced;                    /* presenting waits for the screen, so that nothing tears */
};

/* A zeroed one is closed. It must stay where it is while it is open. */
struct ui_surface {
    struct GLFWwindow *window;
    struct ui_inbox inbox;
    struct ui_blitter blitter;
    struct ui_canvas canvas; /* for whoever paints it */
    int width, height;       /* in pixels; at least 1 */
    double scale;            /* pixels in a point */
    double pointer_scale;    /* pixels in one of GLFW's screen coordinates */
    bool minimized;
    bool stale; /* it needs painting */
};

/* Opens it unseen, with its context current. If that fails, ui_desktop_complaint says why. */
bool ui_surface_open(struct ui_surface *surface, const struct ui_surface_options *options);

void ui_surface_close(struct ui_surface *surface);

/* Where it lies on the desktop, in GLFW's screen coordinates. */
struct ui_rect ui_surface_place(const struct ui_surface *surface);

/* Moves it to where ui_place finds room among those places, on the anchor's monitor. */
void ui_surface_move_among(struct ui_surface *surface, const struct ui_rect *others, size_t count,
                           size_t anchor);

/* Shows it, or raises it, with the keyboard's focus if asked. */
void ui_surface_show(struct ui_surface *surface, bool focus);

void ui_surface_retitle(struct ui_surface *surface, const char *title);

/* Asks for a size in points. The change comes later, as one by the user would. */
void ui_surface_resize(struct ui_surface *surface, int width, int height);

/* Takes in any change of size or density. Call it after each wait. */
void ui_surface_update(struct ui_surface *surface);

/* False when none is left. The pointer is at the centre of its pixel. */
bool ui_surface_next_event(struct ui_surface *surface, struct ui_event *event);

static inline struct ui_point ui_surface_size(const struct ui_surface *surface) {
    return (struct ui_point){surface->width / surface->scale, surface->height / surface->scale};
}

/* Makes its context the current one. */
void ui_surface_use(const struct ui_surface *surface);

/* Shows what was drawn in its context. */
void ui_surface_present(struct ui_surface *surface);

/* A window of widgets is painted between these two. The first is false when memory runs out. */
bool ui_surface_begin_canvas(struct ui_surface *surface);
void ui_surface_present_canvas(struct ui_surface *surface);

#endif
