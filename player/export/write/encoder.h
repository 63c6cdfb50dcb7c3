/* Compresses and writes pictures on a pool of threads, while the next is rendered. The bytes are
 * the same for any number of them. */
#ifndef PLAYER_EXPORT_WRITE_ENCODER_H
#define PLAYER_EXPORT_WRITE_ENCODER_H

#include "player/export/timeline.h"
#include "player/export/write/destination.h"

struct encoder;

/* `format` is a picture without its pixels. NULL, after a message, on failure. */
struct encoder *encoder_start(const struct destination *destination,
                              const struct timeline *timeline, struct picture format, int threads);

/* Waits for room for the next frame's pixels. With alpha, there is room for two pictures: the frame
 * over black, and then over white. NULL if writing has failed. */
uint32_t *encoder_reserve(struct encoder *encoder);

/* Hands over the pixels last reserved. In a sequence, their file gets that number. */
void encoder_submit(struct encoder *encoder, int64_t number);

/* Waits for the threads, and frees the encoder. True if every picture of the timeline was written.
 * By then, any failure has had its message. */
bool encoder_finish(struct encoder *encoder);

#endif
