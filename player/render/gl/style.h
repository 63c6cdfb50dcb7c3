/* What decides how a thing is drawn, besides its own shape and material. */
#ifndef PLAYER_RENDER_GL_STYLE_H
#define PLAYER_RENDER_GL_STYLE_H

#include <stdbool.h>
#include <stdint.h>

/* The batch and the solids are flushed before it changes. blend/passes.h explains the last two. */
enum draw_mode {
    DRAW_OPAQUE,
    DRAW_BLENDED, /* with alpha, in the order given */
    DRAW_MASKED   /* with alpha; leaves in any order, and each one's last primitive first */
};

enum {
    ALPHA_OPAQUE = UINT8_MAX
};

/* Which triangles of a solid are left out, by their winding in the picture. */
enum culling {
    CULL_NONE,
    CULL_CLOCKWISE,
    CULL_ANTICLOCKWISE
};

struct style {
    bool highlighted;
    uint8_t alpha;
    enum culling culling;
};

static inline uint8_t alpha_of(double opacity) {
    return (uint8_t)(0.5 + ALPHA_OPAQUE * opacity);
}

#endif
