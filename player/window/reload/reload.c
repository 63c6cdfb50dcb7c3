/* Moves the player to a newer file. The new scene is opened, and drawn once, before the old one is
 * let go. */
#include "player/window/player.h"

#include "player/complain.h"

#include <string.h>

struct arrival {
    scene_file *file;
    scene_view *view;
    struct gl_renderer *renderer;
    int own_width, own_height;
};

bool reload_is_due(const struct player *player) {
    FILE *stream = fopen(player->document->options->input, "rbe");
    if (stream == NULL) {
        return false;
    }
    struct fmt_header header;
    bool changed = fread(&header, sizeof header, 1, stream) == 1 &&
                   header.checksum != player->document->file->contents.header->checksum;
    fclose(stream);
    return changed;
}

/* NULL, or why the file cannot be played. */
static const char *rehearse(struct player *player, struct arrival *arrival) {
    const struct options *options = player->document->options;
    const scene_view *old = player->document->view;
    scene_view_options wishes = {options->width, options->height, old->max_nodes, old->exact};
    scene_status status = scene_view_create(arrival->file, &wishes, &arrival->view);
    if (status != SCENE_OK || !edits_carry_over(&arrival->view->edits, &old->edits)) {
        return scene_status_text(SCENE_ERROR_MEMORY);
    }
    arrival->own_width = arrival->view->width;
    arrival->own_height = arrival->view->height;
    view_carry_over(arrival->view, old);
    scene_evaluate(arrival->view, playhead_frame(&player->playhead, player->now));
    arrival->renderer = gl_renderer_create(arrival->file);
    if (arrival->renderer == NULL) {
        return "OpenGL cannot hold it";
    }
    status = picture_draw(player, arrival->renderer, arrival->view);
    return status == SCENE_OK ? NULL : scene_status_text(status);
}

/* Leaves the old scene in `arrival`. */
static void adopt(struct player *player, struct arrival *arrival) {
    struct document *document = player->document;
    player_require_memory(player, panel_reload(&player->panel, &arrival->view->edits));
    if (arrival->own_width != player->own_width || arrival->own_height != player->own_height) {
        player->own_width = arrival->own_width;
        player->own_height = arrival->own_height;
        ui_window_resize(&player->window, player->own_width, player->own_height);
    }
    struct arrival old = {
        .file = document->file, .view = document->view, .renderer = player->renderer};
    document->file = arrival->file;
    document->view = arrival->view;
    player->renderer = arrival->renderer;
    *arrival = old;

    const struct fmt_tables *tables = document->view->tables;
    ui_window_retitle(&player->window, tables->strings + tables->scene->title);
    memset(document->warned, 0, sizeof document->warned);
    player->refusal = SCENE_OK;
    player->overlay.picked[0] = '\0';
    picture_pose(player);
    player_notify(player, "Reloaded");
}

void reload_scene(struct player *player) {
    const char *path = player->document->options->input;
    scene_error error;
    struct arrival arrival = {.file = file_open_copy(path, &error)};
    ui_window_use(&player->window);
    const char *fault = arrival.file == NULL ? error.message : rehearse(player, &arrival);
    snprintf(player->reload_fault, sizeof player->reload_fault, "%s", fault == NULL ? "" : fault);
    if (fault == NULL) {
        adopt(player, &arrival);
    } else {
        WARN("%s: not reloaded: %s", path, fault);
        player_clear_notice(player);
    }
    player->picture_is_stale = true;
    ui_window_use(&player->window);
    gl_renderer_destroy(arrival.renderer);
    scene_view_destroy(arrival.view);
    scene_close(arrival.file);
}
