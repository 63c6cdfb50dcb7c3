/* An OpenGL 3.3 core context that needs no display. It has no framebuffer of its own. */
#ifndef PLAYER_RENDER_GL_HEADLESS_H
#define PLAYER_RENDER_GL_HEADLESS_H

#include <stdbool.h>

struct headless {
    void *display;
    void *context;
    bool on_device; /* one that EGL lists; else on Mesa's surfaceless platform */
};

/* Makes the context current, and loads glad. False, after a message, on failure. */
bool headless_open(struct headless *headless);

void headless_close(struct headless *headless);

#endif
