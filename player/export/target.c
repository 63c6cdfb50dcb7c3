#include "player/export/target.h"

#include "player/complain.h"

#include <glad/gl.h>

static GLuint attach(GLenum attachment, GLenum format, const struct target *target, int samples) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format,
                                     target->width, target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

static bool make_buffers(const struct target *target, struct target_buffers *buffers, int samples) {
    glGenFramebuffers(1, &buffers->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, buffers->framebuffer);
    buffers->color = attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, target, samples);
    if (buffers == &target->drawn) {
        buffers->depth = attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, target, samples);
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

bool target_create(struct target *target, int width, int height, int samples) {
    *target = (struct target){.width = width, .height = height};
    int most = longest_side();
    if (width > most || height > most) {
        COMPLAIN("the picture is %dx%d, and this OpenGL driver allows %d pixels a side; choose a "
                 "smaller --size",
                 width, height, most);
        return false;
    }
    samples = allowed_samples(samples);
    if (make_buffers(target, &target->drawn, samples) &&
        (samples <= 1 || make_buffers(target, &target->resolved, 1))) {
        return true;
    }
    COMPLAIN("the OpenGL driver has no memory for a picture of %dx%d; choose a smaller --size%s",
             width, height, samples > 1 ? " or fewer --samples" : "");
    target_destroy(target);
    return false;
}

static void delete_buffers(const struct target_buffers *buffers) {
    glDeleteFramebuffers(1, &buffers->framebuffer);
    glDeleteRenderbuffers(1, &buffers->color);
    glDeleteRenderbuffers(1, &buffers->depth);
}

void target_destroy(struct target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    delete_buffers(&target->drawn);
    delete_buffers(&target->resolved);
    *target = (struct target){0};
}

void target_bind(const struct target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->drawn.framebuffer);
}

void target_bind_for_reading(const struct target *target) {
    int width = target->width;
    int height = target->height;
    target_bind(target);
    if (target->resolved.framebuffer != 0) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->resolved.framebuffer);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved.framebuffer);
    }
}

void target_read(const struct target *target, uint32_t *pixels) {
    target_bind_for_reading(target);
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    target_bind(target);
}
