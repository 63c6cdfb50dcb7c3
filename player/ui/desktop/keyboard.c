#include "player/ui/desktop/keyboard.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdbool.h>

/* GLFW names a key by what it types in the present layout. A key that is not there is an error. */
static char letter_in_layout(int key) {
    const char *name = glfwGetKeyScancode(key) < 0 ? NULL : glfwGetKeyName(key, 0);
    return (char)(name != NULL && name[0] >= 'a' && name[0] <= 'z' ? name[0] : 0);
}

static bool layout_has(char letter) {
    for (int key = GLFW_KEY_APOSTROPHE; key <= GLFW_KEY_WORLD_2; key++) {
        if (letter_in_layout(key) == letter) {
            return true;
        }
    }
    return false;
}

/* GLFW's codes are places on a US keyboard. */
char ui_letter_of_key(int key) {
    if (key == GLFW_KEY_UNKNOWN) {
        return 0;
    }
    char letter = letter_in_layout(key);
    if (letter != 0 || key < GLFW_KEY_A || key > GLFW_KEY_Z) {
        return letter;
    }
    letter = (char)(key - GLFW_KEY_A + 'a');
    return (char)(layout_has(letter) ? 0 : letter);
}
