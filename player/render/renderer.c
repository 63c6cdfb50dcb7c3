#include "player/render/renderer.h"

#include "player/complain.h"
#include "player/render/highlight.h"
#include "player/render/paint.h"
#include "player/render/solid/solids.h"

#include <stdlib.h>

struct renderer {
    scene_view *view; /* the one being drawn */
    bool flat;
    struct highlight highlight;
    struct canvas canvas;
    struct solids solids;
};

struct renderer *renderer_create(const scene_file *file) {
    struct renderer *renderer = calloc(1, sizeof *renderer);
    if (renderer == NULL || !solids_init(&renderer->solids, &file->contents.tables)) {
        COMPLAIN("out of memory");
        renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

void renderer_destroy(struct renderer *renderer) {
    if (renderer != NULL) {
        highlight_free(&renderer->highlight);
        canvas_free(&renderer->canvas);
        solids_free(&renderer->solids);
        free(renderer);
    }
}

/* A flat scene has no depth to keep it in order, so the canvas and the solids take turns. */
static struct brush take_brush(struct renderer *renderer, const struct sight *sight, vec3 color,
                               bool highlighted) {
    if (renderer->flat) {
        solids_flush(&renderer->solids);
    }
    return (struct brush){&renderer->canvas, renderer->view, sight,
                          canvas_color(highlight_tint(color, highlighted)), highlighted};
}

static void add_solid(struct renderer *renderer, const struct sight *sight,
                      const struct shape_surface *surface, bool highlighted) {
    if (renderer->flat) {
        canvas_flush(&renderer->canvas);
    }
    solids_add(&renderer->solids, sight, surface, highlighted);
}

/* Where a texture cannot be placed, its mean colour stands in. */
static struct shape_surface surface_of(const scene_view *view, const struct sight *sight) {
    const struct fmt_node *node = sight->frame->node;
    struct shape_surface surface = shape_surface(&view->pose, node, sight->color);
    if (surface.texture != FMT_NONE) {
        surface.color = vec3_from_floats(sight->frame->state->tint.own);
        if (node->kind == FMT_CUBE ||
            (node->kind == FMT_MESH && view->tables->meshes[node->first].uvs == FMT_NONE)) {
            surface.texture = FMT_NONE;
        }
    }
    return surface;
}

static void draw_mesh(struct renderer *renderer, const struct sight *sight,
                      const struct shape_surface *surface, bool highlighted) {
    struct shape_mesh mesh = shape_mesh(&renderer->view->pose, sight->frame->node);
    if (renderer->flat && surface->texture == FMT_NONE && paint_suits(mesh.record)) {
        struct brush brush = take_brush(renderer, sight, surface->color, highlighted);
        paint_faces(&brush, &mesh);
    } else if (mesh.record->triangle_count > 0) {
        add_solid(renderer, sight, surface, highlighted);
    }
    if (mesh.record->line_count > 0 || mesh.record->point_count > 0) {
        struct brush brush = take_brush(renderer, sight, surface->color, highlighted);
        paint_lines_and_points(&brush, &mesh);
    }
}

static void draw_shape(struct renderer *renderer, const struct sight *sight, bool highlighted) {
    struct shape_surface surface = surface_of(renderer->view, sight);
    if (sight->frame->lod == LOD_OUTLINE) {
        struct brush brush = take_brush(renderer, sight, surface.color, highlighted);
        paint_outline(&brush);
    } else if (sight->frame->node->kind == FMT_MESH) {
        draw_mesh(renderer, sight, &surface, highlighted);
    } else {
        add_solid(renderer, sight, &surface, highlighted);
    }
}

static void draw_dot(struct renderer *renderer, const struct sight *sight, bool highlighted) {
    const struct walk_frame *frame = sight->frame;
    vec3 color = renderer->flat
                     ? sight->color
                     : lighting_shade_speck(&renderer->solids.lighting,
                                            mat4_point(&frame->world, frame->state->hull.center),
                                            sight->color);
    struct brush brush = take_brush(renderer, sight, color, highlighted);
    paint_dot(&brush);
}

static scene_status draw_box(const struct sight *sight, void *context) {
    struct brush brush = take_brush(context, sight, sight->color, false);
    paint_box(&brush);
    return SCENE_OK;
}

static scene_status draw_hit_box(const struct sight *sight, void *context) {
    struct brush brush = take_brush(context, sight, HIGHLIGHT_COLOR, false);
    paint_box(&brush);
    return SCENE_OK;
}

static scene_status draw_sight(const struct sight *sight, void *context) {
    struct renderer *renderer = context;
    if (sight->kind == SIGHT_BOX) {
        return draw_box(sight, renderer);
    }
    bool highlighted = highlight_has(&renderer->highlight, sight->frame);
    (sight->kind == SIGHT_DOT ? draw_dot : draw_shape)(renderer, sight, highlighted);
    return SCENE_OK;
}

static void clear_picture(const scene_view *view, const double background[3]) {
    static const GLenum unused[] = {GL_BLEND,           GL_CULL_FACE,    GL_DITHER,
                                    GL_SCISSOR_TEST,    GL_STENCIL_TEST, GL_DEPTH_TEST,
                                    GL_FRAMEBUFFER_SRGB};
    for (size_t i = 0; i < COUNT_OF(unused); i++) {
        glDisable(unused[i]);
    }
    glEnable(GL_MULTISAMPLE);
    glViewport(0, 0, view->width, view->height);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    /* Rounded as a shape's colour is, so that equal colours give equal pixels. */
    float rounded[3];
    for (size_t i = 0; i < 3; i++) {
        rounded[i] = (float)(round(background[i] * UINT8_MAX) / UINT8_MAX);
    }
    glClearColor(rounded[0], rounded[1], rounded[2], 1);
    if (view_is_flat(view)) {
        glClear(GL_COLOR_BUFFER_BIT);
        return;
    }
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static scene_status draw_scene(struct renderer *renderer, const struct camera *camera) {
    scene_status status = solids_begin(&renderer->solids, renderer->view, camera);
    if (status == SCENE_OK) {
        status = sight_visit(renderer->view, camera, NULL, draw_sight, renderer);
    }
    solids_flush(&renderer->solids);
    canvas_flush(&renderer->canvas);
    return status;
}

/* Level boxes, and a box round each hit, show through whatever is in front of them. */
static scene_status draw_overlays(struct renderer *renderer, const struct camera *camera,
                                  bool boxes) {
    glDisable(GL_DEPTH_TEST);
    scene_status status =
        boxes ? sight_visit_levels(renderer->view, camera, draw_box, renderer) : SCENE_OK;
    for (size_t hit = 0; status == SCENE_OK && hit < renderer->highlight.paths.count; hit++) {
        status = sight_visit_hit(renderer->view, camera, hit, draw_hit_box, renderer);
    }
    canvas_flush(&renderer->canvas);
    return status;
}

static scene_status check_driver(const struct renderer *renderer) {
    GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) {
        return SCENE_ERROR_MEMORY;
    }
    if (error != GL_NO_ERROR) {
        COMPLAIN("OpenGL reports error 0x%04X", error);
    }
    bool failed = error != GL_NO_ERROR || renderer->canvas.failed || renderer->solids.failed;
    return failed ? SCENE_ERROR_SYSTEM : SCENE_OK;
}

scene_status renderer_draw(struct renderer *renderer, scene_view *view,
                           const struct render_options *options) {
    renderer->view = view;
    renderer->flat = view_is_flat(view);
    clear_picture(view, options->background);
    size_t hits = view->hits.list.count;
    if (!highlight_choose(&renderer->highlight, view,
                          options->highlight_count < hits ? options->highlight_count : hits)) {
        return SCENE_ERROR_MEMORY;
    }
    struct camera camera;
    scene_status status = view_camera(view, &camera);
    if (status == SCENE_OK) {
        status = draw_scene(renderer, &camera);
    }
    if (status == SCENE_OK) {
        status = draw_overlays(renderer, &camera, options->boxes);
    }
    return status == SCENE_OK ? check_driver(renderer) : status;
}
