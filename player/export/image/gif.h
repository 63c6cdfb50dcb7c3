/* Writes a looping GIF, frame by frame, in memory that does not grow with their number. Each
 * function that can fail sets errno. */
#ifndef PLAYER_EXPORT_IMAGE_GIF_H
#define PLAYER_EXPORT_IMAGE_GIF_H

#include "player/export/image/picture.h"
#include "player/export/timeline.h"

/* In seconds. A delay is 16 bits of centiseconds, and browsers lengthen one of less than two. */
#define GIF_LONGEST_DELAY (UINT16_MAX / 100.0)
#define GIF_SHORTEST_DELAY 0.02

struct gif;

/* NULL on failure. */
struct gif *gif_open(FILE *stream, int width, int height, const struct timeline *timeline);

/* It may change the pixels of a picture with alpha. */
bool gif_add(struct gif *gif, const struct picture *picture);

/* Ends the file, but leaves the stream open, and frees `gif` whatever happens. */
bool gif_close(struct gif *gif);

#endif
