#include "player/ui/desktop/surface.h"

#include "format/limits.h"
#include "player/ui/desktop/placement.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <math.h>
#include <stdlib.h>

static void give_hints(const struct ui_surface_options *options) {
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

static void measure(struct ui_surface *surface) {
    int width = 0, height = 0, across = 0;
    float scale = 0;
    glfwGetFramebufferSize(surface->window, &width, &height);
    glfwGetWindowSize(surface->window, &across, NULL);
    glfwGetWindowContentScale(surface->window, &scale, NULL);
    surface->width = width > 0 ? width : 1;
    surface->height = height > 0 ? height : 1;
    surface->pointer_scale = width > 0 && across > 0 ? (double)width / across : 1;
    surface->scale = scale > 0 ? scale : 1;
    surface->minimized = glfwGetWindowAttrib(surface->window, GLFW_ICONIFIED) == GLFW_TRUE;
    surface->stale = true;
}

static int in_screen_coordinates(const struct ui_surface *surface, double points) {
    return (int)ceil(points * surface->scale / surface->pointer_scale);
}

/* A window that would be too large keeps its shape. */
static struct ui_point within_limit(int width, int height, double scale) {
    double factor = fmin(1, LIMIT_WINDOW_SIDE / (scale * fmax(width, height)));
    return (struct ui_point){fmax(1, floor(width * factor)), fmax(1, floor(height * factor))};
}

bool ui_surface_open(struct ui_surface *surface, const struct ui_surface_options *options) {
    float scale = 1;
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (!options->in_pixels && monitor != NULL) {
        glfwGetMonitorContentScale(monitor, &scale, NULL);
    }
    struct ui_point size = within_limit(options->width, options->height, scale);
    give_hints(options);
    *surface = (struct ui_surface){
        .window = glfwCreateWindow((int)size.x, (int)size.y, options->title, NULL, NULL)};
    if (surface->window == NULL) {
        return false;
    }
    ui_surface_use(surface);
    if (gladLoadGL(glfwGetProcAddress) == 0 || !ui_blitter_init(&surface->blitter)) {
        ui_surface_close(surface);
        return false;
    }
    glfwSwapInterval(options->paced);
    ui_inbox_attach(&surface->inbox, surface->window);
    measure(surface);
    if (options->least_width > 0) {
        glfwSetWindowSizeLimits(surface->window,
                                in_screen_coordinates(surface, options->least_width),
                                in_screen_coordinates(surface, options->least_height),
                                LIMIT_WINDOW_SIDE, LIMIT_WINDOW_SIDE);
    }
    return true;
}

void ui_surface_close(struct ui_surface *surface) {
    glfwDestroyWindow(surface->window);
    free(surface->inbox.events.items);
    ui_canvas_free(&surface->canvas);
    *surface = (struct ui_surface){0};
}

struct ui_rect ui_surface_place(const struct ui_surface *surface) {
    int x = 0, y = 0, width = 0, height = 0;
    glfwGetWindowPos(surface->window, &x, &y);
    glfwGetWindowSize(surface->window, &width, &height);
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

void ui_surface_move_among(struct ui_surface *surface, const struct ui_rect *others, size_t count,
                           size_t anchor) {
    struct ui_rect own = ui_surface_place(surface);
    struct ui_point corner =
        ui_place((struct ui_point){own.width, own.height},
                 screen_at(ui_rect_middle(others[anchor])), others, count, anchor);
    glfwSetWindowPos(surface->window, (int)corner.x, (int)corner.y);
}

void ui_surface_show(struct ui_surface *surface, bool focus) {
    if (surface->minimized) {
        glfwRestoreWindow(surface->window);
    }
    glfwShowWindow(surface->window);
    if (focus) {
        glfwFocusWindow(surface->window);
    }
    surface->stale = true;
}

void ui_surface_retitle(struct ui_surface *surface, const char *title) {
    glfwSetWindowTitle(surface->window, title);
}

void ui_surface_resize(struct ui_surface *surface, int width, int height) {
    struct ui_point size = within_limit(width, height, surface->scale);
    glfwSetWindowSize(surface->window, in_screen_coordinates(surface, size.x),
                      in_screen_coordinates(surface, size.y));
}

void ui_surface_update(struct ui_surface *surface) {
    if (surface->inbox.exposed) {
        surface->inbox.exposed = false;
        measure(surface);
    }
}

bool ui_surface_next_event(struct ui_surface *surface, struct ui_event *event) {
    if (!ui_inbox_take(&surface->inbox, event)) {
        return false;
    }
    event->at.x = (floor(event->at.x * surface->pointer_scale) + 0.5) / surface->scale;
    event->at.y = (floor(event->at.y * surface->pointer_scale) + 0.5) / surface->scale;
    return true;
}

void ui_surface_use(const struct ui_surface *surface) {
    if (glfwGetCurrentContext() != surface->window) {
        glfwMakeContextCurrent(surface->window);
    }
}

void ui_surface_present(struct ui_surface *surface) {
    glfwSwapBuffers(surface->window);
    surface->stale = false;
}

bool ui_surface_begin_canvas(struct ui_surface *surface) {
    return ui_canvas_reset(&surface->canvas, surface->width, surface->height, surface->scale);
}

void ui_surface_present_canvas(struct ui_surface *surface) {
    ui_surface_use(surface);
    glClear(GL_COLOR_BUFFER_BIT);
    ui_blit(&surface->blitter, &surface->canvas,
            (struct ui_area){0, 0, surface->width, surface->height}, surface->width,
            surface->height);
    ui_surface_present(surface);
}
