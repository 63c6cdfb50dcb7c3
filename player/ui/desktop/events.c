#include "player/ui/desktop/events.h"

#include "player/ui/desktop/keyboard.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static struct ui_event_queue *queue_of(GLFWwindow *window) {
    return glfwGetWindowUserPointer(window);
}

static void enqueue(GLFWwindow *window, struct ui_event event) {
    struct ui_event_queue *queue = queue_of(window);
    event.at = queue->state.at;
    event.shift = queue->state.shift;
    event.repeat = queue->state.repeat;
    queue->overflowed |= !ARRAY_PUSH(&queue->events, event);
}

static void on_move(GLFWwindow *window, double x, double y) {
    queue_of(window)->state.at = (struct ui_point){x, y};
    enqueue(window, (struct ui_event){.kind = UI_MOVE});
}

static void on_cross(GLFWwindow *window, int entered) {
    if (!entered) {
        enqueue(window, (struct ui_event){.kind = UI_LEAVE});
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    static const enum ui_button buttons[] = {[GLFW_MOUSE_BUTTON_LEFT] = UI_LEFT_BUTTON,
                                             [GLFW_MOUSE_BUTTON_RIGHT] = UI_RIGHT_BUTTON,
                                             [GLFW_MOUSE_BUTTON_MIDDLE] = UI_MIDDLE_BUTTON};
    queue_of(window)->state.shift = (modifiers & GLFW_MOD_SHIFT) != 0;
    if ((size_t)button < COUNT_OF(buttons)) {
        enqueue(window, (struct ui_event){.kind = action == GLFW_PRESS ? UI_PRESS : UI_RELEASE,
                                          .button = buttons[button]});
    }
}

static void on_wheel(GLFWwindow *window, double across, double away) {
    (void)across;
    if (away != 0) {
        enqueue(window, (struct ui_event){.kind = UI_WHEEL, .notches = away});
    }
}

/* GLFW reports a key before the character that it types. */
static void on_key(GLFWwindow *window, int code, int scancode, int action, int modifiers) {
    static const struct {
        int code;
        enum ui_key key;
    } keys[] = {{GLFW_KEY_ESCAPE, UI_ESCAPE},
                {GLFW_KEY_ENTER, UI_ENTER},
                {GLFW_KEY_KP_ENTER, UI_ENTER},
                {GLFW_KEY_TAB, UI_TAB},
                {GLFW_KEY_BACKSPACE, UI_BACKSPACE},
                {GLFW_KEY_DELETE, UI_DELETE},
                {GLFW_KEY_LEFT, UI_LEFT},
                {GLFW_KEY_RIGHT, UI_RIGHT},
                {GLFW_KEY_UP, UI_UP},
                {GLFW_KEY_DOWN, UI_DOWN},
                {GLFW_KEY_PAGE_UP, UI_PAGE_UP},
                {GLFW_KEY_PAGE_DOWN, UI_PAGE_DOWN},
                {GLFW_KEY_HOME, UI_HOME},
                {GLFW_KEY_END, UI_END}};
    (void)scancode;
    struct ui_event *state = &queue_of(window)->state;
    bool is_shift = code == GLFW_KEY_LEFT_SHIFT || code == GLFW_KEY_RIGHT_SHIFT;
    state->shift = is_shift ? action != GLFW_RELEASE : (modifiers & GLFW_MOD_SHIFT) != 0;
    state->repeat = action == GLFW_REPEAT;
    if (action == GLFW_RELEASE) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].code == code) {
            enqueue(window, (struct ui_event){.kind = UI_KEY, .key = keys[i].key});
        }
    }
    state->letter = ui_letter_of_key(code);
    if ((modifiers & GLFW_MOD_CONTROL) != 0 && state->letter == 'a') {
        enqueue(window, (struct ui_event){.kind = UI_KEY, .key = UI_SELECT_ALL});
    }
}

static void on_character(GLFWwindow *window, unsigned character) {
    struct ui_event *state = &queue_of(window)->state;
    enqueue(window, (struct ui_event){
                        .kind = UI_CHARACTER, .character = character, .letter = state->letter});
    state->letter = 0; /* an input method sends characters with no key */
}

static void on_close(GLFWwindow *window) {
    enqueue(window, (struct ui_event){.kind = UI_CLOSE});
}

static void on_expose(GLFWwindow *window) {
    queue_of(window)->exposed = true;
}

static void on_resize(GLFWwindow *window, int width, int height) {
    (void)width, (void)height;
    on_expose(window);
}

static void on_density(GLFWwindow *window, float across, float down) {
    (void)across, (void)down;
    on_expose(window);
}

static void on_minimize(GLFWwindow *window, int minimized) {
    (void)minimized;
    on_expose(window);
}

void ui_event_queue_attach(struct ui_event_queue *queue, GLFWwindow *window) {
    glfwSetWindowUserPointer(window, queue);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetCursorEnterCallback(window, on_cross);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_wheel);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetWindowCloseCallback(window, on_close);
    glfwSetWindowRefreshCallback(window, on_expose);
    glfwSetFramebufferSizeCallback(window, on_resize);
    glfwSetWindowContentScaleCallback(window, on_density);
    glfwSetWindowIconifyCallback(window, on_minimize);
}

bool ui_event_queue_take(struct ui_event_queue *queue, struct ui_event *event) {
    if (queue->taken == queue->events.count) {
        queue->taken = queue->events.count = 0;
        return false;
    }
    *event = queue->events.items[queue->taken++];
    return true;
}

bool ui_event_queue_extract(struct ui_event_queue *queue, enum ui_key key) {
    size_t count = queue->events.count;
    queue->events.count = queue->taken;
    for (size_t i = queue->taken; i < count; i++) {
        if (!ui_is_key(&queue->events.items[i], key)) {
            queue->events.items[queue->events.count++] = queue->events.items[i];
        }
    }
    return queue->events.count < count;
}
