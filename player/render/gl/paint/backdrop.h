/* A flat animation usually starts each frame with the same large shapes. Once it has done so twice,
 * their pixels are kept, and copied in place of filling them again. It compares the triangles
 * themselves, so no edit or change of view can leave it stale. */
#ifndef PLAYER_RENDER_GL_PAINT_BACKDROP_H
#define PLAYER_RENDER_GL_PAINT_BACKDROP_H

#include "player/render/gl/paint/batch.h"

enum {
    BACKDROP_CORNERS = 3 * 4096
};

/* What else decides the pixels. */
struct backdrop_setting {
    int width, height;
    uint32_t background;
};

/* Zeroed, it is empty. */
struct backdrop {
    struct backdrop_setting setting;
    GLuint framebuffer, pixels;
    uint32_t kept;  /* how many of the corners the pixels show */
    uint32_t count; /* the corners of the last frame's first triangles */
    struct batch_vertex corners[BACKDROP_CORNERS];
};

void backdrop_free(struct backdrop *backdrop);

/* Draws as many of the batch's first triangles as it can, and removes them from it. Nothing has
 * been drawn yet in the bound framebuffer, which has one sample a pixel. True if it copied any. */
bool backdrop_draw(struct backdrop *backdrop, struct batch *batch, struct backdrop_setting setting);

#endif
