/* Antialiasing takes a software renderer most of a frame's time. Where frames are slow, a new scene
 * is shown once without it, and then drawn properly. */
#include "player/window/player.h"

/* In seconds. It is more than a wait for the screen takes. */
static const double SLOW_FRAME = 0.025;

static void swap_pictures(struct player *player) {
    struct framebuffer picture = player->picture;
    player->picture = player->spare_picture;
    player->spare_picture = picture;
    player->is_draft = !player->is_draft;
}

void draft_begin(struct player *player) {
    struct framebuffer *spare = &player->spare_picture;
    int width = player->picture.width;
    int height = player->picture.height;
    if (player->frame_seconds < SLOW_FRAME || player->picture_samples <= 1) {
        return;
    }
    if (spare->width != width || spare->height != height) {
        framebuffer_destroy(spare);
        if (!framebuffer_create(spare, width, height, 1)) {
            return;
        }
    }
    swap_pictures(player);
}

void draft_end(struct player *player) {
    if (player->is_draft) {
        if (!player->picture_is_stale) {
            picture_present(player);
        }
        swap_pictures(player);
        player->picture_is_stale = true;
    }
}
