/* Finds room on the screen for a new window. */
#ifndef PLAYER_UI_PLACEMENT_H
#define PLAYER_UI_PLACEMENT_H

#include "player/ui/event.h"

#include <stddef.h>

/* Gives its top left corner: next to one of the `count` > 0 others, and wholly on the screen if it
 * fits. It covers as little as it can, above all of the first, and stays near the one at `anchor`.
 */
struct ui_point ui_place(struct ui_point size, struct ui_rect screen, const struct ui_rect *others,
                         size_t count, size_t anchor);

#endif
