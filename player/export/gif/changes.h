/* The pixels that a GIF's frame must draw, and their colours. Later steps read only these. */
#ifndef PLAYER_EXPORT_GIF_CHANGES_H
#define PLAYER_EXPORT_GIF_CHANGES_H

#include "player/export/gif/quantize.h"

/* Pixels in one row. `y` counts from the top. */
struct span {
    uint16_t x, y, length;
};

/* A zeroed one is ready. It keeps its memory from one picture to the next. */
struct changes {
    ARRAY(struct span) spans;      /* in reading order */
    ARRAY(uint32_t) pixels;        /* for each pixel of the spans, the number of its swatch */
    ARRAY(struct swatch) swatches; /* one for each colour, as they first appear */
    ARRAY(struct color_slot) table;
};

/* Finds the pixels whose colour differs from that in `previous`; or, if that is NULL, all of them.
 * In a picture with alpha, they are those that are more opaque than clear. False when memory runs
 * out. */
bool changes_find(struct changes *changes, const struct picture *picture,
                  const struct picture *previous);

void changes_free(struct changes *changes);

#endif
