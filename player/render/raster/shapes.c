#include "player/render/raster/shapes.h"

#include "player/render/cube.h"
#include "player/render/outline.h"
#include "player/render/raster/runs.h"
#include "player/render/raster/sphere.h"

/* ---- Lines and points ---- */

struct stroke {
    struct pen pen; /* first, so that its functions can find the rest */
    const struct viewport *viewport;
    const mat4 *clip;
    uint32_t color;
    const struct finish *finish; /* NULL unless the mesh's vertices tint it */
    const struct shape_mesh *mesh;
};

static uint32_t vertex_color(const struct stroke *stroke, uint32_t vertex) {
    return stroke->finish == NULL || vertex == FMT_NONE
               ? stroke->color
               : finish_color(stroke->finish,
                              surface_tint(stroke->finish->surface, stroke->mesh, vertex), NULL, 0);
}

/* A cut-out loses the points below its cutoff, and the lines that end at one. */
static void stroke_line(const struct pen *pen, const vec3 ends[2], const uint32_t vertices[2]) {
    const struct stroke *stroke = (const struct stroke *)pen;
    vec4 from = mat4_apply(stroke->clip, ends[0]);
    vec4 to = mat4_apply(stroke->clip, ends[1]);
    if (viewport_sides_beyond(stroke->viewport, from) &
        viewport_sides_beyond(stroke->viewport, to)) {
        return;
    }
    const uint32_t colors[] = {vertex_color(stroke, vertices[0]),
                               vertex_color(stroke, vertices[1])};
    if (colors[0] == colors[1]) {
        viewport_draw_line(stroke->viewport, from, to, &(struct paint){.color = colors[0]});
    } else if (!surface_has_holes(stroke->finish->surface) || (colors[0] != 0 && colors[1] != 0)) {
        vec3 a = viewport_pixels(stroke->viewport, from);
        vec3 b = viewport_pixels(stroke->viewport, to);
        vec3 line = vec3_cross(a, b);
        vec3 beside = {a.x + line.x, a.y + line.y, a.z}; /* which has the first end's colour */
        struct gradient gradient;
        gradient_init(&gradient, stroke->finish, stroke->mesh,
                      (uint32_t[]){vertices[0], vertices[1], vertices[0]}, (vec3[]){a, b, beside});
        viewport_draw_line(stroke->viewport, from, to, &gradient.paint);
    }
}

static void stroke_point(const struct pen *pen, vec3 at, uint32_t vertex) {
    const struct stroke *stroke = (const struct stroke *)pen;
    vec4 place = mat4_apply(stroke->clip, at);
    if (viewport_sides_beyond(stroke->viewport, place) == 0) {
        viewport_draw_point(stroke->viewport, place, vertex_color(stroke, vertex));
    }
}

static bool is_tinted(const struct surface *surface) {
    return surface->takes_vertex_colors || surface->takes_vertex_alphas;
}

/* Outlines each run of triangles that may reach the tile, as a mesh of its own. */
static void outline_faces(const struct brush *brush, const struct walk_frame *frame,
                          const struct stroke *stroke) {
    const struct shape_mesh *mesh = stroke->mesh;
    struct fmt_mesh record = *mesh->record;
    struct shape_mesh run = *mesh;
    record.line_count = record.point_count = 0;
    run.record = &record;
    struct triangle_runs runs =
        runs_start(&brush->viewport, &brush->view->pose, mesh, stroke->clip);
    while (runs_next(&runs)) {
        record.triangle_count = (uint32_t)(runs.end - runs.first);
        run.indices = mesh->indices + 3 * runs.first;
        run.faces = mesh->faces + runs.first;
        outline_shape(&stroke->pen, frame, &run);
    }
}

static void draw_lines(const struct brush *brush, const struct drawable *drawable,
                       const struct shape_mesh *mesh, struct finish finish) {
    finish.mipmaps = NULL;
    finish.color = finish.surface->line_color;
    const struct stroke stroke = {{stroke_line, stroke_point},
                                  &brush->viewport,
                                  &drawable->clip,
                                  paint_color(finish.color, finish.alpha, finish.highlighted),
                                  is_tinted(finish.surface) ? &finish : NULL,
                                  mesh};
    const struct walk_frame *frame = drawable->frame;
    if (mesh == NULL || (frame->lod == LOD_OUTLINE && frame->node->kind == FMT_CUBE)) {
        outline_shape(&stroke.pen, frame, mesh);
        return;
    }
    if (frame->lod == LOD_OUTLINE) {
        outline_faces(brush, frame, &stroke);
    }
    outline_lines_and_points(&stroke.pen, mesh);
}

/* ---- Faces ---- */

static bool are_equal(vec4 a, vec4 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static void shade_triangle(const struct viewport *viewport, const struct shape_mesh *mesh,
                           const uint32_t vertices[3], const vec4 corners[3],
                           const struct polygon *polygon, const struct finish *finish) {
    vec4 tint = surface_tint(finish->surface, mesh, vertices[0]);
    struct gradient gradient;
    if (finish->mipmaps == NULL &&
        are_equal(tint, surface_tint(finish->surface, mesh, vertices[1])) &&
        are_equal(tint, surface_tint(finish->surface, mesh, vertices[2]))) {
        gradient.paint = (struct paint){.color = finish_color(finish, tint, NULL, 0)};
    } else {
        const vec3 pixels[] = {viewport_pixels(viewport, corners[0]),
                               viewport_pixels(viewport, corners[1]),
                               viewport_pixels(viewport, corners[2])};
        gradient_init(&gradient, finish, mesh, vertices, pixels);
    }
    canvas_fill_convex(viewport->canvas, polygon->corners, polygon->count, &gradient.paint);
}

/* With a finish, each is painted over the last. Without, they are added to the canvas's path. */
static void draw_triangles(const struct viewport *viewport, const struct shape_mesh *mesh,
                           const mat4 *clip, const struct finish *finish, size_t first,
                           size_t end) {
    for (const uint32_t *vertices = mesh->indices + 3 * first; vertices < mesh->indices + 3 * end;
         vertices += 3) {
        vec4 corners[3];
        for (size_t i = 0; i < 3; i++) {
            corners[i] = mat4_apply(clip, shape_vertex(mesh, vertices[i]));
        }
        struct polygon polygon;
        if (!viewport_place_triangle(viewport, corners, &polygon)) {
            continue;
        }
        if (finish == NULL) {
            canvas_add_convex(viewport->canvas, polygon.corners, polygon.count);
        } else {
            shade_triangle(viewport, mesh, vertices, corners, &polygon, finish);
        }
    }
}

/* The same for all that may reach the tile. */
static void draw_faces(const struct brush *brush, const struct shape_mesh *mesh, const mat4 *clip,
                       const struct finish *finish) {
    struct triangle_runs runs = runs_start(&brush->viewport, &brush->view->pose, mesh, clip);
    while (runs_next(&runs)) {
        draw_triangles(&brush->viewport, mesh, clip, finish, runs.first, runs.end);
    }
}

/* Fills a mesh by its boundary, if it can. */
static bool fill_boundary(struct brush *brush, const struct drawable *drawable, uint32_t mesh,
                          uint32_t color) {
    const vec4 *rows = drawable->clip.row;
    const struct placement clip = {{{rows[0].x, rows[1].x},
                                    {rows[0].y, rows[1].y},
                                    {rows[0].z, rows[1].z},
                                    {rows[0].w, rows[1].w}}};
    return !drawable->frame->projective && brush_fill_boundary(brush, mesh, &clip, color);
}

/* ---- Shapes ---- */

/* Whether it has one colour, which covers each sample once. */
static bool is_one_coat(const struct drawable *drawable, const struct shape_mesh *mesh,
                        const struct surface *surface) {
    return drawable->frame->lod == LOD_FULL && surface->material.texture == FMT_NONE &&
           !is_tinted(surface) && surface->alpha == 1 && mesh->record->line_count == 0 &&
           mesh->record->point_count == 0;
}

/* `mesh` is NULL for a sphere. */
static void draw_coats(const struct brush *brush, const struct drawable *drawable,
                       const struct shape_mesh *mesh, const struct finish *finish) {
    if (drawable->frame->lod == LOD_OUTLINE) {
        draw_lines(brush, drawable, mesh, *finish);
    } else if (mesh == NULL) {
        sphere_draw(&brush->viewport, drawable, finish);
    } else {
        draw_faces(brush, mesh, &drawable->clip, finish);
        draw_lines(brush, drawable, mesh, *finish);
    }
}

static bool open_layer_for(const struct brush *brush, double opacity) {
    bool is_needed = opacity < 1;
    if (is_needed) {
        canvas_open_layer(brush->viewport.canvas);
    }
    return is_needed;
}

static bool draw_surface(struct brush *brush, const struct drawable *drawable,
                         const struct shape_mesh *mesh, double opacity, bool highlighted) {
    const struct walk_frame *frame = drawable->frame;
    struct surface surface;
    surface_find(&surface, &brush->surfaces, &brush->view->pose,
                 &(struct surface_query){frame->node, mesh, drawable->color, frame->lod});
    if (mesh != NULL && is_one_coat(drawable, mesh, &surface)) {
        uint32_t color = paint_color(surface.line_color, opacity, highlighted);
        if (frame->node->kind != FMT_MESH || !fill_boundary(brush, drawable, mesh->index, color)) {
            draw_faces(brush, mesh, &drawable->clip, NULL);
            canvas_fill_path(brush->viewport.canvas, color);
        }
        return true;
    }
    struct finish finish = {&surface, NULL, surface.material.color, surface.alpha, highlighted};
    if (surface.material.texture != FMT_NONE && frame->lod == LOD_FULL &&
        (finish.mipmaps = assets_mipmaps(brush->assets, &surface)) == NULL) {
        return false;
    }
    if (mesh == NULL) {
        surface.material.extension.wrap[1] = FMT_WRAP_CLAMP;
    }
    bool has_layer = open_layer_for(brush, opacity);
    draw_coats(brush, drawable, mesh, &finish);
    if (has_layer) {
        canvas_close_layer(brush->viewport.canvas, opacity);
    }
    return true;
}

bool brush_draw_shape(struct brush *brush, const struct drawable *drawable, double opacity,
                      bool highlighted) {
    scene_view *view = brush->view;
    const struct fmt_node *node = drawable->frame->node;
    if (node->kind != FMT_MESH) {
        return draw_surface(brush, drawable, node->kind == FMT_CUBE ? &cube_shape : NULL, opacity,
                            highlighted);
    }
    uint32_t form = brush_choose_form(brush, node, drawable->frame->state, &drawable->clip);
    struct shape_mesh mesh = assets_form(brush->assets, &view->pose, node, form);
    return draw_surface(brush, drawable, &mesh, opacity, highlighted);
}

void brush_draw_box(const struct brush *brush, const struct box *box, const mat4 *clip, vec3 color,
                    double opacity) {
    const struct stroke stroke = {
        {stroke_line, stroke_point}, &brush->viewport, clip, .color = paint_color(color, 1, false)};
    bool has_layer = open_layer_for(brush, opacity);
    outline_box(&stroke.pen, box);
    if (has_layer) {
        canvas_close_layer(brush->viewport.canvas, opacity);
    }
}
