/* Chooses the colours of each frame of a GIF. This alone depends on the frames before.
 *
 * A frame of at most 256 colours keeps them exactly. In any other, a pixel that has not changed
 * since the frame before is left as it shows, so nothing still can flicker; and the palette, which
 * then serves only what moves, is kept for as long as it serves that well. */
#ifndef PLAYER_EXPORT_GIF_INDEXER_H
#define PLAYER_EXPORT_GIF_INDEXER_H

#include "player/export/gif/changes.h"
#include "player/export/gif/palette.h"

/* Squared distances from pixels to their colours in the palette. */
struct palette_fit {
    double mean;
    uint32_t worst;
};

/* A zeroed one is ready for the first frame. */
struct indexer {
    bool shows_roughly; /* some pixel on show may be quantised */
    struct palette palette;
    struct palette_fit tolerance;
    ARRAY(struct swatch) shuffled;
};

/* One frame's colour table. Unless it is full, the index after its last is transparent. */
struct color_table {
    unsigned count;
    uint32_t colors[PALETTE_COLORS];
    byte_array indices; /* of each swatch */
};

/* Takes the next frame. Where `changes` are not all that must be drawn, it finds them anew. False
 * when memory runs out. */
bool indexer_choose(struct indexer *indexer, const struct picture *picture, struct changes *changes,
                    struct color_table *table);

void indexer_free(struct indexer *indexer);

#endif
