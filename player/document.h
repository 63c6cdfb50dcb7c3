/* A scene, opened and set up as the command line asks. Every function here that can fail prints
 * its own message and returns an exit status. */
#ifndef PLAYER_DOCUMENT_H
#define PLAYER_DOCUMENT_H

#include "common/status.h"
#include "player/options.h"
#include "runtime/view.h"

struct document {
    const struct options *options;
    scene_file *file;
    scene_view *view;
    bool boxes; /* level boxes are drawn */
    bool warned[WARNING_KINDS];
};

/* Opens the input, as a private copy for the window, and applies the size, the edits, -t, --orbit
 * and --fit. */
enum exit_status document_open(struct document *document, const struct options *options);

void document_close(struct document *document);

/* Prints those of the view's warnings that are new. */
void document_print_warnings(struct document *document);

/* STATUS_DONE for SCENE_OK. Otherwise it says what went wrong, and what to do about it. */
enum exit_status document_check(const struct document *document, scene_status status);

#endif
