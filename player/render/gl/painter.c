#include "player/render/gl/painter.h"

#include "player/render/cube.h"

bool painter_init(struct painter *painter, const struct fmt_tables *tables) {
    return solids_init(&painter->solids, tables, &painter->statistics) &&
           surfaces_init(&painter->surfaces, tables);
}

void painter_free(struct painter *painter) {
    surfaces_free(&painter->surfaces);
    facets_free(&painter->facets);
    point_layer_free(&painter->point_layer);
    batch_free(&painter->batch);
    solids_free(&painter->solids);
}

scene_status painter_begin(struct painter *painter, scene_view *view, const struct camera *camera) {
    GLint samples = 0;
    glGetIntegerv(GL_SAMPLES, &samples);
    painter->view = view;
    painter->flat = view_is_flat(view);
    painter->batch.is_smooth = false;
    painter->target = (struct approximation_target){
        view->width, view->height,
        camera->lens.projection == PROJECT_PERSPECTIVE ? camera->lens.near : 0};
    painter_set_mode(painter, DRAW_OPAQUE);
    scene_status status = solids_begin(&painter->solids, view, camera, samples > 1 ? samples : 1);
    if (!painter->flat) {
        point_layer_begin(&painter->point_layer, view->width, view->height, samples > 1,
                          &painter->solids.lighting.depth);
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
    batch_flush(&painter->batch);
    if (painter->point_layer.is_open) {
        point_layer_flush(&painter->point_layer);
    }
}

/* A mesh's lines come after its faces, and so are first when it is masked. */
void painter_flush(struct painter *painter) {
    if (!draws_backwards(painter->mode)) {
        solids_flush(&painter->solids);
    }
    flush_paint(painter);
    solids_flush(&painter->solids);
}

static void start_painting(struct painter *painter) {
    if (painter->takes_turns && painter->solids.count > 0) {
        solids_flush(&painter->solids);
    }
}

struct brush painter_brush(struct painter *painter, const struct drawable *drawable, vec3 color,
                           struct style style) {
    struct depth_mapping depth = painter->solids.lighting.depth;
    depth.from_w += painter->flat ? 0.5 : 0; /* clear of the near plane */
    return (struct brush){.batch = &painter->batch,
                          .view = painter->view,
                          .drawable = drawable,
                          .clip =
                              depth_remap(&depth, &drawable->clip, drawable->frame->world.row[3]),
                          .color = paint_color(color, style),
                          .style = style};
}

static struct brush take_brush(struct painter *painter, const struct drawable *drawable, vec3 color,
                               struct style style) {
    start_painting(painter);
    return painter_brush(painter, drawable, color, style);
}

static bool is_tinted(const struct draw_item *item) {
    return item->surface.takes_vertex_colors || item->surface.takes_vertex_alphas;
}

/* For what is painted without light. */
static struct brush take_item_brush(struct painter *painter, const struct draw_item *item,
                                    struct style style) {
    struct brush brush = take_brush(painter, item->drawable, item->surface.line_color, style);
    if (is_tinted(item)) {
        brush.tinted = item;
        painter->batch.is_smooth = true;
    }
    return brush;
}

/* ---- Choosing how to draw each thing ---- */

void painter_make_item(struct painter *painter, const struct drawable *drawable,
                       struct draw_item *item) {
    struct pose *pose = &painter->view->pose;
    const struct fmt_node *node = drawable->frame->node;
    item->drawable = drawable;
    if (node->kind == FMT_MESH) {
        item->mesh = painter->view->exact
                         ? shape_mesh(pose, node)
                         : approximation_for_picture(pose, drawable, &painter->target);
    } else if (node->kind == FMT_CUBE) {
        item->mesh = cube_shape;
    }
    surface_find(&item->surface, &painter->surfaces, pose,
                 &(struct surface_query){node, node->kind == FMT_SPHERE ? NULL : &item->mesh,
                                         drawable->color, drawable->frame->lod});
}

static void draw_solid(struct painter *painter, const struct draw_item *item, struct style style) {
    const struct polyhedron *form = painter_find_facets(painter, item);
    if (form != NULL) {
        struct brush brush = take_brush(painter, item->drawable, item->surface.line_color, style);
        facets_paint(form, &brush, &painter->solids.lighting, &item->surface);
        painter->statistics.facets++;
        return;
    }
    if (painter->takes_turns) {
        flush_paint(painter);
    }
    solids_add(&painter->solids, item, style);
}

static void draw_faces(struct painter *painter, const struct draw_item *item, struct style style) {
    painter->statistics.triangles += item->mesh.record->triangle_count;
    if (!painter_paints(painter, item)) {
        draw_solid(painter, item, style);
        return;
    }
    struct brush brush = take_item_brush(painter, item, style);
    paint_faces(&brush, &item->mesh);
    painter->statistics.painted++;
}

static void draw_lines_and_points(struct painter *painter, const struct draw_item *item,
                                  struct style style) {
    uint32_t points = item->mesh.record->point_count;
    struct brush brush = take_item_brush(painter, item, style);
    bool is_layered = !painter->flat && painter->mode == DRAW_OPAQUE &&
                      point_layer_admit(&painter->point_layer, points);
    paint_lines_and_points(&brush, &item->mesh, is_layered ? &painter->point_layer : NULL);
    painter->statistics.layer_points += is_layered ? points : 0;
}

static void draw_mesh(struct painter *painter, const struct draw_item *item, struct style style) {
    const struct fmt_mesh *record = item->mesh.record;
    if (record->triangle_count > 0) {
        draw_faces(painter, item, style);
    }
    if (record->line_count > 0 || record->point_count > 0) {
        draw_lines_and_points(painter, item, style);
    }
}

void painter_draw_box(struct painter *painter, const struct drawable *drawable, vec3 color,
                      struct style style) {
    struct brush brush = take_brush(painter, drawable, color, style);
    paint_box(&brush);
}

void painter_draw_item(struct painter *painter, const struct draw_item *item, struct style style) {
    if (item->surface.alpha < 1) {
        style.alpha = alpha_of((double)item->surface.alpha * style.alpha / ALPHA_OPAQUE);
    }
    if (item->drawable->frame->lod == LOD_OUTLINE) {
        struct brush brush = take_item_brush(painter, item, style);
        paint_outline(&brush, item);
    } else if (item_kind(item) == FMT_MESH) {
        draw_mesh(painter, item, style);
    } else {
        draw_solid(painter, item, style);
    }
}

void painter_draw_point(struct painter *painter, struct batch_vertex point) {
    start_painting(painter);
    *batch_add(&painter->batch, GL_POINTS, 1) = point;
}

void painter_draw_opaque_dot(struct painter *painter, const struct drawable *drawable, vec3 color,
                             struct style style) {
    struct brush brush = painter_brush(painter, drawable, color, style);
    painter_draw_point(painter, paint_dot_vertex(&brush, drawable->dot.x, drawable->dot.y));
}
