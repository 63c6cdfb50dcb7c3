/* Stands in for glad's header: the part of OpenGL 3.3 that the renderer uses, on WebGL2. */
#ifndef PLAYER_WEB_PORT_GLAD_GL_H
#define PLAYER_WEB_PORT_GLAD_GL_H

#include <GLES3/gl3.h>

/* Switches that WebGL2 does not have. */
#define GL_MULTISAMPLE 0x809D
#define GL_FRAMEBUFFER_SRGB 0x8DB9

/* extensions.js has these two. */
int webgl_has_clip_control(void);
void glClipControl(GLenum origin, GLenum depth);
#define GLAD_GL_ARB_clip_control webgl_has_clip_control()
#define GL_LOWER_LEFT 0x8CA1
#define GL_NEGATIVE_ONE_TO_ONE 0x935E
#define GL_ZERO_TO_ONE 0x935F

#define glClearDepth glClearDepthf

/* webgl.c itself calls the real functions. */
#ifndef PLAYER_WEB_PORT_WEBGL_H
#include "player/web/port/webgl.h"
#define glEnable webgl_enable
#define glDisable webgl_disable
#define glShaderSource webgl_shader_source
#define glBlitFramebuffer webgl_blit_framebuffer
#endif

#endif
