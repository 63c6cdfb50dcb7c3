/* Writes a looping GIF, frame by frame, in memory that does not grow with their number. Each
 * function that can fail sets errno. */
#ifndef PLAYER_EXPORT_IMAGE_GIF_H
#define PLAYER_EXPORT_IMAGE_GIF_H

#include "player/export/image/picture.h"
#include "runtime/pose/edits.h"

enum {
    /* A delay is 16 bits of centiseconds. */
    GIF_LONGEST_STEP = UINT16_MAX * FRAMES_PER_SECOND / 100
};

struct gif;

/* Each picture is shown for `step` frames of the scene's time. NULL on failure. */
struct gif *gif_open(FILE *stream, int width, int height, int64_t step);

bool gif_add(struct gif *gif, const struct picture *picture);

/* Ends the file, but leaves the stream open, and frees `gif` whatever happens. */
bool gif_close(struct gif *gif);

#endif
