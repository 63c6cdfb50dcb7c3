#include "player/ui/desktop/window.h"

#include "format/limits.h"
#include "player/ui/desktop/desktop.h"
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
#ifdef GLFW_WAYLAND_APP_ID /* since 3.4 */
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "sceneplay");
#endif
}

/* GLFW 3.3 has no glfwGetPlatform, but both it and 3.4 document this error on Wayland. */
static bool is_on_wayland(GLFWwindow *handle) {
    glfwGetError(NULL);
    glfwGetWindowPos(handle, NULL, NULL);
    return glfwGetError(NULL) != GLFW_NO_ERROR;
}

/* Wayland calls back at once, and not in a wait, so the next wait must not sleep on the change. */
static void set_size(struct ui_window *window, int width, int height) {
    glfwSetWindowSize(window->handle, width, height);
    ui_desktop_wake();
}

/* Wayland takes sizes in points, and tells the density only once the window shows. A size that the
 * user or the compositor has chosen by then is left alone. */
static void apply_pixel_size(struct ui_window *window) {
    int width = 0, height = 0;
    glfwGetWindowSize(window->handle, &width, &height);
    struct ui_point pixels = window->pixel_size;
    window->pixel_size = (struct ui_point){0, 0};
    if (width == pixels.x && height == pixels.y) {
        set_size(window, (int)ceil(pixels.x / window->scale), (int)ceil(pixels.y / window->scale));
    }
}

/* GLFW's screen coordinates are pixels on X11, and points on Wayland. */
static double pixels_per_coordinate(const struct ui_window *window) {
    return window->on_wayland ? window->scale : 1;
}

static int in_screen_coordinates(const struct ui_window *window, double points) {
    return (int)ceil(window->on_wayland ? points : points * window->scale);
}

static void limit_size(const struct ui_window *window) {
    if (window->least_size.x > 0) {
        int most = (int)(LIMIT_WINDOW_SIDE / pixels_per_coordinate(window));
        glfwSetWindowSizeLimits(window->handle, in_screen_coordinates(window, window->least_size.x),
                                in_screen_coordinates(window, window->least_size.y), most, most);
    }
}

static void measure(struct ui_window *window) {
    float scale = 0;
    glfwGetWindowContentScale(window->handle, &scale, NULL);
    if (scale > 0 && scale != window->scale) {
        window->scale = scale;
        if (window->on_wayland && scale != 1) {
            apply_pixel_size(window);
        }
        limit_size(window);
    }
    int width = 0, height = 0;
    glfwGetFramebufferSize(window->handle, &width, &height);
    window->width = width > 0 ? width : 1;
    window->height = height > 0 ? height : 1;
    window->minimized = glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED) == GLFW_TRUE;
    window->stale = true;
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
        .handle = glfwCreateWindow((int)size.x, (int)size.y, options->title, NULL, NULL),
        .scale = 1,
        .least_size = {options->least_width, options->least_height},
        .pixel_size = options->in_pixels ? size : (struct ui_point){0, 0}};
    if (window->handle == NULL) {
        return false;
    }
    ui_window_use(window);
    if (gladLoadGL(glfwGetProcAddress) == 0 || !ui_blitter_init(&window->blitter)) {
        ui_window_close(window);
        ui_desktop_set_complaint("the driver does not do all of OpenGL 3.3");
        return false;
    }
    window->on_wayland = is_on_wayland(window->handle);
    /* Wayland never tears, and there a swap would wait for as long as the window is out of sight.
     */
    glfwSwapInterval(options->vsync && !window->on_wayland);
    ui_event_queue_attach(&window->queue, window->handle);
    limit_size(window);
    measure(window);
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
    if (window->on_wayland) {
        return;
    }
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
    ui_desktop_wake(); /* as in set_size */
    window->stale = true;
}

void ui_window_retitle(struct ui_window *window, const char *title) {
    glfwSetWindowTitle(window->handle, title);
}

void ui_window_resize(struct ui_window *window, int width, int height) {
    struct ui_point size = within_limit(width, height, window->scale);
    set_size(window, in_screen_coordinates(window, size.x), in_screen_coordinates(window, size.y));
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
    event->at.x = (floor(event->at.x * pixels_per_coordinate(window)) + 0.5) / window->scale;
    event->at.y = (floor(event->at.y * pixels_per_coordinate(window)) + 0.5) / window->scale;
    return true;
}

/* GLFW reports that loss as a request to close, which it repeats at every poll. */
bool ui_window_is_disconnected(const struct ui_window *window) {
    if (!window->on_wayland) {
        return false;
    }
    glfwSetWindowShouldClose(window->handle, GLFW_FALSE);
    glfwPollEvents();
    return glfwWindowShouldClose(window->handle) == GLFW_TRUE;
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
