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
 * The mask keeps the least transparency, so a soft edge takes nothing from the part beside it.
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
    GLuint target;  /* what is blended into: that, or the one with the second depths */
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

/* Between these, things are drawn and blended as if opaque, within `bounds`. In 3D they are tested
 * against a copy of the depths, so that they hide nothing from what is blended later. */
void passes_start_opaque(struct passes *passes, const struct region *bounds, bool has_depth);
void passes_end_opaque(struct passes *passes);

/* A region, as OpenGL counts it: from the bottom left. */
static inline struct region passes_flip(const struct passes *passes, const struct region *region) {
    return (struct region){region->x, passes->height - region->y - region->height, region->width,
                           region->height};
}

/* Copies a region's colours or depths from the picture to a framebuffer, and leaves that bound. */
void passes_copy(const struct passes *passes, GLuint to, const struct region *region,
                 GLbitfield buffers);

#endif
