#include "player/render/gl/gl_renderer.h"

#include "player/complain.h"
#include "player/render/gl/paint/backdrop.h"
#include "player/render/gl/paint/dots.h"
#include "player/render/gl/paint/facets.h"
#include "player/render/gl/paint/specks.h"
#include "player/render/gl/solid/solids.h"
#include "player/render/highlight.h"
#include "player/render/material.h"

#include <stdlib.h>

struct gl_renderer {
    scene_view *view; /* the one being drawn */
    bool flat;
    bool may_use_backdrop;
    uint32_t background;
    struct highlight highlight;
    struct dots dots;
    struct facets facets;
    struct specks specks;
    struct backdrop backdrop;
    struct batch batch;
    struct solids solids;
    struct gl_statistics statistics;
};

struct gl_renderer *gl_renderer_create(const scene_file *file) {
    struct gl_renderer *renderer = calloc(1, sizeof *renderer);
    if (renderer == NULL ||
        !solids_init(&renderer->solids, &file->contents.tables, &renderer->statistics)) {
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
        facets_free(&renderer->facets);
        specks_free(&renderer->specks);
        backdrop_free(&renderer->backdrop);
        batch_free(&renderer->batch);
        solids_free(&renderer->solids);
        free(renderer);
    }
}

const struct gl_statistics *gl_renderer_statistics(const struct gl_renderer *renderer) {
    return &renderer->statistics;
}

/* ---- Keeping a flat scene in order: paint and solids take turns ---- */

static void flush_paint(struct gl_renderer *renderer) {
    if (renderer->may_use_backdrop && !renderer->batch.has_drawn && !renderer->specks.is_open) {
        const scene_view *view = renderer->view;
        renderer->statistics.backdrops += backdrop_draw(
            &renderer->backdrop, &renderer->batch,
            (struct backdrop_setting){view->width, view->height, renderer->background});
    }
    renderer->may_use_backdrop = false;
    batch_flush(&renderer->batch);
    if (renderer->specks.is_open) {
        specks_flush(&renderer->specks);
        renderer->statistics.speck_layers++;
    }
}

static void start_painting(struct gl_renderer *renderer) {
    if (renderer->solids.count > 0) {
        solids_flush(&renderer->solids);
    }
    if (specks_are_full(&renderer->specks)) {
        flush_paint(renderer);
    }
}

static struct brush take_brush(struct gl_renderer *renderer, const struct drawable *drawable,
                               vec3 color, bool highlighted) {
    struct depth_mapping depth = renderer->solids.lighting.depth;
    if (renderer->flat) {
        start_painting(renderer);
        depth.from_w = specks_cover(&renderer->specks);
    }
    return (struct brush){.batch = &renderer->batch,
                          .view = renderer->view,
                          .drawable = drawable,
                          .clip =
                              depth_remap(&depth, &drawable->clip, drawable->frame->world.row[3]),
                          .color = batch_color(highlight_tint(color, highlighted)),
                          .highlighted = highlighted};
}

/* ---- Choosing how to draw each thing ---- */

static void draw_solid(struct gl_renderer *renderer, const struct drawable *drawable,
                       const struct shape_material *material, bool highlighted) {
    if (renderer->flat) {
        flush_paint(renderer);
    } else {
        struct brush brush = take_brush(renderer, drawable, material->color, highlighted);
        if (facets_paint(&renderer->facets, &brush, &renderer->solids.lighting, material)) {
            renderer->statistics.facets++;
            return;
        }
    }
    solids_add(&renderer->solids, drawable, material, highlighted);
}

static void draw_faces(struct gl_renderer *renderer, const struct drawable *drawable,
                       const struct shape_mesh *mesh, const struct shape_material *material,
                       bool highlighted) {
    if (!renderer->flat || material->texture != FMT_NONE || !paint_suits(mesh->record)) {
        draw_solid(renderer, drawable, material, highlighted);
        return;
    }
    start_painting(renderer);
    if (specks_add_mesh(&renderer->specks, mesh, &drawable->clip,
                        batch_color(highlight_tint(material->color, highlighted)))) {
        renderer->statistics.specks++;
    } else {
        struct brush brush = take_brush(renderer, drawable, material->color, highlighted);
        paint_faces(&brush, mesh);
        renderer->statistics.painted++;
    }
}

static void draw_mesh(struct gl_renderer *renderer, const struct drawable *drawable,
                      const struct shape_material *material, bool highlighted) {
    struct shape_mesh mesh = shape_mesh(&renderer->view->pose, drawable->frame->node);
    if (mesh.record->triangle_count > 0) {
        draw_faces(renderer, drawable, &mesh, material, highlighted);
    }
    if (mesh.record->line_count > 0 || mesh.record->point_count > 0) {
        struct brush brush = take_brush(renderer, drawable, material->color, highlighted);
        paint_lines_and_points(&brush, &mesh);
    }
}

static void draw_shape(struct gl_renderer *renderer, const struct drawable *drawable,
                       bool highlighted) {
    struct shape_material material =
        material_of(&renderer->view->pose, drawable->frame->node, drawable->color);
    if (drawable->frame->lod == LOD_OUTLINE) {
        struct brush brush = take_brush(renderer, drawable, material.color, highlighted);
        paint_outline(&brush);
    } else if (drawable->frame->node->kind == FMT_MESH) {
        draw_mesh(renderer, drawable, &material, highlighted);
    } else {
        draw_solid(renderer, drawable, &material, highlighted);
    }
}

static void draw_dot(struct gl_renderer *renderer, const struct drawable *drawable, vec3 color,
                     bool highlighted) {
    renderer->statistics.dots++;
    if (renderer->flat) {
        start_painting(renderer);
        if (specks_add_dot(&renderer->specks, drawable->dot.x, drawable->dot.y,
                           batch_color(highlight_tint(color, highlighted)))) {
            renderer->statistics.speck_dots++;
            return;
        }
    }
    struct brush brush = take_brush(renderer, drawable, color, highlighted);
    paint_dot(&brush);
}

static scene_status draw_box(const struct drawable *drawable, void *context) {
    struct brush brush = take_brush(context, drawable, drawable->color, false);
    paint_box(&brush);
    return SCENE_OK;
}

static scene_status draw_hit_box(const struct drawable *drawable, void *context) {
    struct brush brush = take_brush(context, drawable, HIGHLIGHT_COLOR, false);
    paint_box(&brush);
    return SCENE_OK;
}

static scene_status draw_drawable(const struct drawable *drawable, void *context) {
    struct gl_renderer *renderer = context;
    if (drawable->kind == DRAWABLE_BOX) {
        return draw_box(drawable, renderer);
    }
    bool highlighted = highlight_has(&renderer->highlight, drawable->frame);
    struct dot_shade shade;
    if (drawable->kind == DRAWABLE_SHAPE) {
        draw_shape(renderer, drawable, highlighted);
    } else if (dots_shade(&renderer->dots, drawable, &shade)) {
        draw_dot(renderer, drawable, shade.color, highlighted);
    } else {
        return SCENE_ERROR_MEMORY;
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

static scene_status draw_scene(struct gl_renderer *renderer, const struct camera *camera) {
    GLint samples = 0;
    glGetIntegerv(GL_SAMPLES, &samples);
    renderer->may_use_backdrop = renderer->flat && samples <= 1;
    renderer->batch.has_drawn = false;
    specks_begin(&renderer->specks, renderer->view->width, renderer->view->height, samples > 1);
    scene_status status = solids_begin(&renderer->solids, renderer->view, camera, samples > 1);
    dots_begin(&renderer->dots, renderer->view, &renderer->solids.lighting);
    if (!renderer->flat) {
        depth_start_testing(&renderer->solids.lighting.depth);
    }
    if (status == SCENE_OK) {
        status = view_visit_drawables(renderer->view, camera, NULL, draw_drawable, renderer);
    }
    solids_flush(&renderer->solids);
    flush_paint(renderer);
    return status;
}

/* Level boxes, and a box round each hit, show through whatever is in front of them. */
static scene_status draw_overlays(struct gl_renderer *renderer, const struct camera *camera,
                                  bool boxes) {
    glDisable(GL_DEPTH_TEST);
    scene_status status =
        boxes ? view_visit_level_boxes(renderer->view, camera, draw_box, renderer) : SCENE_OK;
    for (size_t hit = 0; status == SCENE_OK && hit < renderer->highlight.paths.count; hit++) {
        status = view_visit_hit(renderer->view, camera, hit, draw_hit_box, renderer);
    }
    batch_flush(&renderer->batch);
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
    bool failed = error != GL_NO_ERROR || renderer->batch.failed || renderer->solids.failed ||
                  renderer->specks.failed;
    return failed ? SCENE_ERROR_SYSTEM : SCENE_OK;
}

scene_status gl_renderer_draw(struct gl_renderer *renderer, scene_view *view,
                              const struct render_options *options) {
    renderer->view = view;
    renderer->flat = view_is_flat(view);
    renderer->background = batch_color(vec3_from_doubles(options->background));
    clear_picture(view, renderer->background);
    size_t hits = view->hits.list.count;
    if (!highlight_choose(&renderer->highlight, view,
                          options->highlight_count < hits ? options->highlight_count : hits)) {
        return SCENE_ERROR_MEMORY;
    }
    const struct camera *camera = view_camera(view);
    depth_begin();
    scene_status status = draw_scene(renderer, camera);
    if (status == SCENE_OK) {
        status = draw_overlays(renderer, camera, options->boxes);
    }
    depth_end();
    return status == SCENE_OK ? check_driver(renderer) : status;
}
