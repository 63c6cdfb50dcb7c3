/* Opens the windows, and runs the loop: wait, handle what happened, draw what changed. */
#include "player/window/window.h"

#include "player/complain.h"
#include "player/ui/desktop/desktop.h"
#include "player/window/player.h"
#include "player/window/reload/watcher.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    LEAST_SIDE = 1
};

static enum exit_status refuse_window(void) {
    COMPLAIN("cannot open a window: %s", ui_desktop_complaint());
    text_complain("sceneplay", "note",
                  "with no display, export a picture with -o shot.png, or a film with -o film.gif");
    return STATUS_TROUBLE;
}

/* The driver's exit handlers would talk to the X server again, so they are skipped. Holding stderr
 * keeps an export's thread from complaining that its files are gone. */
static void end_at_once(const char *reason, void *player) {
    COMPLAIN("%s", reason);
    flockfile(stderr);
    capture_abandon(player);
    _exit(STATUS_TROUBLE);
}

static bool open_window(struct player *player) {
    const scene_view *view = player->document->view;
    player->own_width = view->width;
    player->own_height = view->height;
    struct ui_window_options options = {.title = view->tables->strings + view->tables->scene->title,
                                        .width = view->width,
                                        .height = view->height,
                                        .in_pixels = player->document->options->width > 0,
                                        .least_width = LEAST_SIDE,
                                        .least_height = LEAST_SIDE,
                                        .vsync = true};
    return ui_window_open(&player->window, &options) || player_require(player, refuse_window());
}

/* A scene whose first frame is refused never gets a window. */
static bool draw_first_frame(struct player *player) {
    struct document *document = player->document;
    player->renderer = gl_renderer_create(document->file);
    if (player->renderer == NULL) {
        return player_require(player, STATUS_TROUBLE);
    }
    picture_follow_settings(player);
    playhead_seek(&player->playhead, document->view->pose.t, player->now);
    picture_pose(player);
    player->picture_is_stale = false;
    return !player->finished &&
           player_require(player, document_check(document, picture_draw(player, player->renderer,
                                                                        document->view)));
}

static void show_windows(struct player *player) {
    const struct document *document = player->document;
    ui_window_show(&player->window, false);
    enum choice panel = document->options->panel;
    if (panel == CHOICE_DEFAULT ? (document->view->tables->scene->flags & FMT_SCENE_PANEL) != 0
                                : panel == CHOICE_ON) {
        player_check_panel(player, panel_toggle(&player->panel));
    }
    ui_window_show(&player->window, true); /* a window manager favours the newest */
    if (isatty(STDERR_FILENO)) {
        text_complain("sceneplay", "note", "press h in the window for help");
    }
}

static void pass_key_on(const struct ui_event *event, void *player) {
    keys_handle(player, event);
}

static void handle_close(struct player *player) {
    player->finished = true;
    if (ui_window_is_disconnected(&player->window)) {
        COMPLAIN("lost the connection to the Wayland compositor");
        player->status = STATUS_TROUBLE;
    }
}

static void handle_events(struct player *player) {
    player_check_panel(player, panel_handle_events(&player->panel, pass_key_on, player));
    if (player->document->view->edits.changed) {
        picture_pose(player);
    }
    ui_window_update(&player->window);
    picture_resize(player);
    player_require_memory(player, !player->window.queue.overflowed);
    struct ui_event event;
    while (!player->finished && ui_window_next_event(&player->window, &event)) {
        if (event.kind == UI_CLOSE) {
            handle_close(player);
        } else if (event.kind == UI_KEY || event.kind == UI_CHARACTER) {
            keys_handle(player, &event);
        } else {
            pointer_handle(player, &event);
        }
    }
}

/* A window that is minimised lets its frames go by. */
static double deadline_of(const struct player *player) {
    return min_of(player->window.minimized ? INFINITY
                                           : min_of(player->next_tick, player->tracing.next_poll),
                  player->notice_end);
}

static void draw(struct player *player) {
    if (player->now >= player->next_tick) {
        picture_pose(player);
    }
    if (player->now >= player->notice_end) {
        player_clear_notice(player);
    }
    picture_refresh(player);
    if (player->window.stale) {
        picture_present(player);
    }
    player_require_memory(player, panel_paint(&player->panel));
}

/* Events are handled before the next frame is posed, so a click picks from the frame that was on
 * the screen. */
static void play(struct player *player, struct watcher *watcher) {
    player->now = ui_desktop_now();
    playhead_seek(&player->playhead, player->playhead.frame, player->now);
    picture_pose(player);
    document_print_warnings(player->document);
    if (player->document->options->trace) {
        tracing_switch(player, true);
    }
    bool saved = reload_is_due(player); /* before the watch began */
    while (!player->finished) {
        if (watcher_take(watcher) || saved) {
            saved = false;
            reload_scene(player);
        }
        draw(player);
        if (!player->finished) {
            ui_desktop_wait(deadline_of(player));
            player->now = ui_desktop_now();
            view_set_wall_clock(player->document->view, player->now);
            handle_events(player);
        }
    }
}

static void watch_and_play(struct player *player) {
    const char *path = player->document->options->input;
    struct watcher watcher = {0};
    if (!watcher_start(&watcher, &path, 1)) {
        WARN("%s: cannot watch it, so it will not reload: %s", path, strerror(errno));
    }
    show_windows(player);
    play(player, &watcher);
    watcher_stop(&watcher);
}

enum exit_status window_run(struct document *document) {
    struct player player = {
        .document = document, .notice_end = INFINITY, .tracing.next_poll = INFINITY};
    if (!ui_desktop_open(end_at_once, &player)) {
        return refuse_window();
    }
    if (open_window(&player)) {
        if (player_require_memory(
                &player, panel_init(&player.panel, &document->view->edits, &player.window)) &&
            draw_first_frame(&player)) {
            watch_and_play(&player);
        }
        tracing_free(&player);
        panel_free(&player.panel);
        ui_window_use(&player.window);
        gl_renderer_destroy(player.renderer);
        framebuffer_destroy(&player.picture);
        ui_window_close(&player.window);
    }
    ui_desktop_close();
    return player.status == STATUS_DONE ? document_check(document, player.refusal) : player.status;
}
