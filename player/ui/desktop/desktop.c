#include "player/ui/desktop/desktop.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>

static char complaint[256] = "the driver does not do all of OpenGL 3.3";

/* GLFW's own copy of the text goes with glfwTerminate, which a failed glfwInit calls. */
static void keep_complaint(int code, const char *text) {
    (void)code;
    snprintf(complaint, sizeof complaint, "%s", text);
}

bool ui_desktop_open(void) {
    glfwSetErrorCallback(keep_complaint);
    return glfwInit() == GLFW_TRUE;
}

void ui_desktop_close(void) {
    glfwTerminate();
}

const char *ui_desktop_complaint(void) {
    return complaint;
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
