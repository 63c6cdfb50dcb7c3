/* Draws a view with OpenGL 3.3 core, for the window and for exports alike. A renderer belongs to
 * one file and to the context that was current, with glad loaded, when it was made. */
#ifndef PLAYER_RENDER_GL_GL_RENDERER_H
#define PLAYER_RENDER_GL_GL_RENDERER_H

#include "player/render/gl/statistics.h"
#include "player/render/renderer.h"

struct gl_renderer;

/* NULL, after a message, on failure. */
struct gl_renderer *gl_renderer_create(const scene_file *file);

/* NULL is ignored. */
void gl_renderer_destroy(struct gl_renderer *renderer);

/* Spares a new renderer compiling the shaders of solids again, which serve any file. The other
 * renderer, of the same context, stays usable. */
void gl_renderer_take_programs(struct gl_renderer *renderer, struct gl_renderer *other);

/* Clears the bound framebuffer, which is one of framebuffer.h's, and draws the view as last
 * evaluated, at the view's size. It sets all the OpenGL state that it needs, and restores none. It
 * gives SCENE_ERROR_SYSTEM, after a message, if the driver fails. */
scene_status gl_renderer_draw(struct gl_renderer *renderer, scene_view *view,
                              const struct render_options *options);

/* Totals, over every frame that it has drawn. */
const struct gl_statistics *gl_renderer_statistics(const struct gl_renderer *renderer);

#endif
