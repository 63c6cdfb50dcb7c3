/* Lays canvases over the framebuffer, with OpenGL. A blitter belongs to one context. */
#ifndef PLAYER_UI_BLIT_H
#define PLAYER_UI_BLIT_H

#include "player/ui/widgets/canvas.h"

/* It needs no releasing: its objects go with its context. */
struct ui_blitter {
    unsigned program, vertex_array, texture;
    int corners; /* a uniform */
};

/* False if the driver refuses the shaders. */
bool ui_blitter_init(struct ui_blitter *blitter);

/* Stretches a canvas over an area of the bound framebuffer, whose size is given. It sets all the
 * state that it needs, and leaves blending off. */
void ui_blit(const struct ui_blitter *blitter, const struct ui_canvas *canvas, struct ui_area area,
             int width, int height);

#endif
