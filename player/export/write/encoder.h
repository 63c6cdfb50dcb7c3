/* A second thread, which compresses and writes one picture while the next is rendered. */
#ifndef PLAYER_EXPORT_WRITE_ENCODER_H
#define PLAYER_EXPORT_WRITE_ENCODER_H

#include "player/export/write/destination.h"
#include "player/options.h"

struct encoder;

/* NULL, after a message, on failure. */
struct encoder *encoder_start(const struct destination *destination, struct frame_range frames,
                              int width, int height);

/* Waits for room for the next frame's pixels. NULL if writing has failed, after a message. */
uint32_t *encoder_reserve(struct encoder *encoder);

/* Hands over the pixels last reserved. In a sequence, their file gets that number. */
void encoder_submit(struct encoder *encoder, int64_t number);

/* Waits for the thread, and frees the encoder. True if every frame of the range was written. */
bool encoder_finish(struct encoder *encoder);

#endif
