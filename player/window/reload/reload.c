/* Moves the player to a newer file. The new scene is opened, and drawn once, before the old one is
 * let go. */
#include "player/window/player.h"

#include "player/complain.h"

#include <string.h>
#include <unistd.h>

/* A file, and all that is made from it to play it. */
struct loaded_scene {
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

/* Makes the view and the renderer, and draws a frame. NULL, or why the file cannot be played. The
 * command line's edits are made again for the sake of what is new, such as a loop's further rounds.
 */
static const char *prepare(struct player *player, struct loaded_scene *loaded) {
    const struct options *options = player->document->options;
    const scene_view *old = player->document->view;
    scene_view_options view_options = {options->width, options->height, old->max_nodes, old->exact};
    scene_status status = scene_view_create(loaded->file, &view_options, &loaded->view);
    if (status != SCENE_OK || !document_repeat_edits(player->document, loaded->view) ||
        !edits_carry_over(&loaded->view->edits, &old->edits)) {
        return scene_status_text(SCENE_ERROR_MEMORY);
    }
    loaded->own_width = loaded->view->width;
    loaded->own_height = loaded->view->height;
    view_carry_over(loaded->view, old);
    scene_evaluate(loaded->view, playhead_frame(&player->playhead, player->now));
    loaded->renderer = gl_renderer_create(loaded->file);
    if (loaded->renderer == NULL) {
        return "OpenGL cannot hold it";
    }
    status = picture_draw(player, loaded->renderer, loaded->view);
    return status == SCENE_OK ? NULL : scene_status_text(status);
}

/* The boxes stay as the user left them, unless the scene has changed its mind. */
static void adopt_settings(struct player *player) {
    struct document *document = player->document;
    struct settings settings = document_settings(document->options, document->file);
    if (settings.boxes != document->settings.boxes) {
        document->boxes = settings.boxes;
    }
    document->settings = settings;
    picture_follow_settings(player);
}

/* Leaves the old scene in `loaded`. */
static void swap_in(struct player *player, struct loaded_scene *loaded) {
    struct document *document = player->document;
    player_require_memory(player, panel_reload(&player->panel, &loaded->view->edits));
    if (loaded->own_width != player->own_width || loaded->own_height != player->own_height) {
        player->own_width = loaded->own_width;
        player->own_height = loaded->own_height;
        ui_window_resize(&player->window, player->own_width, player->own_height);
    }
    tracing_free(player);
    struct loaded_scene old = {
        .file = document->file, .view = document->view, .renderer = player->renderer};
    document->file = loaded->file;
    document->view = loaded->view;
    player->renderer = loaded->renderer;
    *loaded = old;

    const struct fmt_tables *tables = document->view->tables;
    ui_window_retitle(&player->window, tables->strings + tables->scene->title);
    memset(document->warned, 0, sizeof document->warned);
    player->refusal = SCENE_OK;
    player->overlay.picked[0] = '\0';
    adopt_settings(player);
    view_clear_warnings(document->view); /* the frame may have moved */
    picture_pose(player);
    player_notify(player, "Reloaded");
}

void reload_scene(struct player *player) {
    const char *path = player->document->options->input;
    if (access(path, F_OK) != 0) {
        return; /* as between `make clean` and `make` */
    }
    scene_error error;
    struct loaded_scene loaded = {.file = file_open_copy(path, &error)};
    ui_window_use(&player->window);
    const char *fault = loaded.file == NULL ? error.message : prepare(player, &loaded);
    snprintf(player->reload_fault, sizeof player->reload_fault, "%s", fault == NULL ? "" : fault);
    if (fault == NULL) {
        swap_in(player, &loaded);
    } else {
        WARN("%s: not reloaded: %s", path, fault);
        player_clear_notice(player);
    }
    player->picture_is_stale = true;
    ui_window_use(&player->window);
    gl_renderer_destroy(loaded.renderer);
    scene_view_destroy(loaded.view);
    scene_close(loaded.file);
}
