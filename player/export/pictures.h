/* Has a renderer draw each picture of a timeline, for the encoder. */
#ifndef PLAYER_EXPORT_PICTURES_H
#define PLAYER_EXPORT_PICTURES_H

#include "player/export/export.h"
#include "player/export/timeline.h"
#include "player/export/write/destination.h"

struct picture_job {
    struct destination destination;
    struct timeline timeline;
    struct export_hooks hooks;
};

/* It prints its own errors, and leaves the view at the last picture. */
enum exit_status pictures_export(struct document *document, struct renderer *renderer,
                                 const struct picture_job *job);

#endif
