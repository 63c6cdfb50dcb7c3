#include "player/window/window.h"

#include "common/text.h"
#include "player/render/renderer.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>

static enum exit_status play(struct stage *stage, GLFWwindow *window, struct renderer *renderer) {
    struct render_options options = {.boxes = stage->boxes};
    enum exit_status status = STATUS_DONE;
    while (status == STATUS_DONE && !glfwWindowShouldClose(window) &&
           glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        glfwGetFramebufferSize(window, &stage->view->width, &stage->view->height);
        scene_evaluate(stage->view, floor(glfwGetTime() * FRAMES_PER_SECOND));
        status = stage_check(stage, renderer_draw(renderer, stage->view, &options));
        glfwSwapBuffers(window);
        glfwWaitEventsTimeout(1.0 / FRAMES_PER_SECOND);
    }
    return status;
}

enum exit_status window_run(struct stage *stage) {
    if (!glfwInit()) {
        text_complain("sceneplay", "error", "no display; export a picture with -o shot.png");
        return STATUS_TROUBLE;
    }
    const scene_view *view = stage->view;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    const char *title = view->tables->strings + view->tables->scene->title;
    GLFWwindow *window = glfwCreateWindow(view->width, view->height, title, NULL, NULL);
    enum exit_status status = STATUS_TROUBLE;
    if (window == NULL) {
        text_complain("sceneplay", "error", "cannot open a window with OpenGL 3.3");
    } else {
        glfwMakeContextCurrent(window);
        gladLoadGL(glfwGetProcAddress);
        struct renderer *renderer = renderer_create(stage->file);
        status = renderer == NULL ? STATUS_TROUBLE : play(stage, window, renderer);
        renderer_destroy(renderer);
    }
    glfwTerminate();
    return status;
}
