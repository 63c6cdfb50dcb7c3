/* A picture off screen, in the current context. */
#ifndef PLAYER_EXPORT_TARGET_H
#define PLAYER_EXPORT_TARGET_H

#include <stdbool.h>
#include <stdint.h>

struct target_buffers {
    unsigned framebuffer, color, depth;
};

struct target {
    int width, height;
    struct target_buffers drawn;
    struct target_buffers resolved; /* only with more than one sample */
};

/* False, after a message, if the driver has no such picture to give. */
bool target_create(struct target *target, int width, int height, int samples);

/* Leaves framebuffer 0 bound. */
void target_destroy(struct target *target);

/* Makes it the framebuffer that is drawn into. */
void target_bind(const struct target *target);

/* Resolves its samples, and makes it the framebuffer that is read from. This may change the one
 * that is drawn into. */
void target_bind_for_reading(const struct target *target);

/* Reads width × height pixels, from the bottom row up. A pixel's bytes are red, green, blue, and
 * one that means nothing. */
void target_read(const struct target *target, uint32_t *pixels);

#endif
