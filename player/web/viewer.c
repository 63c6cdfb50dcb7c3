#include "player/web/viewer.h"

#include "player/complain.h"
#include "player/document.h"
#include "player/render/gl/framebuffer.h"
#include "player/render/gl/gl_renderer.h"
#include "player/web/port/webgl.h"

#include <stdlib.h>
#include <string.h>

static struct options options;
static struct document document;
static struct gl_renderer *renderer;
static struct framebuffer picture;
static size_t highlight_count;

static bool check(scene_status status) {
    return document_check(&document, status) == STATUS_DONE;
}

/* ---- The scene ---- */

/* Leaves `at` after them. */
static bool read_options(char **at) {
    static char program[] = "sceneplay";
    static char input[] = "scene";
    ARRAY(char *) words = {0};
    bool read = ARRAY_PUSH(&words, program) && ARRAY_PUSH(&words, input);
    for (; read && **at != '\0'; *at += strlen(*at) + 1) {
        read = ARRAY_PUSH(&words, *at);
    }
    ++*at;
    read = read && ARRAY_PUSH(&words, NULL)
               ? options_parse(&options, (int)words.count - 1, words.items)
               : check(SCENE_ERROR_MEMORY);
    free(words.items);
    return read;
}

bool viewer_open(char *contents, size_t size) {
    char *scene = contents;
    if (!read_options(&scene)) {
        return false;
    }
    scene_error error;
    scene_file *file = scene_open_buffer(scene, size - (size_t)(scene - contents), &error);
    if (file == NULL) {
        COMPLAIN("%s: %s", options.input, error.message);
        return false;
    }
    return document_adopt(&document, &options, file) == STATUS_DONE;
}

bool viewer_is_flat(void) {
    return view_is_flat(document.view);
}

bool viewer_moves(void) {
    bool moves = pose_is_animated(&document.view->pose);
    for (size_t i = 0; i < options.edits.count; i++) {
        moves |= options.edits.items[i].kind == EDIT_JIGGLE;
    }
    return moves;
}

void viewer_seek(double t) {
    scene_evaluate(document.view, t);
}

/* ---- Drawing ---- */

void viewer_resize(int width, int height) {
    view_resize(document.view, width, height);
}

static bool prepare_to_draw(const scene_view *view) {
    if (renderer == NULL) {
        renderer = gl_renderer_create(document.file);
    }
    if (renderer == NULL || (picture.width == view->width && picture.height == view->height)) {
        return renderer != NULL;
    }
    framebuffer_destroy(&picture);
    return framebuffer_create(&picture, view->width, view->height, document.settings.samples);
}

bool viewer_draw(void) {
    scene_view *view = document.view;
    struct render_options how = {.boxes = document.boxes, .highlight_count = highlight_count};
    memcpy(how.background, document.settings.background, sizeof how.background);
    if (!prepare_to_draw(view)) {
        return false;
    }
    framebuffer_bind(&picture);
    if (!check(gl_renderer_draw(renderer, view, &how))) {
        return false;
    }
    framebuffer_bind_for_reading(&picture);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, view->width, view->height, 0, 0, view->width, view->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return true;
}

void viewer_release(void) {
    gl_renderer_destroy(renderer);
    renderer = NULL;
    framebuffer_destroy(&picture);
    webgl_release();
}

void viewer_toggle_boxes(void) {
    document.boxes = !document.boxes;
}

/* ---- Picking ---- */

static int pixel_at(double place, int count) {
    return (int)clamp_to(floor(place), 0, count - 1);
}

static scene_status pick_around(scene_view *view, double x, double y, double reach, size_t *count) {
    int left = pixel_at(x - reach, view->width);
    int top = pixel_at(y - reach, view->height);
    return scene_pick_rectangle(view, left, top, pixel_at(x + reach, view->width) - left + 1,
                                pixel_at(y + reach, view->height) - top + 1, count);
}

const char *viewer_pick(double x, double y, double reach) {
    scene_view *view = document.view;
    size_t count = 0;
    scene_status status =
        scene_pick(view, pixel_at(x, view->width), pixel_at(y, view->height), &count);
    if (status == SCENE_OK && count == 0) {
        status = pick_around(view, x, y, reach, &count);
    }
    highlight_count = status == SCENE_OK && count > 0;
    const char *path = highlight_count == 0 ? "" : scene_hit_path(view, 0);
    return check(path == NULL ? SCENE_ERROR_MEMORY : status) ? path : NULL;
}

void viewer_clear_pick(void) {
    highlight_count = 0;
}

/* ---- Navigating ---- */

bool viewer_orbit(double yaw, double pitch) {
    return check(navigate_orbit(document.view, yaw, pitch));
}

bool viewer_pan(double right, double down) {
    return check(navigate_pan(document.view, right, down));
}

bool viewer_zoom(double factor, double x, double y) {
    return check(navigate_zoom(document.view, factor, x, y));
}

void viewer_fit(double first, double last) {
    navigate_fit(document.view, first, last);
}

bool viewer_reset(void) {
    double t = document.view->pose.t;
    view_reset_camera(document.view);
    bool aimed = document_aim(&document) == STATUS_DONE;
    scene_evaluate(document.view, t);
    return aimed;
}
