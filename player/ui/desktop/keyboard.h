/* Finds the Latin letter that a key stands for in a command, whatever the keyboard's layout. */
#ifndef PLAYER_UI_KEYBOARD_H
#define PLAYER_UI_KEYBOARD_H

/* The letter that the layout puts on a GLFW key. Failing that, the one that a US keyboard has
 * there, if no key of the layout types it, as in Russian or Greek. In lower case, or 0. */
char ui_letter_of_key(int key);

#endif
