/* OpenGL's functions that WebGL2 has in a narrower form. glad/gl.h puts these in their place. */
#ifndef PLAYER_WEB_PORT_WEBGL_H
#define PLAYER_WEB_PORT_WEBGL_H

#include <glad/gl.h>

void webgl_enable(GLenum capability);
void webgl_disable(GLenum capability);

/* The first part starts with the line that gives the version, and `lengths` is NULL. */
void webgl_shader_source(GLuint shader, GLsizei count, const GLchar *const *parts,
                         const GLint *lengths);

/* It can also copy depths between multisampled framebuffers, to the same place. Each pixel's
 * samples then get one depth. */
void webgl_blit_framebuffer(GLint left, GLint bottom, GLint right, GLint top, GLint to_left,
                            GLint to_bottom, GLint to_right, GLint to_top, GLbitfield buffers,
                            GLenum filter);

/* Deletes what these have made in the context. */
void webgl_release(void);

#endif
