/* A scene, opened and set up as the command line asks. Every function here that can fail prints
 * its own message and returns an exit status. */
#ifndef PLAYER_DOCUMENT_H
#define PLAYER_DOCUMENT_H

#include "common/status.h"
#include "player/options.h"
#include "runtime/view.h"

/* What the command line asks for, or else the scene. */
struct settings {
    struct frame_range frames; /* the scene's own, or the usual ones; --frames is not here */
    bool loops;                /* the scene has frames of its own */
    double background[3];
    int samples;
    bool boxes;
    int depth; /* for tracing */
    int threads;
};

/* The files that a scene was compiled from just now, which an export must spare. */
struct sources {
    ARRAY(char) paths; /* with no links in them, each ended by a NUL */
};

struct document {
    const struct options *options;
    scene_file *file;
    scene_view *view;
    struct sources sources;
    struct settings settings;
    bool boxes; /* level boxes are drawn; the window may toggle it */
    bool warned[WARNING_KINDS];
};

/* Opens the input, as a private copy for the window, and applies the size, the edits, -t, --orbit
 * and --fit. */
enum exit_status document_open(struct document *document, const struct options *options);

/* The same for a file that is already open, which it takes over whatever happens. */
enum exit_status document_adopt(struct document *document, const struct options *options,
                                scene_file *file);

/* Applies --orbit and --fit, and leaves the view at frame 0. */
enum exit_status document_aim(const struct document *document);

void document_close(struct document *document);

struct settings document_settings(const struct options *options, const scene_file *file);

/* Makes the command line's edits in a view of a newer file, but for names that it lacks. False when
 * memory runs out, which it does not print. */
bool document_repeat_edits(const struct document *document, scene_view *view);

/* Prints those of the view's warnings that are new. */
void document_print_warnings(struct document *document);

/* STATUS_DONE for SCENE_OK. Otherwise it says what went wrong, and what to do about it. */
enum exit_status document_check(const struct document *document, scene_status status);

#endif
