/* The window system as a whole. */
#ifndef PLAYER_UI_DESKTOP_H
#define PLAYER_UI_DESKTOP_H

#include <stdbool.h>

/* Called when the X server is lost or refuses a request, with the reason as a phrase. Xlib cannot
 * go on after that, so it must end the program, and must not use a window or OpenGL. */
typedef void ui_fatal_handler(const char *reason, void *context);

/* False if there is no display. */
bool ui_desktop_open(ui_fatal_handler *on_fatal, void *context);

/* Close the windows first. */
void ui_desktop_close(void);

/* Why the desktop or a window did not open, as a phrase. */
const char *ui_desktop_complaint(void);
void ui_desktop_set_complaint(const char *phrase);

/* Seconds, on a clock that is never set. */
double ui_desktop_now(void);

/* Sleeps until an event comes or that clock reaches `deadline`, which may be INFINITY or past.
 * Then the windows hold their events. */
void ui_desktop_wait(double deadline);

/* Puts UTF-8 on the clipboard. On X11 it is there only while the program runs. */
void ui_desktop_copy(const char *text);

/* Ends a wait. Any thread may call it. */
void ui_desktop_wake(void);

#endif
