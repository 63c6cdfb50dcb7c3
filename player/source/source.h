/* A scene that is given as its source. The player holds no parser, and leaves that to scenec. */
#ifndef PLAYER_SOURCE_SOURCE_H
#define PLAYER_SOURCE_SOURCE_H

#include "player/document.h"

/* Whether the file is for scenec. One that is damaged, missing or no regular file is not. */
bool source_is_at(const char *path);

/* As document_open, for a source. The diagnostics go to stderr. */
enum exit_status source_open(struct document *document, const struct options *options);

#endif
