#include "player/render/gl/paint/paint.h"

enum {
    MOST_PAINTED_TRIANGLES = 1024,
    MOST_PAINTED_VERTICES = 3 * MOST_PAINTED_TRIANGLES,
    CIRCLE_SEGMENTS = 64,
    GLOBE_BANDS = 6
};

static void paint_line(const struct brush *brush, vec3 from, vec3 to) {
    batch_add_line(brush->batch,
                   (vec4[]){mat4_apply(&brush->clip, from), mat4_apply(&brush->clip, to)},
                   (uint32_t[]){brush->color, brush->color});
}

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

static void paint_edge(const struct brush *brush, const struct shape_mesh *mesh, uint32_t from,
                       uint32_t to) {
    if (is_kept(brush, from) && is_kept(brush, to)) {
        batch_add_line(brush->batch,
                       (vec4[]){clip_position(brush, mesh, from), clip_position(brush, mesh, to)},
                       (uint32_t[]){vertex_color(brush, from), vertex_color(brush, to)});
    }
}

void paint_lines_and_points(const struct brush *brush, const struct shape_mesh *mesh) {
    const uint32_t *indices = mesh->indices + 3 * (size_t)mesh->record->triangle_count;
    for (uint32_t i = 0; i < mesh->record->line_count; i++, indices += 2) {
        paint_edge(brush, mesh, indices[0], indices[1]);
    }
    for (uint32_t i = 0; i < mesh->record->point_count; i++) {
        vec4 position = clip_position(brush, mesh, indices[i]);
        if (clip_contains(position) && is_kept(brush, indices[i])) {
            *batch_add(brush->batch, GL_POINTS, 1) =
                batch_vertex_at(position, vertex_color(brush, indices[i]));
        }
    }
}

static void outline_mesh(const struct brush *brush, const struct shape_mesh *mesh) {
    for (size_t triangle = 0; triangle < mesh->record->triangle_count; triangle++) {
        const uint32_t *corners = mesh->indices + 3 * triangle;
        for (unsigned side = 0; side < 3; side++) {
            if (mesh->faces[triangle] >> side & 1) {
                paint_edge(brush, mesh, corners[side], corners[(side + 1) % 3]);
            }
        }
    }
    paint_lines_and_points(brush, mesh);
}

/* ---- Spheres, boxes and dots ---- */

/* The circle center + x·cos + y·sin. */
static void paint_circle(const struct brush *brush, vec3 center, vec3 x, vec3 y) {
    vec3 from = vec3_add(center, x);
    for (int i = 1; i <= CIRCLE_SEGMENTS; i++) {
        double angle = 2 * MATH_PI * i / CIRCLE_SEGMENTS;
        vec3 to = vec3_add_scaled(vec3_add_scaled(center, cos(angle), x), sin(angle), y);
        paint_line(brush, from, to);
        from = to;
    }
}

static void outline_sphere(const struct brush *brush, double radius) {
    for (int band = 0; band < GLOBE_BANDS; band++) {
        double along = radius * cos(MATH_PI * band / GLOBE_BANDS);
        double across = radius * sin(MATH_PI * band / GLOBE_BANDS);
        paint_circle(brush, (vec3){0, 0, 0}, (vec3){0, radius, 0}, (vec3){along, 0, across});
        if (band > 0) {
            paint_circle(brush, (vec3){0, along, 0}, (vec3){across, 0, 0}, (vec3){0, 0, across});
        }
    }
}

void paint_outline(const struct brush *brush, const struct draw_item *item) {
    const struct fmt_node *node = brush->drawable->frame->node;
    if (node->kind == FMT_MESH) {
        outline_mesh(brush, &item->mesh);
    } else if (node->kind == FMT_SPHERE) {
        outline_sphere(brush, shape_radius(&brush->view->pose, node));
    } else {
        paint_box(brush);
    }
}

void paint_box(const struct brush *brush) {
    /* The first four go round a face, so that each of its corners is the start of a line: OpenGL
     * leaves out a line's last pixel. */
    static const uint8_t edges[12][2] = {{0, 1}, {1, 3}, {3, 2}, {2, 0}, {4, 5}, {5, 7},
                                         {7, 6}, {6, 4}, {0, 4}, {1, 5}, {2, 6}, {3, 7}};
    const struct box *box = &brush->drawable->frame->state->box;
    size_t count = box->min.z == box->max.z ? 4 : COUNT_OF(edges);
    for (size_t i = 0; i < count; i++) {
        paint_line(brush, box_corner(box, edges[i][0]), box_corner(box, edges[i][1]));
    }
}

struct batch_vertex paint_dot_vertex(const struct brush *brush, int x, int y) {
    vec4 center = mat4_apply(&brush->clip, brush->drawable->frame->state->hull.center);
    center.x = center.w * device_x(x + 0.5, brush->view->width);
    center.y = center.w * device_y(y + 0.5, brush->view->height);
    return batch_vertex_at(center, brush->color);
}
