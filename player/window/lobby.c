/* The window before there is a scene to show: it tells of errors, or of a slow compile. */
#include "player/window/player.h"

#include "player/ui/desktop/desktop.h"
#include "player/ui/widgets/widgets.h"

#include <glad/gl.h>

enum {
    SIDE = 600
};

/* In seconds. The window waits this long for the scene, so that it can open at the right size. */
static const double PATIENCE = 1;

static void open_window(struct player *player) {
    const struct options *options = player->options;
    const char *slash = strrchr(options->input, '/');
    if (player_open_window(player, slash == NULL ? options->input : slash + 1,
                           options->width > 0 ? options->width : SIDE,
                           options->height > 0 ? options->height : SIDE)) {
        ui_window_show(&player->window, true);
    }
}

static void handle_events(struct player *player) {
    ui_window_update(&player->window);
    struct ui_event event;
    while (!player->finished && ui_window_next_event(&player->window, &event)) {
        if (event.kind == UI_CLOSE) {
            player_handle_close(player);
        }
        player->finished |= ui_is_key(&event, UI_ESCAPE) || ui_command_of(&event) == 'q';
    }
}

static void draw(struct player *player) {
    struct ui_color ground = ui_theme.well;
    glClearColor((float)ground.red / 2 / UINT8_MAX, (float)ground.green / 2 / UINT8_MAX,
                 (float)ground.blue / 2 / UINT8_MAX, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    player_require_memory(player, overlay_draw(&player->overlay, &player->window));
    ui_window_present(&player->window);
}

/* Wrong usage, such as a -D that names nothing, is not mended by a save, so at first it ends the
 * program. */
static scene_file *take_build(struct player *player) {
    struct build build;
    if (!watcher_take(&player->watcher, &build)) {
        return NULL;
    }
    bool is_first = player->last_said == NULL;
    outcome_tell(player, &build);
    if (is_first && build.status == STATUS_TROUBLE) {
        player_require(player, build.status);
    }
    scene_file *file = build.file;
    build.file = NULL;
    build_free(&build);
    return file;
}

scene_file *lobby_wait(struct player *player) {
    double opening = ui_desktop_now() + PATIENCE;
    while (!player->finished) {
        player->now = ui_desktop_now();
        scene_file *file = take_build(player);
        if (file != NULL || player->finished) {
            return file;
        }
        if (player->now >= opening || (isfinite(opening) && player->build_status != STATUS_DONE)) {
            open_window(player);
            opening = INFINITY;
        }
        double deadline = min_of(opening, outcome_follow_compile(player));
        bool is_open = player->window.handle != NULL;
        if (is_open && player->window.stale) {
            draw(player);
        }
        if (!player->finished) {
            ui_desktop_wait(deadline);
        }
        if (is_open) {
            handle_events(player);
        }
    }
    return NULL;
}
