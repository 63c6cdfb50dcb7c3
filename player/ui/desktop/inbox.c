#include "player/ui/desktop/inbox.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static struct ui_inbox *inbox_of(GLFWwindow *window) {
    return glfwGetWindowUserPointer(window);
}

static void post(GLFWwindow *window, struct ui_event event) {
    struct ui_inbox *inbox = inbox_of(window);
    event.at = inbox->state.at;
    event.shift = inbox->state.shift;
    event.repeat = inbox->state.repeat;
    inbox->overflowed |= !ARRAY_PUSH(&inbox->events, event);
}

static void on_move(GLFWwindow *window, double x, double y) {
    inbox_of(window)->state.at = (struct ui_point){x, y};
    post(window, (struct ui_event){.kind = UI_MOVE});
}

static void on_cross(GLFWwindow *window, int entered) {
    if (!entered) {
        post(window, (struct ui_event){.kind = UI_LEAVE});
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    static const enum ui_button buttons[] = {[GLFW_MOUSE_BUTTON_LEFT] = UI_LEFT_BUTTON,
                                             [GLFW_MOUSE_BUTTON_RIGHT] = UI_RIGHT_BUTTON,
                                             [GLFW_MOUSE_BUTTON_MIDDLE] = UI_MIDDLE_BUTTON};
    inbox_of(window)->state.shift = (modifiers & GLFW_MOD_SHIFT) != 0;
    if ((size_t)button < COUNT_OF(buttons)) {
        post(window, (struct ui_event){.kind = action == GLFW_PRESS ? UI_PRESS : UI_RELEASE,
                                       .button = buttons[button]});
    }
}

static void on_wheel(GLFWwindow *window, double across, double away) {
    (void)across;
    if (away != 0) {
        post(window, (struct ui_event){.kind = UI_WHEEL, .notches = away});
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
    struct ui_event *state = &inbox_of(window)->state;
    bool is_shift = code == GLFW_KEY_LEFT_SHIFT || code == GLFW_KEY_RIGHT_SHIFT;
    state->shift = is_shift ? action != GLFW_RELEASE : (modifiers & GLFW_MOD_SHIFT) != 0;
    state->repeat = action == GLFW_REPEAT;
    if (action == GLFW_RELEASE) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].code == code) {
            post(window, (struct ui_event){.kind = UI_KEY, .key = keys[i].key});
        }
    }
    const char *letter = modifiers & GLFW_MOD_CONTROL ? glfwGetKeyName(code, scancode) : NULL;
    if (letter != NULL && letter[0] == 'a') {
        post(window, (struct ui_event){.kind = UI_KEY, .key = UI_SELECT_ALL});
    }
}

static void on_character(GLFWwindow *window, unsigned character) {
    post(window, (struct ui_event){.kind = UI_CHARACTER, .character = character});
}

static void on_close(GLFWwindow *window) {
    post(window, (struct ui_event){.kind = UI_CLOSE});
}

static void on_expose(GLFWwindow *window) {
    inbox_of(window)->exposed = true;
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

void ui_inbox_attach(struct ui_inbox *inbox, GLFWwindow *window) {
    glfwSetWindowUserPointer(window, inbox);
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

bool ui_inbox_take(struct ui_inbox *inbox, struct ui_event *event) {
    if (inbox->taken == inbox->events.count) {
        inbox->taken = inbox->events.count = 0;
        return false;
    }
    *event = inbox->events.items[inbox->taken++];
    return true;
}
