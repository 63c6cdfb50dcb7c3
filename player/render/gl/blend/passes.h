/* OpenGL's state for blending each leaf once in each sample, with its nearest surface.
 *
 * A leaf that cannot overlap itself takes one pass, of ordinary blending. Any other takes three:
 *
 *   mask    Where the opaque depths let it show, its transparency goes in the picture's alpha,
 *           which is otherwise 1.
 *   depth   Its nearest depths go in a second depth buffer, so the opaque ones are kept.
 *   colour  The fragments at those depths are blended by the picture's alpha. The first sets that
 *           back to 1, so any other changes nothing.
 *
 * The depth pass is left out where any fragment would do. Leaves that share no pixel can go through
 * the passes together. */
#ifndef PLAYER_RENDER_GL_BLEND_PASSES_H
#define PLAYER_RENDER_GL_BLEND_PASSES_H

#include "runtime/walk/frustum.h"

#include <glad/gl.h>

enum pass {
    PASS_BLEND,
    PASS_MASK,
    PASS_DEPTH,
    PASS_COLOR
};

/* Zeroed, it is ready for passes_begin. */
struct passes {
    GLuint picture; /* the framebuffer that was bound */
    int width, height, samples;
    bool alpha_is_clear, shares_color;
    GLuint framebuffer, depth;                    /* the picture's colour, and the second depths */
    int depth_width, depth_height, depth_samples; /* what those were made for */
};

void passes_free(struct passes *passes);

/* These go round the passes. The bound framebuffer's colour is an RGBA8 renderbuffer. */
void passes_begin(struct passes *passes, int width, int height);
void passes_end(struct passes *passes);

/* `bounds` holds all that the pass will draw. */
void passes_start(struct passes *passes, enum pass pass, const struct region *bounds);

#endif
