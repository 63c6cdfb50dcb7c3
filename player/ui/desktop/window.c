#include "player/ui/desktop/window.h"

#include "format/limits.h"
#include "player/ui/desktop/placement.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <math.h>
#include <stdlib.h>

static void give_hints(const struct ui_window_options *options) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_FOCUS_ON_SHOW, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, !options->in_pixels);
    glfwWindowHint(GLFW_RESIZABLE, options->least_width > 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Sceneplay");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "sceneplay");
}

static void measure(struct ui_window *window) {
    int width = 0, height = 0, across = 0;
    float scale = 0;
    glfwGetFramebufferSize(window->handle, &width, &height);
    glfwGetWindowSize(window->handle, &across, NULL);
    glfwGetWindowContentScale(window->handle, &scale, NULL);
    window->width = width > 0 ? width : 1;
    window->height = height > 0 ? height : 1;
    window->pointer_scale = width > 0 && across > 0 ? (double)width / across : 1;
    window->scale = scale > 0 ? scale : 1;
    window->minimized = glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED) == GLFW_TRUE;
    window->stale = true;
}

static int in_screen_coordinates(const struct ui_window *window, double points) {
    return (int)ceil(points * window->scale / window->pointer_scale);
}

/* A window that would be too large keeps its shape. */
static struct ui_point within_limit(int width, int height, double scale) {
    double factor = fmin(1, LIMIT_WINDOW_SIDE / (scale * fmax(width, height)));
    return (struct ui_point){fmax(1, floor(width * factor)), fmax(1, floor(height * factor))};
}

bool ui_window_open(struct ui_window *window, const struct ui_window_options *options) {
    float scale = 1;
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (!options->in_pixels && monitor != NULL) {
        glfwGetMonitorContentScale(monitor, &scale, NULL);
    }
    struct ui_point size = within_limit(options->width, options->height, scale);
    give_hints(options);
    *window = (struct ui_window){
        .handle = glfwCreateWindow((int)size.x, (int)size.y, options->title, NULL, NULL)};
    if (window->handle == NULL) {
        return false;
    }
    ui_window_use(window);
    if (gladLoadGL(glfwGetProcAddress) == 0 || !ui_blitter_init(&window->blitter)) {
        ui_window_close(window);
        return false;
    }
    glfwSwapInterval(options->paced);
    ui_event_queue_attach(&window->queue, window->handle);
    measure(window);
    if (options->least_width > 0) {
        glfwSetWindowSizeLimits(window->handle, in_screen_coordinates(window, options->least_width),
                                in_screen_coordinates(window, options->least_height),
                                LIMIT_WINDOW_SIDE, LIMIT_WINDOW_SIDE);
    }
    return true;
}

void ui_window_close(struct ui_window *window) {
    glfwDestroyWindow(window->handle);
    free(window->queue.events.items);
    ui_canvas_free(&window->canvas);
    *window = (struct ui_window){0};
}

struct ui_rect ui_window_place(const struct ui_window *window) {
    int x = 0, y = 0, width = 0, height = 0;
    glfwGetWindowPos(window->handle, &x, &y);
    glfwGetWindowSize(window->handle, &width, &height);
    return (struct ui_rect){x, y, width, height};
}

/* The work area of the monitor that holds the point, else of the primary one. */
static struct ui_rect screen_at(struct ui_point point) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    struct ui_rect screen = {0, 0, INFINITY, INFINITY};
    for (int i = 0; i < count; i++) {
        int x = 0, y = 0, width = 0, height = 0;
        glfwGetMonitorWorkarea(monitors[i], &x, &y, &width, &height);
        struct ui_rect area = {x, y, width, height};
        screen = i == 0 || ui_rect_holds(area, point) ? area : screen;
    }
    return screen;
}

void ui_window_move_among(struct ui_window *window, const struct ui_rect *others, size_t count,
                          size_t anchor) {
    struct ui_rect own = ui_window_place(window);
    struct ui_point corner =
        ui_place((struct ui_point){own.width, own.height},
                 screen_at(ui_rect_middle(others[anchor])), others, count, anchor);
    glfwSetWindowPos(window->handle, (int)corner.x, (int)corner.y);
}

void ui_window_show(struct ui_window *window, bool focus) {
    if (window->minimized) {
        glfwRestoreWindow(window->handle);
    }
    glfwShowWindow(window->handle);
    if (focus) {
        glfwFocusWindow(window->handle);
    }
    window->stale = true;
}

void ui_window_retitle(struct ui_window *window, const char *title) {
    glfwSetWindowTitle(window->handle, title);
}

void ui_window_resize(struct ui_window *window, int width, int height) {
    struct ui_point size = within_limit(width, height, window->scale);
    glfwSetWindowSize(window->handle, in_screen_coordinates(window, size.x),
                      in_screen_coordinates(window, size.y));
}

void ui_window_update(struct ui_window *window) {
    if (window->queue.exposed) {
        window->queue.exposed = false;
        measure(window);
    }
}

bool ui_window_next_event(struct ui_window *window, struct ui_event *event) {
    if (!ui_event_queue_take(&window->queue, event)) {
        return false;
    }
    event->at.x = (floor(event->at.x * window->pointer_scale) + 0.5) / window->scale;
    event->at.y = (floor(event->at.y * window->pointer_scale) + 0.5) / window->scale;
    return true;
}

void ui_window_use(const struct ui_window *window) {
    if (glfwGetCurrentContext() != window->handle) {
        glfwMakeContextCurrent(window->handle);
    }
}

void ui_window_present(struct ui_window *window) {
    glfwSwapBuffers(window->handle);
    window->stale = false;
}

bool ui_window_begin_canvas(struct ui_window *window) {
    return ui_canvas_reset(&window->canvas, window->width, window->height, window->scale);
}

void ui_window_present_canvas(struct ui_window *window) {
    ui_window_use(window);
    glClear(GL_COLOR_BUFFER_BIT);
    ui_blit(&window->blitter, &window->canvas,
            (struct ui_area){0, 0, window->width, window->height}, window->width, window->height);
    ui_window_present(window);
}
