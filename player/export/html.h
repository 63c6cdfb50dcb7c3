/* A web page that holds the scene, the options that set it up, and the player of player/web. */
#ifndef PLAYER_EXPORT_HTML_H
#define PLAYER_EXPORT_HTML_H

#include "player/document.h"
#include "player/export/timeline.h"

#include <stdio.h>

/* It prints its own errors, but for those of writing to the stream. */
enum exit_status html_write(struct document *document, const struct timeline *timeline,
                            FILE *stream);

#endif
