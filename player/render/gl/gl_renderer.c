#include "player/render/gl/gl_renderer.h"

#include "player/complain.h"
#include "player/render/gl/blend/translucent.h"
#include "player/render/highlight.h"

#include <stdlib.h>

static const struct style PLAIN = {.alpha = ALPHA_OPAQUE};

struct gl_renderer {
    struct highlight highlight;
    struct dots dots;
    struct dot_lighting dot_lighting;
    struct painter painter;
    struct translucent translucent;
};

struct gl_renderer *gl_renderer_create(const scene_file *file) {
    struct gl_renderer *renderer = calloc(1, sizeof *renderer);
    if (renderer == NULL || !painter_init(&renderer->painter, &file->contents.tables)) {
        COMPLAIN("out of memory");
        gl_renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

void gl_renderer_destroy(struct gl_renderer *renderer) {
    if (renderer != NULL) {
        highlight_free(&renderer->highlight);
        dots_free(&renderer->dots);
        painter_free(&renderer->painter);
        translucent_free(&renderer->translucent);
        free(renderer);
    }
}

void gl_renderer_take_programs(struct gl_renderer *renderer, struct gl_renderer *other) {
    struct programs own = renderer->painter.solids.programs;
    renderer->painter.solids.programs = other->painter.solids.programs;
    other->painter.solids.programs = own;
}

const struct gl_statistics *gl_renderer_statistics(const struct gl_renderer *renderer) {
    return &renderer->painter.statistics;
}

/* ---- What the walks visit ---- */

/* This and the next are false when memory runs out. */
static bool draw_dot(struct gl_renderer *renderer, const struct drawable *drawable) {
    struct dot_shade shade;
    if (!dots_shade(&renderer->dots, drawable, &shade)) {
        return false;
    }
    struct style style = {.highlighted = highlight_has(&renderer->highlight, drawable->frame),
                          .alpha = alpha_of(shade.opacity)};
    renderer->painter.statistics.dots++;
    if (translucent_takes(&renderer->translucent, style)) {
        struct footprint footprint = dots_footprint(&renderer->dots, drawable);
        return translucent_add_dot(&renderer->translucent, drawable, &footprint, shade.color,
                                   style);
    }
    painter_draw_opaque_dot(&renderer->painter, drawable, shade.color, style);
    return true;
}

static bool draw_leaf(struct gl_renderer *renderer, const struct drawable *drawable) {
    struct style style = {.highlighted = drawable->kind == DRAWABLE_SHAPE &&
                                         highlight_has(&renderer->highlight, drawable->frame),
                          .alpha = alpha_of(drawable->frame->opacity)};
    return translucent_draw_leaf(&renderer->translucent, drawable, style);
}

static scene_status draw_drawable(const struct drawable *drawable, void *renderer) {
    bool drawn = (drawable->kind == DRAWABLE_DOT ? draw_dot : draw_leaf)(renderer, drawable);
    return drawn ? SCENE_OK : SCENE_ERROR_MEMORY;
}

static scene_status draw_level_box(const struct drawable *drawable, void *painter) {
    painter_draw_box(painter, drawable, drawable->color, PLAIN);
    return SCENE_OK;
}

static scene_status draw_hit_box(const struct drawable *drawable, void *context) {
    struct painter *painter = context;
    if (!drawable->repeat) {
        struct drawable leaf = {.kind = DRAWABLE_BOX, .frame = walk_leaf(drawable->frame)};
        leaf.clip = frame_to_clip(leaf.frame, &view_camera(painter->view)->clip);
        painter_draw_box(painter, &leaf, HIGHLIGHT_COLOR, PLAIN);
    }
    return SCENE_OK;
}

/* ---- The frame ---- */

static void clear_picture(const scene_view *view, uint32_t background) {
    static const GLenum unused[] = {GL_BLEND,           GL_CULL_FACE,    GL_DITHER,
                                    GL_SCISSOR_TEST,    GL_STENCIL_TEST, GL_DEPTH_TEST,
                                    GL_FRAMEBUFFER_SRGB};
    for (size_t i = 0; i < COUNT_OF(unused); i++) {
        glDisable(unused[i]);
    }
    glEnable(GL_MULTISAMPLE);
    glActiveTexture(GL_TEXTURE0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glDepthMask(GL_TRUE);
    glViewport(0, 0, view->width, view->height);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClearColor((float)(background & UINT8_MAX) / UINT8_MAX,
                 (float)(background >> 8 & UINT8_MAX) / UINT8_MAX,
                 (float)(background >> 16) / UINT8_MAX, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static scene_status draw_scene(struct gl_renderer *renderer, scene_view *view,
                               const struct camera *camera) {
    scene_status status = painter_begin(&renderer->painter, view, camera);
    const struct lighting *lighting = &renderer->painter.solids.lighting;
    renderer->dot_lighting = (struct dot_lighting){&lighting->lights, lighting->perspective,
                                                   lighting->eye, lighting->back};
    dots_begin(&renderer->dots, view, &renderer->dot_lighting, &renderer->painter.surfaces);
    translucent_begin(&renderer->translucent, &renderer->painter, camera);
    if (status == SCENE_OK) {
        status = view_visit_drawables(view, camera, NULL, draw_drawable, renderer);
    }
    return translucent_flush(&renderer->translucent) ? status : SCENE_ERROR_MEMORY;
}

/* Level boxes, and a box round each hit, show through whatever is in front of them. */
static scene_status draw_overlays(struct gl_renderer *renderer, const struct camera *camera,
                                  bool boxes) {
    struct painter *painter = &renderer->painter;
    glDisable(GL_DEPTH_TEST);
    scene_status status =
        boxes ? view_visit_level_boxes(painter->view, camera, draw_level_box, painter) : SCENE_OK;
    for (size_t hit = 0; status == SCENE_OK && hit < renderer->highlight.paths.count; hit++) {
        status = view_visit_hit(painter->view, camera, hit, draw_hit_box, painter);
    }
    painter_flush(painter);
    return status;
}

static scene_status check_driver(const struct gl_renderer *renderer) {
    GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) {
        return SCENE_ERROR_MEMORY;
    }
    if (error != GL_NO_ERROR) {
        COMPLAIN("OpenGL reports error 0x%04X", error);
    }
    bool failed = error != GL_NO_ERROR || painter_has_failed(&renderer->painter) ||
                  renderer->translucent.failed;
    return failed ? SCENE_ERROR_SYSTEM : SCENE_OK;
}

scene_status gl_renderer_draw(struct gl_renderer *renderer, scene_view *view,
                              const struct render_options *options) {
    clear_picture(view, batch_color(vec3_from_doubles(options->background)));
    size_t hits = view->hits.list.count;
    if (!highlight_choose(&renderer->highlight, view,
                          options->highlight_count < hits ? options->highlight_count : hits)) {
        return SCENE_ERROR_MEMORY;
    }
    const struct camera *camera = view_camera(view);
    depth_begin();
    scene_status status = draw_scene(renderer, view, camera);
    if (status == SCENE_OK) {
        status = draw_overlays(renderer, camera, options->boxes);
    }
    depth_end();
    return status == SCENE_OK ? check_driver(renderer) : status;
}
