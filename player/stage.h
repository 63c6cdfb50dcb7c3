/* A scene, opened and set up as the command line asks. Every function here that can fail prints
 * its own message and returns an exit status. */
#ifndef PLAYER_STAGE_H
#define PLAYER_STAGE_H

#include "common/status.h"
#include "player/options.h"
#include "runtime/view.h"

struct stage {
    const struct options *options;
    scene_file *file;
    scene_view *view;
    bool boxes; /* level boxes are drawn */
    bool warned[VIEW_WARNINGS];
};

/* Opens the input, as a private copy for the window, and applies the size, the edits, -t, --orbit
 * and --fit. */
enum exit_status stage_open(struct stage *stage, const struct options *options);

void stage_close(struct stage *stage);

/* Prints those of the view's warnings that are new. */
void stage_print_warnings(struct stage *stage);

/* STATUS_DONE for SCENE_OK. Otherwise it says what went wrong, and what to do about it. */
enum exit_status stage_check(const struct stage *stage, scene_status status);

#endif
