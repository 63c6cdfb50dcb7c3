/* Turns the frames of an animation into a GIF's indexed pixels.
 *
 * A frame of at most 256 colours keeps them exactly. In any other, a pixel that has not changed
 * since the frame before is left as it shows, so nothing still can flicker; and the palette, which
 * then serves only what moves, is kept for as long as it serves that well. */
#ifndef PLAYER_EXPORT_IMAGE_INDEXER_H
#define PLAYER_EXPORT_IMAGE_INDEXER_H

#include "common/array.h"
#include "player/export/image/palette.h"
#include "player/export/image/picture.h"

/* Squared distances from the pixels that were drawn to their colours in the palette. */
struct palette_fit {
    double mean;
    uint32_t worst;
};

struct indexer {
    /* The last frame. */
    struct palette palette;
    uint8_t *indices; /* from the top row down */
    bool is_partial;  /* the index after the palette's last means "as before", or with alpha "clear"
                       */

    bool has_previous;
    bool shows_exactly; /* what is on show is the previous frame, unquantised */
    struct picture previous;
    struct palette_fit tolerance;
    ARRAY(struct swatch) swatches;
    uint32_t places[COLOR_HASHES]; /* where a colour may be found in the swatches */
};

/* NULL when memory runs out. */
struct indexer *indexer_create(int width, int height);

/* NULL is ignored. */
void indexer_destroy(struct indexer *indexer);

/* A picture with alpha has been through matte_threshold. False when memory runs out. */
bool indexer_convert(struct indexer *indexer, const struct picture *picture);

#endif
