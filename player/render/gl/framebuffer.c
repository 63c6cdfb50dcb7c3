#include "player/render/gl/framebuffer.h"

#include "player/complain.h"

#include <glad/gl.h>

static GLuint attach(GLenum attachment, GLenum format, const struct framebuffer *framebuffer,
                     int samples) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format,
                                     framebuffer->width, framebuffer->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static bool make_object(const struct framebuffer *framebuffer, struct framebuffer_object *object,
                        int samples) {
    glGenFramebuffers(1, &object->name);
    glBindFramebuffer(GL_FRAMEBUFFER, object->name);
    object->color = attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, framebuffer, samples);
    if (object == &framebuffer->drawn) {
        object->depth = attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, framebuffer, samples);
    }
    return glGetError() == GL_NO_ERROR &&
           glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static int longest_side(void) {
    GLint buffer = 0;
    GLint viewport[2] = {0, 0};
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &buffer);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    GLint shorter = viewport[0] < viewport[1] ? viewport[0] : viewport[1];
    return buffer < shorter ? buffer : shorter;
}

static int allowed_samples(int samples) {
    GLint most = 1;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    if (samples <= most) {
        return samples;
    }
    WARN("using %d samples, which is all that this OpenGL driver allows", most);
    return most;
}

bool framebuffer_create(struct framebuffer *framebuffer, int width, int height, int samples) {
    *framebuffer = (struct framebuffer){.width = width, .height = height};
    int most = longest_side();
    if (width > most || height > most) {
        COMPLAIN("the picture is %dx%d, and this OpenGL driver allows %d pixels a side; choose a "
                 "smaller --size",
                 width, height, most);
        return false;
    }
    samples = allowed_samples(samples);
    if (make_object(framebuffer, &framebuffer->drawn, samples) &&
        (samples <= 1 || make_object(framebuffer, &framebuffer->resolved, 1))) {
        return true;
    }
    COMPLAIN("the OpenGL driver has no memory for a picture of %dx%d; choose a smaller --size%s",
             width, height, samples > 1 ? " or fewer --samples" : "");
    framebuffer_destroy(framebuffer);
    return false;
}

static void delete_object(const struct framebuffer_object *object) {
    glDeleteFramebuffers(1, &object->name);
    glDeleteRenderbuffers(1, &object->color);
    glDeleteRenderbuffers(1, &object->depth);
}

void framebuffer_destroy(struct framebuffer *framebuffer) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    delete_object(&framebuffer->drawn);
    delete_object(&framebuffer->resolved);
    *framebuffer = (struct framebuffer){0};
}

void framebuffer_bind(const struct framebuffer *framebuffer) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer->drawn.name);
}

void framebuffer_bind_for_reading(const struct framebuffer *framebuffer) {
    int width = framebuffer->width;
    int height = framebuffer->height;
    framebuffer_bind(framebuffer);
    if (framebuffer->resolved.name != 0) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer->resolved.name);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer->resolved.name);
    }
}

void framebuffer_read(const struct framebuffer *framebuffer, uint32_t *pixels) {
    framebuffer_bind_for_reading(framebuffer);
    glReadPixels(0, 0, framebuffer->width, framebuffer->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    framebuffer_bind(framebuffer);
}
