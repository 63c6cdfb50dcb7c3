// An OpenGL context with no display, and a picture to draw into, made with none of our code.
#ifndef TESTS_BENCH_PEERS_CONTEXT_HPP
#define TESTS_BENCH_PEERS_CONTEXT_HPP

#include "tests/bench/report.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glext.h>

inline void attach_buffer(GLenum attachment, GLenum format) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, BENCH_SIDE, BENCH_SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

// Makes a compatibility context current, and returns the framebuffer, which it leaves bound.
inline GLuint open_context() {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    bench_require(eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API),
                  "start EGL");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
    bench_require(context != EGL_NO_CONTEXT &&
                      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context),
                  "make a context");
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_buffer(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach_buffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    glViewport(0, 0, BENCH_SIDE, BENCH_SIDE);
    return framebuffer;
}

inline const uint32_t *read_picture() {
    static uint32_t pixels[BENCH_PIXELS];
    glReadPixels(0, 0, BENCH_SIDE, BENCH_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return pixels;
}

#endif
