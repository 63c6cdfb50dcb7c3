#include "player/render/gl/offscreen.h"

#include "player/complain.h"
#include "player/render/gl/framebuffer.h"
#include "player/render/gl/headless.h"

#include <stdlib.h>

struct offscreen {
    struct renderer interface;
    struct gl_renderer *gl;
    struct framebuffer framebuffer;
};

static scene_status render(struct renderer *renderer, scene_view *view,
                           const struct render_options *options, uint32_t *pixels) {
    struct offscreen *offscreen = (struct offscreen *)renderer;
    framebuffer_bind(&offscreen->framebuffer);
    scene_status status = gl_renderer_draw(offscreen->gl, view, options);
    if (status == SCENE_OK) {
        framebuffer_read(&offscreen->framebuffer, pixels);
    }
    return status;
}

static void destroy_borrower(struct renderer *renderer) {
    framebuffer_destroy(&((struct offscreen *)renderer)->framebuffer);
    free(renderer);
}

static void destroy_owner(struct renderer *renderer) {
    gl_renderer_destroy(((struct offscreen *)renderer)->gl);
    destroy_borrower(renderer);
}

struct renderer *offscreen_borrow(struct gl_renderer *gl, const scene_view *view, int samples) {
    struct offscreen *offscreen = malloc(sizeof *offscreen);
    if (offscreen == NULL) {
        COMPLAIN("out of memory");
        return NULL;
    }
    *offscreen =
        (struct offscreen){.interface = {.render = render, .destroy = destroy_borrower}, .gl = gl};
    if (!framebuffer_create(&offscreen->framebuffer, view->width, view->height, samples)) {
        free(offscreen);
        return NULL;
    }
    return &offscreen->interface;
}

struct renderer *offscreen_create(const scene_view *view, int samples) {
    struct headless headless;
    struct gl_renderer *gl = headless_open(&headless) ? gl_renderer_create(view->file) : NULL;
    struct renderer *renderer = gl == NULL ? NULL : offscreen_borrow(gl, view, samples);
    if (renderer == NULL) {
        gl_renderer_destroy(gl);
        return NULL;
    }
    renderer->destroy = destroy_owner;
    return renderer;
}
