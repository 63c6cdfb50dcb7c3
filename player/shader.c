#include "player/shader.h"

#include "player/complain.h"

static void attach(GLuint program, GLenum type, const char *const parts[SHADER_PARTS]) {
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, SHADER_PARTS, parts, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        COMPLAIN("the OpenGL driver cannot compile a shader: %s", log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint shader_link(const char *const vertex[SHADER_PARTS],
                   const char *const fragment[SHADER_PARTS]) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex);
    attach(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) {
        return program;
    }
    char log[1024] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    COMPLAIN("the OpenGL driver cannot link a shader: %s", log);
    glDeleteProgram(program);
    return 0;
}
