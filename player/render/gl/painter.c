#include "player/render/gl/painter.h"

#include "player/render/material.h"

bool painter_init(struct painter *painter, const struct fmt_tables *tables) {
    return solids_init(&painter->solids, tables, &painter->statistics);
}

void painter_free(struct painter *painter) {
    facets_free(&painter->facets);
    specks_free(&painter->specks);
    backdrop_free(&painter->backdrop);
    batch_free(&painter->batch);
    solids_free(&painter->solids);
}

scene_status painter_begin(struct painter *painter, scene_view *view, const struct camera *camera,
                           uint32_t background) {
    GLint samples = 0;
    glGetIntegerv(GL_SAMPLES, &samples);
    painter->view = view;
    painter->flat = view_is_flat(view);
    painter->background = background;
    painter->may_use_backdrop = painter->flat && samples <= 1;
    painter->batch.has_drawn = false;
    painter_set_mode(painter, DRAW_OPAQUE);
    specks_begin(&painter->specks, view->width, view->height, samples > 1);
    scene_status status = solids_begin(&painter->solids, view, camera, samples > 1);
    if (!painter->flat) {
        depth_start_testing(&painter->solids.lighting.depth);
    }
    return status;
}

void painter_set_mode(struct painter *painter, enum draw_mode mode) {
    painter->mode = painter->batch.mode = painter->solids.mode = mode;
    painter->takes_turns = painter->solids.keeps_order =
        mode == DRAW_BLENDED || (mode == DRAW_OPAQUE && painter->flat);
}

/* ---- Keeping things in order: paint and solids take turns ---- */

static void flush_paint(struct painter *painter) {
    if (painter->may_use_backdrop && !painter->batch.has_drawn && !painter->specks.is_open) {
        const scene_view *view = painter->view;
        painter->statistics.backdrops += backdrop_draw(
            &painter->backdrop, &painter->batch,
            (struct backdrop_setting){view->width, view->height, painter->background});
    }
    painter->may_use_backdrop = false;
    batch_flush(&painter->batch);
    if (painter->specks.is_open) {
        specks_flush(&painter->specks);
        painter->statistics.speck_layers++;
    }
}

/* A mesh's lines come after its faces, and so are first when it is masked. */
void painter_flush(struct painter *painter) {
    if (painter->mode != DRAW_MASKED) {
        solids_flush(&painter->solids);
    }
    flush_paint(painter);
    solids_flush(&painter->solids);
}

static void start_painting(struct painter *painter) {
    if (painter->takes_turns && painter->solids.count > 0) {
        solids_flush(&painter->solids);
    }
    if (specks_are_full(&painter->specks)) {
        flush_paint(painter);
    }
}

/* `order` is a flat scene's depth, for the specks. */
static inline struct brush make_brush(struct painter *painter, const struct drawable *drawable,
                                      vec3 color, struct style style, double order) {
    struct depth_mapping depth = painter->solids.lighting.depth;
    depth.from_w += order;
    return (struct brush){.batch = &painter->batch,
                          .view = painter->view,
                          .drawable = drawable,
                          .clip =
                              depth_remap(&depth, &drawable->clip, drawable->frame->world.row[3]),
                          .color = paint_color(color, style),
                          .style = style};
}

struct brush painter_brush(struct painter *painter, const struct drawable *drawable, vec3 color,
                           struct style style) {
    return make_brush(painter, drawable, color, style, painter->flat ? 0.5 : 0);
}

static struct brush take_brush(struct painter *painter, const struct drawable *drawable, vec3 color,
                               struct style style) {
    start_painting(painter);
    return make_brush(painter, drawable, color, style,
                      painter->flat ? specks_cover(&painter->specks) : 0);
}

/* ---- Choosing how to draw each thing ---- */

static void draw_solid(struct painter *painter, const struct drawable *drawable,
                       const struct shape_material *material, struct style style) {
    const struct polyhedron *form = painter_find_facets(painter, drawable->frame, material);
    if (form != NULL) {
        struct brush brush = take_brush(painter, drawable, material->color, style);
        facets_paint(form, &brush, &painter->solids.lighting, material);
        painter->statistics.facets++;
        return;
    }
    if (painter->takes_turns) {
        flush_paint(painter);
    }
    solids_add(&painter->solids, drawable, material, style);
}

static void draw_faces(struct painter *painter, const struct drawable *drawable,
                       const struct shape_mesh *mesh, const struct shape_material *material,
                       struct style style) {
    if (!painter_paints(painter, mesh->record, material)) {
        draw_solid(painter, drawable, material, style);
        return;
    }
    start_painting(painter);
    if (painter->mode == DRAW_OPAQUE && specks_add_mesh(&painter->specks, mesh, &drawable->clip,
                                                        paint_color(material->color, style))) {
        painter->statistics.specks++;
    } else {
        struct brush brush = take_brush(painter, drawable, material->color, style);
        paint_faces(&brush, mesh);
        painter->statistics.painted++;
    }
}

static void draw_mesh(struct painter *painter, const struct drawable *drawable,
                      const struct shape_material *material, struct style style) {
    struct shape_mesh mesh = shape_mesh(&painter->view->pose, drawable->frame->node);
    if (mesh.record->triangle_count > 0) {
        draw_faces(painter, drawable, &mesh, material, style);
    }
    if (mesh.record->line_count > 0 || mesh.record->point_count > 0) {
        struct brush brush = take_brush(painter, drawable, material->color, style);
        paint_lines_and_points(&brush, &mesh);
    }
}

void painter_draw_box(struct painter *painter, const struct drawable *drawable, vec3 color,
                      struct style style) {
    struct brush brush = take_brush(painter, drawable, color, style);
    paint_box(&brush);
}

void painter_draw_leaf(struct painter *painter, const struct drawable *drawable,
                       struct style style) {
    const struct walk_frame *frame = drawable->frame;
    if (drawable->kind == DRAWABLE_BOX) {
        painter_draw_box(painter, drawable, drawable->color, style);
        return;
    }
    struct shape_material material =
        material_of(&painter->view->pose, frame->node, drawable->color);
    if (frame->lod == LOD_OUTLINE) {
        struct brush brush = take_brush(painter, drawable, material.color, style);
        paint_outline(&brush);
    } else if (frame->node->kind == FMT_MESH) {
        draw_mesh(painter, drawable, &material, style);
    } else {
        draw_solid(painter, drawable, &material, style);
    }
}

void painter_draw_point(struct painter *painter, struct batch_vertex point) {
    start_painting(painter);
    *batch_add(&painter->batch, GL_POINTS, 1) = point;
}

void painter_draw_opaque_dot(struct painter *painter, const struct drawable *drawable, vec3 color,
                             struct style style) {
    const struct dot *dot = &drawable->dot;
    if (painter->flat) {
        start_painting(painter);
        if (specks_add_dot(&painter->specks, dot->x, dot->y, paint_color(color, style))) {
            painter->statistics.speck_dots++;
            return;
        }
    }
    struct brush brush = take_brush(painter, drawable, color, style);
    painter_draw_point(painter, paint_dot_vertex(&brush, dot->x, dot->y));
}
