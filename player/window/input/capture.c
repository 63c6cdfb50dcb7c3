/* The keys that export what is about to play. */
#include "player/window/player.h"

#include "player/complain.h"
#include "player/export/export.h"
#include "player/render/gl/offscreen.h"
#include "player/render/raster/rasteriser.h"
#include "player/ui/desktop/desktop.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PATH_SIZE = 64,
    REMOVAL_TRIES = 100
};

static const double PROGRESS_SECONDS = 0.1;

struct capture {
    struct player *player;
    int64_t done; /* frames */
    double next_report;
    bool is_cancelled;
};

static int64_t clip_length(const struct player *player) {
    return frame_range_count(&player->document->settings.frames);
}

/* export-1, or the first number after it that is free. */
static bool make_folder(char folder[PATH_SIZE]) {
    int outcome = 0;
    unsigned number = 0;
    do {
        snprintf(folder, PATH_SIZE, "export-%u", ++number);
        outcome = mkdir(folder, 0777);
    } while (outcome != 0 && errno == EEXIST);
    return outcome == 0;
}

/* A jiggle that was clicked swings on through the clip, at the clip's frame rate. */
static void before_frame(int64_t done, void *context) {
    struct capture *capture = context;
    struct player *player = capture->player;
    view_set_wall_clock(player->document->view, player->now + (double)done / FRAMES_PER_SECOND);
    capture->done = done;
}

/* Events are gathered, so that the desktop sees the window alive. All but Esc wait for the end. */
static bool take_escape(struct player *player) {
    ui_desktop_wait(0);
    return ui_event_queue_extract(&player->window.queue, UI_ESCAPE) ||
           ui_event_queue_extract(&player->panel.window.queue, UI_ESCAPE);
}

static void show_progress(struct capture *capture) {
    struct player *player = capture->player;
    player_notify(player, "Exporting frame %" PRId64 " of %" PRId64 " · Esc cancels",
                  capture->done + 1, clip_length(player));
    picture_present(player);
    capture->next_report = ui_desktop_now() + PROGRESS_SECONDS;
}

static bool check_in(void *context) {
    struct capture *capture = context;
    if (ui_desktop_now() >= capture->next_report) {
        show_progress(capture);
    }
    capture->is_cancelled = capture->is_cancelled || take_escape(capture->player);
    return capture->is_cancelled;
}

/* The one that -o would have, so that the files are the same. */
static struct renderer *create_renderer(const struct player *player) {
    const struct document *document = player->document;
    const struct settings *settings = &document->settings;
    if (view_is_flat(document->view) &&
        (player->tracing.is_on || player->options->renderer != RENDERER_OPENGL)) {
        return rasteriser_create(document->file,
                                 (struct raster_settings){settings->samples, settings->threads});
    }
    return player->tracing.is_on
               ? tracer_renderer(document->file, tracing_settings(player))
               : offscreen_borrow(player->drawing.gl, document->view, settings->samples);
}

static bool export_clip(struct capture *capture, const char *output) {
    struct player *player = capture->player;
    const double exact = 0x1p53; /* doubles count no further in ones */
    double frame = playhead_frame(&player->playhead, player->now);
    int64_t first =
        (int64_t)clamp_to(player->playhead.loops ? player->playhead.first : frame, -exact, exact);
    struct export_hooks hooks = {.from_zero = true,
                                 .before_frame = before_frame,
                                 .is_cancelled = check_in,
                                 .context = capture};
    show_progress(capture);
    tracing_switch(player, player->tracing.is_on); /* which frees its cores */
    struct renderer *renderer = create_renderer(player);
    if (renderer == NULL) {
        return false;
    }
    enum exit_status status =
        export_frames(player->document, renderer, output,
                      (struct frame_range){first, first + clip_length(player) - 1, 1}, &hooks);
    renderer->destroy(renderer);

    take_escape(player); /* one that came too late must not quit */

    /* The scene goes on from where it was, however long that took. */
    player->now = ui_desktop_now();
    view_set_wall_clock(player->document->view, player->now);
    playhead_seek(&player->playhead, frame, player->now);
    picture_pose(player);
    player->picture_is_stale = true;
    ui_desktop_wake(); /* for the events that were gathered */
    return status == STATUS_DONE;
}

void capture_clip(struct player *player, enum capture_kind kind) {
    char folder[PATH_SIZE];
    if (!make_folder(folder)) {
        const char *reason = strerror(errno);
        COMPLAIN("cannot make the folder %s: %s", folder, reason);
        player_alarm(player, "Cannot make the folder %s: %s", folder, reason);
        return;
    }
    char output[2 * PATH_SIZE];
    snprintf(output, sizeof output, "%s/%s", folder,
             kind == CAPTURE_GIF ? "film.gif" : "frame%04d.bmp");
    player->capture_folder = folder;
    struct capture capture = {.player = player};
    bool exported = export_clip(&capture, output);
    if (capture.is_cancelled) {
        capture_abandon(player);
    }
    player->capture_folder = NULL;
    if (capture.is_cancelled) {
        NOTE("the export was cancelled");
        player_notify(player, "Export cancelled");
        return;
    }
    if (!exported) {
        rmdir(folder); /* only if it is empty */
        player_alarm(player, "The export failed; the terminal says why");
        return;
    }
    const char *place = kind == CAPTURE_GIF ? output : folder;
    text_complain("sceneplay", "note", "wrote %" PRId64 " frames to %s", clip_length(player),
                  place);
    player_notify(player, "Wrote %" PRId64 " frames to %s", clip_length(player), place);
}

static void remove_files_in(const char *folder) {
    DIR *entries = opendir(folder);
    if (entries != NULL) {
        for (const struct dirent *entry = NULL; (entry = readdir(entries)) != NULL;) {
            unlinkat(dirfd(entries), entry->d_name, 0);
        }
        closedir(entries);
    }
}

/* The export's thread may start another file at any moment, until the folder itself is gone. */
void capture_abandon(const struct player *player) {
    const char *folder = player->capture_folder;
    for (int tries = 0; folder != NULL && tries < REMOVAL_TRIES && rmdir(folder) != 0; tries++) {
        remove_files_in(folder);
    }
}
