#include "player/render/gl/blend/passes.h"

void passes_free(struct passes *passes) {
    glDeleteFramebuffers(1, &passes->framebuffer);
    glDeleteRenderbuffers(1, &passes->depth);
}

void passes_begin(struct passes *passes, int width, int height) {
    GLint picture = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &picture);
    glGetIntegerv(GL_SAMPLES, &passes->samples);
    passes->picture = passes->target = (GLuint)picture;
    passes->width = width;
    passes->height = height;
    passes->alpha_is_clear =
        passes->samples <= 1; /* else the rims of spheres and cut-outs have marked it */
}

static void attach(GLenum attachment, GLuint renderbuffer) {
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

static void stop_blending(void) {
    glDisable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void passes_end(struct passes *passes) {
    if (passes->shares_color) {
        glBindFramebuffer(GL_FRAMEBUFFER, passes->framebuffer);
        attach(GL_COLOR_ATTACHMENT0, 0); /* or it would outlive the picture */
        passes->shares_color = false;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, passes->picture);
    stop_blending();
}

static void fit_depth(struct passes *passes) {
    if (passes->depth_width == passes->width && passes->depth_height == passes->height &&
        passes->depth_samples == passes->samples) {
        return;
    }
    passes->depth_width = passes->width;
    passes->depth_height = passes->height;
    passes->depth_samples = passes->samples;
    glBindRenderbuffer(GL_RENDERBUFFER, passes->depth);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, passes->samples, GL_DEPTH_COMPONENT32F,
                                     passes->width, passes->height);
}

static void share_color(struct passes *passes) {
    if (passes->shares_color) {
        return;
    }
    GLint color = 0;
    glBindFramebuffer(GL_FRAMEBUFFER, passes->picture);
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &color);
    if (passes->framebuffer == 0) {
        glGenFramebuffers(1, &passes->framebuffer);
        glGenRenderbuffers(1, &passes->depth);
    }
    fit_depth(passes);
    glBindFramebuffer(GL_FRAMEBUFFER, passes->framebuffer);
    attach(GL_COLOR_ATTACHMENT0, (GLuint)color);
    attach(GL_DEPTH_ATTACHMENT, passes->depth);
    passes->shares_color = true;
}

void passes_copy(const struct passes *passes, GLuint to, const struct region *region,
                 GLbitfield buffers) {
    struct region at = passes_flip(passes, region);
    int right = at.x + at.width;
    int top = at.y + at.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, passes->picture);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(at.x, at.y, right, top, at.x, at.y, right, top, buffers, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, to);
}

static void clear_second_depths(struct passes *passes, const struct region *bounds) {
    share_color(passes);
    glBindFramebuffer(GL_FRAMEBUFFER, passes->framebuffer);
    struct region at = passes_flip(passes, bounds);
    if ((int64_t)at.width * at.height < (int64_t)passes->width * passes->height / 2) {
        glEnable(GL_SCISSOR_TEST); /* a driver is quicker to clear all than most */
    }
    glScissor(at.x, at.y, at.width, at.height);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

void passes_start_opaque(struct passes *passes, const struct region *bounds, bool has_depth) {
    stop_blending();
    if (has_depth) {
        share_color(passes);
        passes->target = passes->framebuffer;
        passes_copy(passes, passes->target, bounds, GL_DEPTH_BUFFER_BIT);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, passes->target);
}

void passes_end_opaque(struct passes *passes) {
    passes->target = passes->picture;
    glBindFramebuffer(GL_FRAMEBUFFER, passes->picture);
    stop_blending();
}

void passes_start(struct passes *passes, enum pass pass, const struct region *bounds) {
    bool colors = pass == PASS_BLEND || pass == PASS_COLOR;
    (pass == PASS_DEPTH ? glDisable : glEnable)(GL_BLEND);
    glBlendEquation(pass == PASS_MASK ? GL_MIN : GL_FUNC_ADD);
    glColorMask(colors, colors, colors, pass != PASS_DEPTH);
    glDepthMask(pass == PASS_DEPTH);
    switch (pass) {
    case PASS_BLEND:
        glBindFramebuffer(GL_FRAMEBUFFER, passes->target);
        glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        break;
    case PASS_MASK:
        glBindFramebuffer(GL_FRAMEBUFFER, passes->picture);
        if (!passes->alpha_is_clear) {
            glClear(GL_COLOR_BUFFER_BIT);
            passes->alpha_is_clear = true;
        }
        break;
    case PASS_DEPTH:
        clear_second_depths(passes, bounds);
        break;
    case PASS_COLOR:
        glBlendFuncSeparate(GL_ONE_MINUS_DST_ALPHA, GL_DST_ALPHA, GL_ONE, GL_ZERO);
        break;
    }
}
