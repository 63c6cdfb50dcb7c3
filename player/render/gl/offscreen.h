/* OpenGL behind the renderers' interface: it draws into a framebuffer, and reads that back. */
#ifndef PLAYER_RENDER_GL_OFFSCREEN_H
#define PLAYER_RENDER_GL_OFFSCREEN_H

#include "player/render/gl/gl_renderer.h"

/* With a context of its own, which needs no display. That stays current until the program ends,
 * because closing it takes a tenth of a short run. */
struct renderer *offscreen_create(const scene_view *view, int samples);

/* The same in the current context, with a renderer that stays the caller's, and so with the meshes
 * and textures that the driver already has. Destroying it leaves framebuffer 0 bound. */
struct renderer *offscreen_borrow(struct gl_renderer *gl, const scene_view *view, int samples);

#endif
