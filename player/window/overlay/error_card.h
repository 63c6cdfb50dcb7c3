/* A scene's errors, each with its line and caret, over the lower part of the picture. */
#ifndef PLAYER_WINDOW_OVERLAY_ERROR_CARD_H
#define PLAYER_WINDOW_OVERLAY_ERROR_CARD_H

#include "player/source/transcript.h"
#include "player/ui/desktop/window.h"

/* It shows nothing while its transcript has no errors, as when it is zeroed. */
struct error_card {
    struct transcript transcript;
    bool is_over_picture;    /* else it has the window to itself */
    struct ui_canvas canvas; /* kept, since the scene may play on beneath it */
    struct ui_point room;    /* that it was painted for */
};

/* It takes over the transcript. */
void error_card_set(struct error_card *card, struct transcript transcript, bool is_over_picture);

void error_card_free(struct error_card *card);

/* It reaches no lower than `bottom`. False when memory runs out. */
bool error_card_draw(struct error_card *card, const struct ui_window *window, double bottom);

#endif
