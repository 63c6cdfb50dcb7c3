/* Writes a scene as binary glTF 2. docs/glb.md says what becomes of each thing. */
#ifndef PLAYER_EXPORT_GLB_GLB_H
#define PLAYER_EXPORT_GLB_GLB_H

#include "player/document.h"
#include "player/export/timeline.h"

#include <stdio.h>

/* It prints its own errors, but for those of writing to the stream. */
enum exit_status glb_write(struct document *document, const struct timeline *timeline,
                           FILE *stream);

#endif
