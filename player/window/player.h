/* The state of the interactive player, which the files of this folder share. */
#ifndef PLAYER_WINDOW_PLAYER_H
#define PLAYER_WINDOW_PLAYER_H

#include "player/document.h"
#include "player/panel/panel.h"
#include "player/render/gl/framebuffer.h"
#include "player/render/gl/gl_renderer.h"
#include "player/render/trace/tracer.h"
#include "player/window/overlay/overlay.h"
#include "player/window/playhead.h"
#include "player/window/reload/watcher.h"

struct drag {
    bool held;
    enum ui_button button;
    struct ui_point start, last;
    enum timeline_part part; /* where it began */
    bool was_paused;         /* before it held the timeline's knob */
};

/* Zeroed, with a `next_poll` of INFINITY, it is off. */
struct tracing {
    bool is_on;
    struct tracer *tracer; /* this and its view are made when first needed */
    scene_view *view;
    ARRAY(uint32_t) pixels; /* the tracer's, while it works */
    bool is_due;            /* the scene has changed since its picture was started */
    bool is_abandoned;      /* no more of that picture will be shown */

    struct ui_canvas shown; /* from the bottom row up */
    bool is_shown;          /* in place of OpenGL's picture */
    double share_shown;
    double waiting_since; /* the first change that is not shown, or INFINITY */
    double next_poll;
};

/* What draws one file. */
struct drawing {
    struct gl_renderer *gl;
    bool rasterises;             /* and so leaves that idle */
    struct renderer *rasteriser; /* made when first needed, for so many `samples` */
    int samples;
    struct ui_canvas canvas; /* its picture, from the bottom row up */
};

struct player {
    const struct options *options;
    struct document *document; /* it has no view until a source first compiles */
    struct ui_window window;   /* stale when the overlay has changed */
    struct panel panel;
    struct drawing drawing;
    int own_width, own_height; /* the size that the scene, or --size, asks for */

    struct framebuffer picture; /* the scene is kept here, so that an overlay costs no new frame */
    int picture_samples;
    bool picture_is_stale;
    double frame_seconds; /* that the last one took to draw and show; at first, INFINITY */
    struct framebuffer spare_picture;
    bool is_draft;        /* the two pictures have changed places */
    scene_status refusal; /* why the picture is incomplete, or SCENE_OK */
    size_t highlight_count;
    struct tracing tracing;

    struct playhead playhead;
    double now;       /* when the present round of events began */
    double next_tick; /* when the pose will next change by itself, or INFINITY */

    struct overlay overlay;
    double notice_end; /* INFINITY keeps it until the next */
    struct drag drag;
    const char *capture_folder; /* of the export that is under way, or NULL */
    bool has_copied_view;       /* which has yet to be pasted into the scene */

    struct watcher watcher;
    bool is_source;
    enum exit_status build_status; /* of the source's last compile */
    char *last_said;               /* by that compile, or NULL */
    char reload_fault[512];        /* why the file on disk is not the one playing, or empty */

    bool finished;
    enum exit_status status;
};

/* ---- player.c ---- */

/* Ends the program with that status, unless it is STATUS_DONE. True if it is. */
bool player_require(struct player *player, enum exit_status status);

/* The same for the outcome of an allocation. */
bool player_require_memory(struct player *player, bool allocated);

/* Shows a line for a few seconds. */
__attribute__((format(printf, 2, 3))) void player_notify(struct player *player, const char *format,
                                                         ...);

/* Shows bad news, for longer. */
__attribute__((format(printf, 2, 3))) void player_alarm(struct player *player, const char *format,
                                                        ...);

/* Goes back to no notice, or to the one about a file that was not reloaded. */
void player_clear_notice(struct player *player);

/* Tells of a failure that the player outlives, both in the window and on stderr. True for
 * SCENE_OK. */
bool player_check(struct player *player, scene_status status);

void player_check_panel(struct player *player, enum panel_status status);

/* Says why there can be no window, and ends the program. */
void player_refuse_window(struct player *player);

/* Opens the window unseen or, if it is open, gives it that title and size. False on failure. */
bool player_open_window(struct player *player, const char *title, int width, int height);

void player_handle_close(struct player *player);

/* ---- drawing.c ---- */

/* False, after a message, on failure. drawing_free is safe either way, and for a zeroed one. */
bool drawing_init(struct drawing *drawing, const struct player *player, const scene_view *view);
void drawing_free(struct drawing *drawing);

void drawing_evaluate(const struct drawing *drawing, scene_view *view, double t);

/* Draws on the canvas, at the view's size. */
scene_status drawing_rasterise(struct drawing *drawing, const struct settings *settings,
                               scene_view *view, const struct render_options *options);

/* ---- picture.c ---- */

/* The samples that OpenGL's picture should have. */
int picture_wanted_samples(const struct player *player);

/* Evaluates the frame that is due, with the edits as they stand. */
void picture_pose(struct player *player);

/* Follows the frames and the samples of the document's settings. */
void picture_follow_settings(struct player *player);

/* Follows the window's size. */
void picture_resize(struct player *player);

struct render_options picture_options(const struct player *player, const scene_view *view);

/* Draws any view into the picture, at the picture's size. */
scene_status picture_draw(struct player *player, struct drawing *drawing, scene_view *view);

/* Draws the scene again if it has changed. */
void picture_refresh(struct player *player);

/* Puts the picture on the screen, under the overlay. */
void picture_present(struct player *player);

/* ---- tracing.c ---- */

struct trace_settings tracing_settings(const struct player *player);
void tracing_switch(struct player *player, bool on);

/* Starts a picture if the scene is stale, and takes what has been traced. True if that is shown. */
bool tracing_refresh(struct player *player);

/* Lets go of the file. It stays on or off. */
void tracing_free(struct player *player);

/* ---- input/keys.c, input/pointer.c ---- */

void keys_handle(struct player *player, const struct ui_event *event);
void pointer_handle(struct player *player, const struct ui_event *event);

/* ---- input/capture.c ---- */

enum capture_kind {
    CAPTURE_BITMAPS,
    CAPTURE_GIF
};

/* Exports the scene's own frames, or else the next DEFAULT_FRAME_COUNT, into a new folder, and says
 * where. */
void capture_clip(struct player *player, enum capture_kind kind);

/* Removes what an export that is under way has written. */
void capture_abandon(const struct player *player);

/* ---- input/viewpoint.c ---- */

/* Prints the view in the scene's own language, and copies that to the clipboard. */
void viewpoint_copy(struct player *player);

/* Once that has been pasted, a newer file's own view holds the user's moves, so they are dropped.
 */
void viewpoint_check_for_paste(struct player *player, scene_view *view);

/* ---- reload/reload.c ---- */

/* Moves to the build's scene, and frees the build. If it has none that can be played, the old scene
 * stays and a message says why. */
void reload_scene(struct player *player, struct build *build);

/* ---- reload/draft.c ---- */

/* Between these the picture may be a quicker one, and must not be resized. The second shows that,
 * unless it is stale. */
void draft_begin(struct player *player);
void draft_end(struct player *player);

/* ---- reload/outcome.c ---- */

/* Shows whether a slow compile is under way. Gives the time at which to call it again. */
double outcome_follow_compile(struct player *player);

/* Shows a compile's errors, or that it had none, and prints its diagnostics. False if they are just
 * the last one's, which are not printed again. */
bool outcome_tell(struct player *player, const struct build *build);

/* ---- lobby.c ---- */

/* Waits until the source compiles, and gives its file. If that is not soon, it opens the window, to
 * show why. NULL if the player has finished. */
scene_file *lobby_wait(struct player *player);

#endif
