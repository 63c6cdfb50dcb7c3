/* Moves the player to a newer file. The new scene is opened, and drawn once, before the old one is
 * let go. */
#include "player/window/player.h"

#include "player/complain.h"

#include <string.h>

/* A file, and all that is made from it to play it. */
struct loaded_scene {
    scene_file *file;
    scene_view *view;
    struct drawing drawing;
    int own_width, own_height;
};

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
    viewpoint_check_for_paste(player, loaded->view);
    scene_evaluate(loaded->view, playhead_frame(&player->playhead, player->now));
    if (!drawing_init(&loaded->drawing, player, loaded->view)) {
        return "OpenGL cannot hold it";
    }
    gl_renderer_take_programs(loaded->drawing.gl, player->drawing.gl);
    draft_begin(player);
    status = picture_draw(player, &loaded->drawing, loaded->view);
    return status == SCENE_OK ? NULL : scene_status_text(status);
}

/* The boxes stay as the user left them, unless the scene has changed its mind. The picture
 * that was drawn on trial stands, unless the new settings show. */
static void adopt_settings(struct player *player) {
    struct document *document = player->document;
    struct settings settings = document_settings(document->options, document->file);
    player->picture_is_stale = player->tracing.is_on || settings.boxes != document->settings.boxes;
    for (size_t i = 0; i < COUNT_OF(settings.background); i++) {
        player->picture_is_stale |= settings.background[i] != document->settings.background[i];
    }
    if (settings.boxes != document->settings.boxes) {
        document->boxes = settings.boxes;
    }
    player->picture_is_stale |= settings.samples != document->settings.samples;
    document->settings = settings;
    if (picture_wanted_samples(player) != player->picture_samples) {
        player->picture_is_stale = true;
        draft_end(player);
    }
    picture_follow_settings(player);
}

/* Leaves the old scene in `loaded`. */
static void swap_in(struct player *player, struct loaded_scene *loaded) {
    struct document *document = player->document;
    player_require_memory(player, panel_reload(&player->panel, &loaded->view->edits));
    const struct fmt_tables *tables = loaded->view->tables;
    player_open_window(player, tables->strings + tables->scene->title, loaded->own_width,
                       loaded->own_height);
    tracing_free(player);
    struct loaded_scene old = {
        .file = document->file, .view = document->view, .drawing = player->drawing};
    document->file = loaded->file;
    document->view = loaded->view;
    player->drawing = loaded->drawing;
    *loaded = old;

    memset(document->warned, 0, sizeof document->warned);
    player->refusal = SCENE_OK;
    player->overlay.picked[0] = '\0';
    adopt_settings(player);
    if (playhead_frame(&player->playhead, player->now) != document->view->pose.t) {
        view_clear_warnings(document->view);
    }
    picture_pose(player);
    document_print_warnings(document);
}

/* It takes over the file. NULL, or why that cannot be played. */
static const char *replace_scene(struct player *player, scene_file *file) {
    struct loaded_scene loaded = {.file = file};
    ui_window_use(&player->window);
    const char *fault = prepare(player, &loaded);
    if (fault == NULL) {
        swap_in(player, &loaded);
    } else {
        player->picture_is_stale = true;
    }
    ui_window_use(&player->window);
    drawing_free(&loaded.drawing);
    scene_view_destroy(loaded.view);
    scene_close(loaded.file);
    return fault;
}

static void conclude(struct player *player, const char *fault) {
    size_t warnings = player->overlay.errors.transcript.warnings;
    snprintf(player->reload_fault, sizeof player->reload_fault, "%s", fault == NULL ? "" : fault);
    if (fault != NULL) {
        WARN("%s: not reloaded: %s", player->options->input, fault);
        player_clear_notice(player);
    } else if (warnings > 0) {
        player_notify(player, "Reloaded · %zu warning%s in the terminal", warnings,
                      warnings == 1 ? "" : "s");
    } else {
        player_notify(player, "Reloaded");
    }
}

static bool is_same(const scene_file *file, const scene_file *other) {
    return file->size == other->size && memcmp(file->bytes, other->bytes, file->size) == 0;
}

/* A compile that changes nothing, as after a comment is edited, leaves even the pick alone. */
void reload_scene(struct player *player, struct build *build) {
    bool is_news = player->is_source && outcome_tell(player, build);
    if (build->file == NULL && player->is_source) {
        player->reload_fault[0] = '\0';
        player_clear_notice(player);
    } else if (build->file == NULL) {
        conclude(player, build->trouble);
    } else if (!player->is_source || !is_same(build->file, player->document->file)) {
        conclude(player, replace_scene(player, build->file));
        build->file = NULL;
        draft_end(player);
    } else if (is_news || player->reload_fault[0] != '\0') {
        conclude(player, NULL);
    }
    build_free(build);
}
