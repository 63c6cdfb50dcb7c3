/* A picture off screen, in the current context: a framebuffer object with colour and depth, and a
 * second that its samples are resolved into. */
#ifndef PLAYER_RENDER_GL_FRAMEBUFFER_H
#define PLAYER_RENDER_GL_FRAMEBUFFER_H

#include <stdbool.h>
#include <stdint.h>

struct framebuffer_object {
    unsigned name, color, depth;
};

struct framebuffer {
    int width, height;
    struct framebuffer_object drawn;
    struct framebuffer_object resolved; /* only with more than one sample */
};

/* False, after a message, if the driver has no such picture to give. */
bool framebuffer_create(struct framebuffer *framebuffer, int width, int height, int samples);

/* Leaves framebuffer 0 bound. */
void framebuffer_destroy(struct framebuffer *framebuffer);

/* Makes it the framebuffer that is drawn into. */
void framebuffer_bind(const struct framebuffer *framebuffer);

/* Resolves its samples, and makes it the framebuffer that is read from. This may change the one
 * that is drawn into. */
void framebuffer_bind_for_reading(const struct framebuffer *framebuffer);

/* Reads the pixels, in the layout that renderer.h gives. */
void framebuffer_read(const struct framebuffer *framebuffer, uint32_t *pixels);

#endif
