/* What decides how a thing is drawn, besides its own shape and material. */
#ifndef PLAYER_RENDER_GL_STYLE_H
#define PLAYER_RENDER_GL_STYLE_H

#include <stdbool.h>
#include <stdint.h>

/* The batch and the solids are flushed before it changes. blend/passes.h explains the last two. */
enum draw_mode {
    DRAW_OPAQUE,
    DRAW_BLENDED, /* with alpha, in the order given */
    DRAW_MASK,    /* as the next, but giving only its transparency */
    DRAW_MASKED   /* opaque; leaves in any order, and each one's last primitive first */
};

static inline bool draws_backwards(enum draw_mode mode) {
    return mode == DRAW_MASK || mode == DRAW_MASKED;
}

enum {
    ALPHA_OPAQUE = UINT8_MAX
};

/* Which faces of a solid are drawn. */
enum faces {
    FACES_ALL,           /* of a sphere, the side that is seen first */
    FACES_SORTED,        /* all, the farthest first */
    FACES_ANTICLOCKWISE, /* this and the next: by their winding in the picture */
    FACES_CLOCKWISE,
    FACES_FAR_SIDE /* of a sphere */
};

struct style {
    bool highlighted;
    uint8_t alpha;
    bool hides; /* though it is blended, it writes its depth */
    enum faces faces;
};

static inline uint8_t alpha_of(double opacity) {
    return (uint8_t)(0.5 + ALPHA_OPAQUE * opacity);
}

#endif
