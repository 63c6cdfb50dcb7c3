/* Events, as a user's hands would make them. */
#ifndef TESTS_SUPPORT_INPUT_H
#define TESTS_SUPPORT_INPUT_H

#include "player/ui/event.h"

#define KEY(name) (&(struct ui_event){.kind = UI_KEY, .key = (name)})
#define SHIFT_KEY(name) (&(struct ui_event){.kind = UI_KEY, .key = (name), .shift = true})
#define CHARACTER(code) (&(struct ui_event){.kind = UI_CHARACTER, .character = (uint32_t)(code)})
#define LEFT_BUTTON(action, point) (&(struct ui_event){.kind = (action), .at = (point)})

#endif
