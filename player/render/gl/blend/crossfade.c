#include "player/render/gl/blend/crossfade.h"

#include "player/render/gl/programs.h"

void crossfade_free(struct crossfade *crossfade) {
    glDeleteProgram(crossfade->program);
    glDeleteVertexArrays(1, &crossfade->vertex_array);
    glDeleteFramebuffers(1, &crossfade->framebuffer);
    glDeleteTextures(1, &crossfade->texture);
}

static void prepare(struct crossfade *crossfade) {
    crossfade->program = programs_link_crossfade();
    glGenVertexArrays(1, &crossfade->vertex_array);
    glGenFramebuffers(1, &crossfade->framebuffer);
    glGenTextures(1, &crossfade->texture);
}

static void resize(struct crossfade *crossfade, int width, int height) {
    crossfade->width = width;
    crossfade->height = height;
    glBindTexture(GL_TEXTURE_2D, crossfade->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindFramebuffer(GL_FRAMEBUFFER, crossfade->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, crossfade->texture,
                           0);
}

bool crossfade_save(struct crossfade *crossfade, const struct passes *passes,
                    const struct region *bounds) {
    if (crossfade->vertex_array == 0) {
        prepare(crossfade);
    }
    if (crossfade->width != passes->width || crossfade->height != passes->height) {
        resize(crossfade, passes->width, passes->height);
    }
    passes_copy(passes, crossfade->framebuffer, bounds, GL_COLOR_BUFFER_BIT);
    return crossfade->program != 0;
}

void crossfade_mix(const struct crossfade *crossfade, const struct passes *passes,
                   const struct region *region, float opacity) {
    struct region at = passes_flip(passes, region);
    bool tests_depth = glIsEnabled(GL_DEPTH_TEST);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendColor(0, 0, 0, opacity);
    glBlendFuncSeparate(GL_ONE_MINUS_CONSTANT_ALPHA, GL_CONSTANT_ALPHA, GL_ONE, GL_ZERO);
    glViewport(at.x, at.y, at.width, at.height); /* llvmpipe's scissor cuts through samples */
    glUseProgram(crossfade->program);
    glBindVertexArray(crossfade->vertex_array);
    glBindTexture(GL_TEXTURE_2D, crossfade->texture);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glViewport(0, 0, passes->width, passes->height);
    if (tests_depth) {
        glEnable(GL_DEPTH_TEST);
    }
}
