#include "player/render/gl/paint/backdrop.h"

#include <string.h>

/* Copying the picture costs about as much as filling this share of it. */
static const float WORTHWHILE_SHARE = 0.5F;

void backdrop_free(struct backdrop *backdrop) {
    glDeleteFramebuffers(1, &backdrop->framebuffer);
    glDeleteRenderbuffers(1, &backdrop->pixels);
}

static bool are_same(const struct batch_vertex *a, const struct batch_vertex *b) {
    return a->x == b->x && a->y == b->y && a->color == b->color;
}

/* Notes the batch's first triangles, and says how many corners' worth were there before. */
static uint32_t compare_corners(struct backdrop *backdrop, const struct batch *batch) {
    uint32_t count = batch->run_count > 0 && batch->runs[0].indexed ? batch->runs[0].count : 0;
    count = count < BACKDROP_CORNERS ? count : BACKDROP_CORNERS;
    uint32_t same = 0;
    while (same < count && same < backdrop->count &&
           are_same(&backdrop->corners[same], &batch->vertices[batch->indices[same]])) {
        same++;
    }
    for (uint32_t i = same; i < count; i++) {
        backdrop->corners[i] = batch->vertices[batch->indices[i]];
    }
    backdrop->count = count;
    return same - same % 3;
}

/* The area of some triangles, in pictures. */
static float share_of_picture(const struct batch_vertex *corners, uint32_t count) {
    float sum = 0;
    for (uint32_t i = 0; i < count; i += 3) {
        struct batch_vertex a = corners[i];
        struct batch_vertex b = corners[i + 1];
        struct batch_vertex c = corners[i + 2];
        sum += fabsf((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
    }
    return sum / 8;
}

static void copy_pixels(const struct backdrop *backdrop, GLuint from, GLuint to) {
    int width = backdrop->setting.width;
    int height = backdrop->setting.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static void keep_pixels(struct backdrop *backdrop, GLuint picture) {
    if (backdrop->framebuffer == 0) {
        glGenFramebuffers(1, &backdrop->framebuffer);
        glGenRenderbuffers(1, &backdrop->pixels);
    }
    glBindRenderbuffer(GL_RENDERBUFFER, backdrop->pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, backdrop->setting.width,
                          backdrop->setting.height);
    glBindFramebuffer(GL_FRAMEBUFFER, backdrop->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              backdrop->pixels);
    copy_pixels(backdrop, picture, backdrop->framebuffer);
}

bool backdrop_draw(struct backdrop *backdrop, struct batch *batch,
                   struct backdrop_setting setting) {
    if (memcmp(&setting, &backdrop->setting, sizeof setting) != 0) {
        backdrop->setting = setting;
        backdrop->count = 0;
    }
    GLint picture = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &picture);
    uint32_t same = compare_corners(backdrop, batch);
    backdrop->kept = backdrop->kept <= same ? backdrop->kept : 0;
    bool copies = backdrop->kept > 0;
    if (copies) {
        copy_pixels(backdrop, backdrop->framebuffer, (GLuint)picture);
        batch_drop_first(batch, backdrop->kept);
    }
    uint32_t more = same - backdrop->kept;
    if (share_of_picture(backdrop->corners + backdrop->kept, more) > WORTHWHILE_SHARE) {
        batch_flush_first(batch, more);
        keep_pixels(backdrop, (GLuint)picture);
        backdrop->kept = same;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)picture);
    return copies;
}
