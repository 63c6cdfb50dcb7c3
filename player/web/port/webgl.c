#include "player/web/port/webgl.h"

#include "player/shader.h"

#include <stdbool.h>
#include <string.h>

/* In WebGL2 the framebuffer decides both. */
static bool is_fixed(GLenum capability) {
    return capability == GL_MULTISAMPLE || capability == GL_FRAMEBUFFER_SRGB;
}

void webgl_enable(GLenum capability) {
    if (!is_fixed(capability)) {
        glEnable(capability);
    }
}

void webgl_disable(GLenum capability) {
    if (!is_fixed(capability)) {
        glDisable(capability);
    }
}

/* ---- GLSL ES ---- */

void webgl_shader_source(GLuint shader, GLsizei count, const GLchar *const *parts,
                         const GLint *lengths) {
    static const char START[] = "#version 300 es\n"
                                "precision highp float;\n"
                                "precision highp int;\n"
                                "precision highp sampler2D;\n"
                                "precision highp usampler2D;\n"
                                "#define main own_main";
    static const char VERTEX_END[] = "#undef main\n"
                                     "void main() { gl_PointSize = 1.0; own_main(); }\n";
    static const char FRAGMENT_END[] = "#undef main\n"
                                       "void main() { own_main(); }\n";
    GLint type = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &type);
    const GLchar *all[SHADER_PARTS + 2] = {START, strchr(parts[0], '\n')};
    for (GLsizei i = 1; i < count; i++) {
        all[i + 1] = parts[i];
    }
    all[count + 1] = type == GL_VERTEX_SHADER ? VERTEX_END : FRAGMENT_END;
    glShaderSource(shader, count + 2, all, lengths);
}

/* ---- Copying depths ---- */

/* WebGL2 blits out of a multisampled framebuffer, but not into one. So the depths go to a texture,
 * and are drawn from there. */
static struct depth_copy {
    GLuint program, vertex_array, framebuffer, texture;
    GLint width, height;
} copy;

void webgl_release(void) {
    glDeleteProgram(copy.program);
    glDeleteVertexArrays(1, &copy.vertex_array);
    glDeleteFramebuffers(1, &copy.framebuffer);
    glDeleteTextures(1, &copy.texture);
    copy = (struct depth_copy){0};
}

static void prepare_copy(void) {
    static const char VERTEX[] = "void main() { gl_Position = vec4((gl_VertexID & 1) * 2 - 1, "
                                 "(gl_VertexID & 2) - 1, 0, 1); }\n";
    static const char FRAGMENT[] =
        "uniform sampler2D depths;\n"
        "void main() { gl_FragDepth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).x; }\n";
    copy.program = shader_link((const char *[]){"#version 330 core\n", "", "", VERTEX},
                               (const char *[]){"#version 330 core\n", "", "", FRAGMENT});
    glGenVertexArrays(1, &copy.vertex_array);
    glGenFramebuffers(1, &copy.framebuffer);
    glGenTextures(1, &copy.texture);
}

static void resolve_depths(GLint left, GLint bottom, GLint right, GLint top) {
    glBindTexture(GL_TEXTURE_2D, copy.texture);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, copy.framebuffer);
    if (right > copy.width || top > copy.height) {
        copy.width = right > copy.width ? right : copy.width;
        copy.height = top > copy.height ? top : copy.height;
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, copy.width, copy.height, 0,
                     GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                               copy.texture, 0);
    }
    glBlitFramebuffer(left, bottom, right, top, left, bottom, right, top, GL_DEPTH_BUFFER_BIT,
                      GL_NEAREST);
}

/* The renderer is testing and writing depths, and binds a program, vertices and a texture for each
 * of its own draws. */
static void draw_depths(GLint left, GLint bottom, GLint right, GLint top) {
    GLint viewport[4] = {0};
    GLint test = 0;
    glGetIntegerv(GL_VIEWPORT, viewport);
    glGetIntegerv(GL_DEPTH_FUNC, &test);
    glViewport(left, bottom, right - left, top - bottom);
    glDepthFunc(GL_ALWAYS);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glUseProgram(copy.program);
    glBindVertexArray(copy.vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthFunc((GLenum)test);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
}

void webgl_blit_framebuffer(GLint left, GLint bottom, GLint right, GLint top, GLint to_left,
                            GLint to_bottom, GLint to_right, GLint to_top, GLbitfield buffers,
                            GLenum filter) {
    GLint samples = 0;
    if (buffers == GL_DEPTH_BUFFER_BIT) {
        glGetIntegerv(GL_SAMPLES, &samples);
    }
    if (samples == 0) {
        glBlitFramebuffer(left, bottom, right, top, to_left, to_bottom, to_right, to_top, buffers,
                          filter);
        return;
    }
    if (copy.program == 0) {
        prepare_copy();
    }
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    resolve_depths(left, bottom, right, top);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target);
    draw_depths(left, bottom, right, top);
}
