#include "player/render/outline.h"

enum {
    CIRCLE_SEGMENTS = 64,
    GLOBE_BANDS = 6
};

static void draw_line(const struct pen *pen, vec3 from, vec3 to) {
    pen->line(pen, (const vec3[]){from, to}, (const uint32_t[]){FMT_NONE, FMT_NONE});
}

static void draw_edge(const struct pen *pen, const struct shape_mesh *mesh, uint32_t from,
                      uint32_t to) {
    pen->line(pen, (const vec3[]){shape_vertex(mesh, from), shape_vertex(mesh, to)},
              (const uint32_t[]){from, to});
}

void outline_lines_and_points(const struct pen *pen, const struct shape_mesh *mesh) {
    const uint32_t *indices = mesh->indices + 3 * (size_t)mesh->record->triangle_count;
    for (uint32_t i = 0; i < mesh->record->line_count; i++, indices += 2) {
        draw_edge(pen, mesh, indices[0], indices[1]);
    }
    for (uint32_t i = 0; i < mesh->record->point_count; i++) {
        pen->point(pen, shape_vertex(mesh, indices[i]), indices[i]);
    }
}

static void outline_mesh(const struct pen *pen, const struct shape_mesh *mesh) {
    for (size_t triangle = 0; triangle < mesh->record->triangle_count; triangle++) {
        const uint32_t *corners = mesh->indices + 3 * triangle;
        for (unsigned side = 0; side < 3; side++) {
            if (mesh->faces[triangle] >> side & 1) {
                draw_edge(pen, mesh, corners[side], corners[(side + 1) % 3]);
            }
        }
    }
    outline_lines_and_points(pen, mesh);
}

/* The circle center + x·cos + y·sin. */
static void draw_circle(const struct pen *pen, vec3 center, vec3 x, vec3 y) {
    vec3 from = vec3_add(center, x);
    for (int i = 1; i <= CIRCLE_SEGMENTS; i++) {
        double angle = 2 * MATH_PI * i / CIRCLE_SEGMENTS;
        vec3 to = vec3_add_scaled(vec3_add_scaled(center, cos(angle), x), sin(angle), y);
        draw_line(pen, from, to);
        from = to;
    }
}

static void outline_sphere(const struct pen *pen, double radius) {
    for (int band = 0; band < GLOBE_BANDS; band++) {
        double along = radius * cos(MATH_PI * band / GLOBE_BANDS);
        double across = radius * sin(MATH_PI * band / GLOBE_BANDS);
        draw_circle(pen, (vec3){0, 0, 0}, (vec3){0, radius, 0}, (vec3){along, 0, across});
        if (band > 0) {
            draw_circle(pen, (vec3){0, along, 0}, (vec3){across, 0, 0}, (vec3){0, 0, across});
        }
    }
}

void outline_shape(const struct pen *pen, const struct walk_frame *frame,
                   const struct shape_mesh *mesh) {
    if (frame->node->kind == FMT_MESH) {
        outline_mesh(pen, mesh);
    } else if (frame->node->kind == FMT_SPHERE) {
        outline_sphere(pen, frame->state->hull.radius);
    } else {
        outline_box(pen, &frame->state->box);
    }
}

void outline_box(const struct pen *pen, const struct box *box) {
    /* The first four go round a face, so that each of its corners is the start of a line: a line's
     * last pixel is left out. */
    static const uint8_t edges[12][2] = {{0, 1}, {1, 3}, {3, 2}, {2, 0}, {4, 5}, {5, 7},
                                         {7, 6}, {6, 4}, {0, 4}, {1, 5}, {2, 6}, {3, 7}};
    size_t count = box->min.z == box->max.z ? 4 : COUNT_OF(edges);
    for (size_t i = 0; i < count; i++) {
        draw_line(pen, box_corner(box, edges[i][0]), box_corner(box, edges[i][1]));
    }
}
