#include "player/render/gl/paint/paint.h"

#include "player/render/outline.h"

enum {
    MOST_PAINTED_TRIANGLES = 1024,
    MOST_PAINTED_VERTICES = 3 * MOST_PAINTED_TRIANGLES
};

/* ---- Meshes ---- */

static inline vec4 clip_position(const struct brush *brush, const struct shape_mesh *mesh,
                                 uint32_t index) {
    return mat4_apply(&brush->clip, shape_vertex(mesh, index));
}

static uint32_t tinted_color(const struct brush *brush, uint32_t index) {
    const struct surface *surface = &brush->tinted->surface;
    vec4 tint = surface_tint(surface, &brush->tinted->mesh, index);
    struct style style = brush->style;
    if (surface->alpha_mode == ALPHA_BLEND) {
        style.alpha = alpha_of(tint.w * style.alpha / ALPHA_OPAQUE);
    }
    return paint_color(color_multiply(surface->line_color, vec4_xyz(tint)), style);
}

static inline uint32_t vertex_color(const struct brush *brush, uint32_t index) {
    return brush->tinted == NULL ? brush->color : tinted_color(brush, index);
}

/* A cut-out loses the points below its cutoff, and the lines that end at one. */
static inline bool is_kept(const struct brush *brush, uint32_t index) {
    const struct draw_item *item = brush->tinted;
    return item == NULL || !item->surface.takes_vertex_alphas ||
           item->mesh.alphas[index] >= item->surface.cutoff;
}

bool paint_suits(const struct fmt_mesh *mesh) {
    return mesh->triangle_count <= MOST_PAINTED_TRIANGLES &&
           mesh->vertex_count <= MOST_PAINTED_VERTICES;
}

static void paint_clipped_faces(const struct brush *brush, const struct shape_mesh *mesh) {
    for (size_t i = 0; i < mesh->record->triangle_count; i++) {
        const uint32_t *indices = mesh->indices + 3 * i;
        const vec4 corners[] = {clip_position(brush, mesh, indices[0]),
                                clip_position(brush, mesh, indices[1]),
                                clip_position(brush, mesh, indices[2])};
        const uint32_t colors[] = {vertex_color(brush, indices[0]), vertex_color(brush, indices[1]),
                                   vertex_color(brush, indices[2])};
        batch_add_clipped(brush->batch, corners, colors);
    }
}

void paint_faces(const struct brush *brush, const struct shape_mesh *mesh) {
    uint32_t count = mesh->record->vertex_count;
    uint32_t index_count = 3 * mesh->record->triangle_count;
    struct batch_vertex *vertices =
        batch_add_triangles(brush->batch, count, mesh->indices, index_count);
    for (uint32_t i = 0; i < count; i++) {
        vec4 position = clip_position(brush, mesh, i);
        if (!clip_contains(position)) {
            batch_undo_triangles(brush->batch, count, index_count);
            paint_clipped_faces(brush, mesh);
            return;
        }
        vertices[i] = batch_vertex_at(position, vertex_color(brush, i));
    }
}

/* ---- Lines, points and dots ---- */

struct brush_pen {
    struct pen pen; /* first, so that its functions can find the rest */
    const struct brush *brush;
    struct point_layer *layer;
};

static void paint_line(const struct pen *pen, const vec3 ends[2], const uint32_t vertices[2]) {
    const struct brush *brush = ((const struct brush_pen *)pen)->brush;
    bool plain = vertices[0] == FMT_NONE;
    if (plain || (is_kept(brush, vertices[0]) && is_kept(brush, vertices[1]))) {
        batch_add_line(
            brush->batch,
            (vec4[]){mat4_apply(&brush->clip, ends[0]), mat4_apply(&brush->clip, ends[1])},
            (uint32_t[]){plain ? brush->color : vertex_color(brush, vertices[0]),
                         plain ? brush->color : vertex_color(brush, vertices[1])});
    }
}

static void paint_point(const struct pen *pen, vec3 at, uint32_t vertex) {
    const struct brush *brush = ((const struct brush_pen *)pen)->brush;
    vec4 position = mat4_apply(&brush->clip, at);
    if (clip_contains(position) && is_kept(brush, vertex)) {
        *batch_add(brush->batch, GL_POINTS, 1) =
            batch_vertex_at(position, vertex_color(brush, vertex));
    }
}

static void paint_layer_point(const struct pen *pen, vec3 at, uint32_t vertex) {
    const struct brush_pen *own = (const struct brush_pen *)pen;
    if (is_kept(own->brush, vertex)) {
        struct layer_pixel *pixel =
            point_layer_place(own->layer, mat4_apply(&own->brush->clip, at));
        if (pixel != NULL) {
            pixel->color = vertex_color(own->brush, vertex);
        }
    }
}

void paint_lines_and_points(const struct brush *brush, const struct shape_mesh *mesh,
                            struct point_layer *layer) {
    const struct brush_pen pen = {
        {paint_line, layer == NULL ? paint_point : paint_layer_point}, brush, layer};
    outline_lines_and_points(&pen.pen, mesh);
}

void paint_outline(const struct brush *brush, const struct draw_item *item) {
    const struct brush_pen pen = {{paint_line, paint_point}, brush, NULL};
    outline_shape(&pen.pen, brush->drawable->frame, &item->mesh);
}

void paint_box(const struct brush *brush) {
    const struct brush_pen pen = {{paint_line, paint_point}, brush, NULL};
    outline_box(&pen.pen, &brush->drawable->frame->state->box);
}

struct batch_vertex paint_dot_vertex(const struct brush *brush, int x, int y) {
    vec4 center = mat4_apply(&brush->clip, brush->drawable->frame->state->hull.center);
    center.x = center.w * device_x(x + 0.5, brush->view->width);
    center.y = center.w * device_y(y + 0.5, brush->view->height);
    return batch_vertex_at(center, brush->color);
}
