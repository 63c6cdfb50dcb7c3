/* Draws a view with OpenGL 3.3 core, for the window and for exports alike. A renderer belongs to
 * one file and to the context that was current, with glad loaded, when it was made. */
#ifndef PLAYER_RENDER_RENDERER_H
#define PLAYER_RENDER_RENDERER_H

#include "runtime/view.h"

struct renderer;

struct render_options {
    double background[3];
    bool boxes;             /* level boxes */
    size_t highlight_count; /* how many of the last pick's hits to highlight, from the nearest */
};

/* NULL, after a message, on failure. */
struct renderer *renderer_create(const scene_file *file);

/* NULL is ignored. */
void renderer_destroy(struct renderer *renderer);

/* Clears the bound framebuffer, which has a depth buffer, and draws the view as last evaluated, at
 * the view's size. It sets all the OpenGL state that it needs, and restores none. It gives
 * SCENE_ERROR_SYSTEM, after a message, if the driver fails. */
scene_status renderer_draw(struct renderer *renderer, scene_view *view,
                           const struct render_options *options);

#endif
