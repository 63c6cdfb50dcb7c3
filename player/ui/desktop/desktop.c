#include "player/ui/desktop/desktop.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <X11/Xlib.h>
#include <math.h>
#include <stdio.h>

static char complaint[256];
static ui_fatal_handler *fatal_handler;
static void *fatal_context;

/* GLFW's own copy of the text goes with glfwTerminate, which a failed glfwInit calls. */
static void on_glfw_error(int code, const char *text) {
    (void)code;
    ui_desktop_set_complaint(text);
}

static int on_lost_connection(Display *display) {
    (void)display;
    fatal_handler("lost the connection to the X server", fatal_context);
    return 0;
}

static int on_refused_request(Display *display, XErrorEvent *error) {
    char text[128], reason[192];
    XGetErrorText(display, error->error_code, text, sizeof text);
    snprintf(reason, sizeof reason, "the X server refused a request: %s", text);
    fatal_handler(reason, fatal_context);
    return 0;
}

/* GLFW leaves both failures to Xlib's own handlers, which exit with status 1. */
bool ui_desktop_open(ui_fatal_handler *on_fatal, void *context) {
    fatal_handler = on_fatal;
    fatal_context = context;
    XSetIOErrorHandler(on_lost_connection);
    XSetErrorHandler(on_refused_request);
    glfwSetErrorCallback(on_glfw_error);
    return glfwInit() == GLFW_TRUE;
}

void ui_desktop_close(void) {
    glfwTerminate();
}

const char *ui_desktop_complaint(void) {
    return complaint;
}

void ui_desktop_set_complaint(const char *phrase) {
    snprintf(complaint, sizeof complaint, "%s", phrase);
}

double ui_desktop_now(void) {
    return glfwGetTime();
}

void ui_desktop_wait(double deadline) {
    double delay = deadline - glfwGetTime();
    if (isinf(delay)) {
        glfwWaitEvents();
    } else if (delay > 0) {
        glfwWaitEventsTimeout(delay);
    } else {
        glfwPollEvents();
    }
}

void ui_desktop_wake(void) {
    glfwPostEmptyEvent();
}

void ui_desktop_copy(const char *text) {
    glfwSetClipboardString(NULL, text);
}
