#include "player/render/gl/depth.h"

#include <glad/gl.h>

struct depth_mapping depth_mapping_of(const struct lens *lens) {
    if (lens->projection == PROJECT_FLAT) {
        return (struct depth_mapping){0};
    }
    if (lens->projection == PROJECT_ORTHOGRAPHIC) {
        return (struct depth_mapping){.from_z = 0.5, .from_w = 0.5};
    }
    /* This equals (w − z)/2, but far away those two cancel. */
    double ratio = lens->near / lens->far;
    return (struct depth_mapping){
        .from_w = -ratio / (1 - ratio), .constant = lens->near / (1 - ratio), .reversed = true};
}

bool depth_has_clip_control(void) {
    return GLAD_GL_ARB_clip_control != 0;
}

void depth_begin(void) {
    if (depth_has_clip_control()) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
}

void depth_end(void) {
    if (depth_has_clip_control()) {
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
}

void depth_start_testing(const struct depth_mapping *mapping) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(mapping->reversed ? GL_GEQUAL : GL_LEQUAL);
    glClearDepth(mapping->reversed ? 0 : 1);
    glClear(GL_DEPTH_BUFFER_BIT);
}
