/* Writes a flat scene as SVG, animated with SMIL. */
#ifndef PLAYER_EXPORT_SVG_SVG_H
#define PLAYER_EXPORT_SVG_SVG_H

#include "player/document.h"
#include "player/export/timeline.h"

#include <stdio.h>

enum exit_status svg_write(struct document *document, const struct timeline *timeline,
                           FILE *stream);

#endif
