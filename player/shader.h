/* Compiles and links GLSL, for the renderer and the widgets. */
#ifndef PLAYER_SHADER_H
#define PLAYER_SHADER_H

#include <glad/gl.h>

enum {
    SHADER_PARTS = 4
};

/* Each source is the join of its parts. Gives a program, or 0 after a message. */
GLuint shader_link(const char *const vertex[SHADER_PARTS],
                   const char *const fragment[SHADER_PARTS]);

#endif
