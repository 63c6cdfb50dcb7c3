/* Opens the windows, and runs the loop: wait, handle what happened, draw what changed. */
#include "player/window/window.h"

#include "player/complain.h"
#include "player/render/gl/driver_memory.h"
#include "player/ui/desktop/desktop.h"
#include "player/window/player.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* In seconds. For this much of a compile, no more frames of the old scene are drawn, which would
 * take its processor and be in the way of the new one. */
static const double RIGHT_OF_WAY = 0.25;

/* The driver's exit handlers would talk to the X server again, so they are skipped. Holding stderr
 * keeps an export's thread from complaining that its files are gone. */
static void end_at_once(const char *reason, void *player) {
    COMPLAIN("%s", reason);
    flockfile(stderr);
    capture_abandon(player);
    _exit(STATUS_TROUBLE);
}

/* A scene whose first frame is refused never gets a window, unless it is a source, which a save
 * may mend. */
static bool draw_first_frame(struct player *player) {
    struct document *document = player->document;
    if (!drawing_init(&player->drawing, player, document->view)) {
        return player_require(player, STATUS_TROUBLE);
    }
    picture_follow_settings(player);
    playhead_seek(&player->playhead, document->view->pose.t, player->now);
    picture_pose(player);
    if (player->finished) {
        return false;
    }
    scene_status status = picture_draw(player, &player->drawing, document->view);
    player->picture_is_stale = status != SCENE_OK;
    return player->is_source || player_require(player, document_check(document, status));
}

/* A window that is already up must not take the focus from the editor. */
static void show_windows(struct player *player, bool is_up) {
    const struct document *document = player->document;
    if (!is_up) {
        ui_window_show(&player->window, false);
    }
    enum choice panel = document->options->panel;
    if (panel == CHOICE_DEFAULT ? (document->view->tables->scene->flags & FMT_SCENE_PANEL) != 0
                                : panel == CHOICE_ON) {
        player_check_panel(player, panel_toggle(&player->panel));
    }
    if (!is_up) {
        ui_window_show(&player->window, true); /* a window manager favours the newest */
    }
    if (isatty(STDERR_FILENO)) {
        text_complain("sceneplay", "note", "press h in the window for help");
    }
}

static void pass_key_on(const struct ui_event *event, void *player) {
    keys_handle(player, event);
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
            player_handle_close(player);
        } else if (event.kind == UI_KEY || event.kind == UI_CHARACTER) {
            keys_handle(player, &event);
        } else {
            pointer_handle(player, &event);
        }
    }
}

static double next_frame_time(struct player *player) {
    double start = watcher_compile_start(&player->watcher);
    return isfinite(start) ? max_of(player->next_tick, start + RIGHT_OF_WAY) : player->next_tick;
}

/* A window that is minimised lets its frames go by. */
static double deadline_of(struct player *player) {
    return min_of(player->window.minimized
                      ? INFINITY
                      : min_of(next_frame_time(player), player->tracing.next_poll),
                  player->notice_end);
}

static void draw(struct player *player) {
    if (player->now >= next_frame_time(player)) {
        picture_pose(player);
    }
    if (player->now >= player->notice_end) {
        player_clear_notice(player);
    }
    bool is_new_frame = player->picture_is_stale;
    double start = ui_desktop_now();
    picture_refresh(player);
    if (player->window.stale) {
        picture_present(player);
    }
    player->frame_seconds = is_new_frame ? ui_desktop_now() - start : player->frame_seconds;
    player_require_memory(player, panel_paint(&player->panel));
}

/* Events are handled before the next frame is posed, so a click picks from the frame that was on
 * the screen. */
static void play(struct player *player) {
    player->now = ui_desktop_now();
    playhead_seek(&player->playhead, player->playhead.frame, player->now);
    picture_pose(player);
    document_print_warnings(player->document);
    if (player->document->options->trace) {
        tracing_switch(player, true);
    }
    while (!player->finished) {
        struct build build;
        bool has_build = watcher_take(&player->watcher, &build);
        double next_news = outcome_follow_compile(player);
        if (has_build) {
            reload_scene(player, &build);
        }
        draw(player);
        if (!player->finished) {
            ui_desktop_wait(min_of(deadline_of(player), next_news));
            player->now = ui_desktop_now();
            view_set_wall_clock(player->document->view, player->now);
            handle_events(player);
        }
    }
}

static void open_and_play(struct player *player) {
    scene_view *view = player->document->view;
    bool is_up = player->window.handle != NULL;
    if (!player_open_window(player, view->tables->strings + view->tables->scene->title, view->width,
                            view->height)) {
        return;
    }
    if (player_require_memory(player, panel_init(&player->panel, &view->edits, &player->window)) &&
        draw_first_frame(player)) {
        show_windows(player, is_up);
        play(player);
    }
    tracing_free(player);
    panel_free(&player->panel);
    ui_window_use(&player->window);
    drawing_free(&player->drawing);
    framebuffer_destroy(&player->picture);
    framebuffer_destroy(&player->spare_picture);
}

static void watch_and_play(struct player *player) {
    const struct options *options = player->options;
    bool is_watched = watcher_start(&player->watcher, options, player->document->file);
    if (!is_watched && player->is_source) {
        COMPLAIN("%s: cannot watch it: %s", options->input, strerror(errno));
        player_require(player, STATUS_TROUBLE);
    } else if (!is_watched) {
        WARN("%s: cannot watch it, so it will not reload: %s", options->input, strerror(errno));
    }
    scene_file *file = player->is_source ? lobby_wait(player) : NULL;
    if (file != NULL) {
        player_require(player, document_adopt(player->document, options, file));
    }
    if (!player->finished) {
        open_and_play(player);
    }
    watcher_stop(&player->watcher);
}

enum exit_status window_run(struct document *document) {
    struct player player = {.options = document->options,
                            .document = document,
                            .is_source = document->file == NULL,
                            .frame_seconds = INFINITY,
                            .notice_end = INFINITY,
                            .tracing.next_poll = INFINITY};
    if (!ui_desktop_open(end_at_once, &player)) {
        player_refuse_window(&player);
        return player.status;
    }
    driver_memory_keep();
    watch_and_play(&player);
    error_card_free(&player.overlay.errors);
    free(player.last_said);
    ui_window_close(&player.window);
    ui_desktop_close();
    enum exit_status status = player.status != STATUS_DONE ? player.status : player.build_status;
    return status == STATUS_DONE ? document_check(document, player.refusal) : status;
}
