/* The keyboard in the scene's window. */
#include "player/window/player.h"

/* A playing scene is framed with room for what it is about to do. */
static void fit(struct player *player) {
    scene_view *view = player->document->view;
    picture_pose(player);
    const struct playhead *playhead = &player->playhead;
    double now = view->pose.t;
    if (playhead->paused) {
        navigate_fit(view, now, now);
    } else if (playhead->loops) {
        navigate_fit(view, playhead->first, playhead->last);
    } else {
        navigate_fit(view, now, now + DEFAULT_FRAME_COUNT - 1);
    }
    player->picture_is_stale = true;
}

static void reset_view(struct player *player) {
    view_reset_camera(player->document->view);
    player->picture_is_stale = true;
}

static void handle_command(struct player *player, uint32_t command) {
    switch (command) {
    case 0:
        break;
    case ' ':
        playhead_pause(&player->playhead, !player->playhead.paused, player->now);
        picture_pose(player);
        break;
    case 'a':
        capture_clip(player, CAPTURE_BITMAPS);
        break;
    case 'g':
        capture_clip(player, CAPTURE_GIF);
        break;
    case 'b':
        player->document->boxes = !player->document->boxes;
        player->picture_is_stale = true;
        break;
    case 'c':
        viewpoint_copy(player);
        break;
    case 't':
        tracing_switch(player, !player->tracing.is_on);
        player_notify(player, "Ray tracing %s", player->tracing.is_on ? "on" : "off");
        break;
    case 'f':
        fit(player);
        break;
    case 'r':
        reset_view(player);
        break;
    case 'p':
        player_check_panel(player, panel_toggle(&player->panel));
        break;
    case 'h':
    case '?':
        player->overlay.help = !player->overlay.help;
        player->window.stale = true;
        break;
    case 'q':
        player->finished = true;
        break;
    default:
        if (player->overlay.notice[0] == '\0' && !player->overlay.help) {
            player_notify(player, "Press h for help");
        }
    }
}

void keys_handle(struct player *player, const struct ui_event *event) {
    if (event->kind == UI_CHARACTER) {
        handle_command(player, ui_command_of(event));
    } else if (event->key == UI_LEFT || event->key == UI_RIGHT) {
        playhead_step(&player->playhead, event->key == UI_LEFT ? -1 : 1, player->now);
        picture_pose(player);
    } else if (event->key == UI_HOME) {
        playhead_seek(&player->playhead, player->playhead.first, player->now);
        picture_pose(player);
    } else if (event->key == UI_ESCAPE && !event->repeat) { /* not one that just closed a dialog */
        player->finished = true;
    }
}
