/* How the player opens its window, and tells of news and of failures. */
#include "player/window/player.h"

#include "player/complain.h"
#include "player/ui/desktop/desktop.h"

#include <stdarg.h>

enum {
    NOTICE_SECONDS = 4,
    ALARM_SECONDS = 10,
    LEAST_SIDE = 1
};

bool player_require(struct player *player, enum exit_status status) {
    if (status != STATUS_DONE) {
        player->finished = true;
        player->status = status;
    }
    return status == STATUS_DONE;
}

bool player_require_memory(struct player *player, bool allocated) {
    return allocated ||
           player_require(player, document_check(player->document, SCENE_ERROR_MEMORY));
}

__attribute__((format(printf, 3, 0))) static void
set_notice(struct player *player, bool alarming, const char *format, va_list arguments) {
    vsnprintf(player->overlay.notice, sizeof player->overlay.notice, format, arguments);
    player->overlay.alarming = alarming;
    player->notice_end = ui_desktop_now() + (alarming ? ALARM_SECONDS : NOTICE_SECONDS);
    player->window.stale = true;
}

void player_notify(struct player *player, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_notice(player, false, format, arguments);
    va_end(arguments);
}

void player_alarm(struct player *player, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_notice(player, true, format, arguments);
    va_end(arguments);
}

void player_clear_notice(struct player *player) {
    player->overlay.notice[0] = '\0';
    if (player->reload_fault[0] != '\0') {
        player_alarm(player, "Not reloaded: %s", player->reload_fault);
    }
    player->notice_end = INFINITY;
    player->window.stale = true;
}

bool player_check(struct player *player, scene_status status) {
    if (status != SCENE_OK) {
        document_check(player->document, status);
        player_alarm(player, "Refused: %s%s", scene_status_text(status),
                     status == SCENE_ERROR_NODES ? "; see --max-nodes" : "");
    }
    return status == SCENE_OK;
}

void player_check_panel(struct player *player, enum panel_status status) {
    if (status == PANEL_NO_WINDOW) {
        WARN("cannot open another window: %s", ui_desktop_complaint());
        player_alarm(player, "Cannot open another window: %s", ui_desktop_complaint());
    }
    player_require_memory(player, status != PANEL_OUT_OF_MEMORY);
}

void player_refuse_window(struct player *player) {
    COMPLAIN("cannot open a window: %s", ui_desktop_complaint());
    NOTE("with no display, export a picture with -o shot.png, or a film with -o film.gif");
    player_require(player, STATUS_TROUBLE);
}

bool player_open_window(struct player *player, const char *title, int width, int height) {
    struct ui_window_options options = {.title = title,
                                        .width = width,
                                        .height = height,
                                        .in_pixels = player->options->width > 0,
                                        .least_width = LEAST_SIDE,
                                        .least_height = LEAST_SIDE,
                                        .vsync = true};
    if (player->window.handle != NULL) {
        ui_window_retitle(&player->window, title);
        if (width != player->own_width || height != player->own_height) {
            ui_window_resize(&player->window, width, height);
        }
    } else if (!ui_window_open(&player->window, &options)) {
        player_refuse_window(player);
        return false;
    }
    player->own_width = width;
    player->own_height = height;
    return true;
}

void player_handle_close(struct player *player) {
    player->finished = true;
    if (ui_window_is_disconnected(&player->window)) {
        COMPLAIN("lost the connection to the Wayland compositor");
        player->status = STATUS_TROUBLE;
    }
}
