/* Gathers the marks by the walk that drawing uses, and files each under the tiles that it touches.
 */
#include "player/render/trace/marks.h"

#include "player/render/clip.h"
#include "player/render/highlight.h"
#include "player/render/outline.h"

#include <stdlib.h>
#include <string.h>

struct gathering {
    struct marks *marks;
    const scene_view *view;
    struct surfaces *surfaces;
    const atomic_bool *cancelled;
    scene_status status;
    bool on_top, highlighted;
    bool has_leaf; /* the last of the leaves is the one at hand */
};

struct mark_pen {
    struct pen pen; /* first, so that its functions can find the rest */
    struct gathering *gathering;
    const struct drawable *drawable;
    struct surface surface;
    struct shape_mesh mesh;
};

/* ---- Filing ---- */

static size_t tile_at(double pixel, int size) {
    return (size_t)clamp_to(pixel, 0, size - 1) / TILE_SIDE;
}

/* Links a mark to the tiles within a pixel of it. False when memory runs out. */
static bool file_mark(struct marks *marks, const struct mark *mark, int width, int height) {
    double top = min_of(mark->y[0], mark->y[1]);
    double bottom = max_of(mark->y[0], mark->y[1]);
    double slope = ((double)mark->x[1] - mark->x[0]) / ((double)mark->y[1] - mark->y[0]);
    for (size_t row = tile_at(top - 1, height); row <= tile_at(bottom + 1, height); row++) {
        double ends[] = {mark->x[0], mark->x[1]};
        for (size_t i = 0; i < 2 && top < bottom; i++) {
            double y = (double)((row + i) * TILE_SIDE) + (i == 0 ? -1 : 1);
            ends[i] = mark->x[0] + slope * (clamp_to(y, top, bottom) - mark->y[0]);
        }
        size_t last = tile_at(max_of(ends[0], ends[1]) + 1, width);
        for (size_t i = tile_at(min_of(ends[0], ends[1]) - 1, width); i <= last; i++) {
            uint32_t *link = &marks->tiles.items[row * tiles_across(width) + i];
            if (!ARRAY_PUSH(&marks->links,
                            (struct mark_link){(uint32_t)marks->items.count, *link})) {
                return false;
            }
            *link = (uint32_t)marks->links.count - 1;
        }
    }
    return ARRAY_PUSH(&marks->items, *mark);
}

static bool start_leaf(struct gathering *gathering, const struct walk_frame *frame) {
    struct marks *marks = gathering->marks;
    size_t tiles = tiles_across(gathering->view->width) * tiles_across(gathering->view->height);
    struct mark_leaf leaf = {gathering->on_top ? 1 : frame->opacity, gathering->on_top};
    if (marks->tiles.count == 0) {
        if (!ARRAY_RESERVE(&marks->tiles, tiles)) {
            return false;
        }
        memset(marks->tiles.items, 0xFF, tiles * sizeof *marks->tiles.items);
        marks->tiles.count = tiles;
    }
    return gathering->has_leaf = ARRAY_PUSH(&marks->leaves, leaf);
}

/* A cut-out loses the points below its cutoff, and the lines that end at one. */
static bool find_color(const struct mark_pen *pen, uint32_t vertex, vec4 *color) {
    const struct surface *surface = &pen->surface;
    vec4 tint = vertex == FMT_NONE ? (vec4){1, 1, 1, 1} : surface_tint(surface, &pen->mesh, vertex);
    vec3 rgb = color_multiply(surface->line_color, vec4_xyz(tint));
    *color = (vec4){rgb.x, rgb.y, rgb.z,
                    surface->alpha * (surface->alpha_mode == ALPHA_BLEND ? tint.w : 1)};
    return !surface->takes_vertex_alphas || tint.w >= surface->cutoff;
}

/* The ends are within the guard band, and their weights are of the two vertices. */
static void add_mark(const struct mark_pen *pen, const struct clip_vertex ends[2],
                     const uint32_t vertices[2]) {
    struct gathering *gathering = pen->gathering;
    struct marks *marks = gathering->marks;
    const scene_view *view = gathering->view;
    vec4 colors[2];
    if (gathering->status != SCENE_OK || !find_color(pen, vertices[0], &colors[0]) ||
        !find_color(pen, vertices[1], &colors[1])) {
        return;
    }
    struct mark mark;
    for (size_t i = 0; i < 2; i++) {
        vec4 at = ends[i].position;
        vec4 color =
            vec4_add_scaled(vec4_scale(colors[0], ends[i].weights.x), ends[i].weights.y, colors[1]);
        mark.colors[i] = pack_color(color_clamp(vec4_xyz(color))) |
                         (uint32_t)(clamp_to(color.w, 0, 1) * UINT8_MAX + 0.5) << 24;
        mark.x[i] = (float)((1 + at.x / at.w) * 0.5 * view->width);
        mark.y[i] = (float)((1 - at.y / at.w) * 0.5 * view->height);
        mark.z[i] = at.z / at.w;
    }
    if (!isfinite(mark.x[0] + mark.x[1] + mark.y[0] + mark.y[1])) {
        return;
    }
    if ((double)marks->links.count > min_of((double)view->max_nodes, INT32_MAX) ||
        is_cancelled(gathering->cancelled)) {
        gathering->status = SCENE_ERROR_NODES;
        return;
    }
    bool added = gathering->has_leaf || start_leaf(gathering, walk_leaf(pen->drawable->frame));
    mark.leaf = (uint32_t)marks->leaves.count - 1;
    added = added && file_mark(marks, &mark, view->width, view->height);
    gathering->status = added ? SCENE_OK : SCENE_ERROR_MEMORY;
}

/* ---- The walk ---- */

static void draw_line(const struct pen *base, const vec3 own[2], const uint32_t vertices[2]) {
    const struct mark_pen *pen = (const struct mark_pen *)base;
    struct clip_vertex ends[] = {{mat4_apply(&pen->drawable->clip, own[0]), {1, 0, 0}},
                                 {mat4_apply(&pen->drawable->clip, own[1]), {0, 1, 0}}};
    if (clip_line(ends) &&
        (ends[0].position.x != ends[1].position.x || ends[0].position.y != ends[1].position.y)) {
        add_mark(pen, ends, vertices);
    }
}

static void draw_point(const struct pen *base, vec3 at, uint32_t vertex) {
    const struct mark_pen *pen = (const struct mark_pen *)base;
    struct clip_vertex point = {mat4_apply(&pen->drawable->clip, at), {1, 0, 0}};
    if (clip_contains(point.position)) {
        add_mark(pen, (const struct clip_vertex[]){point, point},
                 (const uint32_t[]){vertex, vertex});
    }
}

static void draw_shape(struct mark_pen *pen) {
    const struct pose *pose = &pen->gathering->view->pose;
    const struct walk_frame *frame = pen->drawable->frame;
    struct surface_query query = {frame->node, NULL, pen->drawable->color, frame->lod};
    if (frame->node->kind == FMT_MESH) {
        pen->mesh = shape_mesh(pose, frame->node);
        query.mesh = &pen->mesh;
    }
    surface_find(&pen->surface, pen->gathering->surfaces, pose, &query);
    if (frame->lod == LOD_OUTLINE) {
        outline_shape(&pen->pen, frame, query.mesh);
    } else if (query.mesh != NULL) {
        outline_lines_and_points(&pen->pen, query.mesh);
    }
}

static scene_status add_drawable(const struct drawable *drawable, void *context) {
    struct gathering *gathering = context;
    struct mark_pen pen = {{draw_line, draw_point}, gathering, drawable, .surface.alpha = 1};
    gathering->has_leaf &= drawable->repeat;
    if (drawable->kind == DRAWABLE_BOX || gathering->highlighted) {
        pen.surface.line_color = gathering->highlighted ? HIGHLIGHT_COLOR : drawable->color;
        outline_box(&pen.pen, &drawable->frame->state->box);
    } else if (drawable->kind == DRAWABLE_SHAPE) {
        draw_shape(&pen);
    }
    return is_cancelled(gathering->cancelled) ? SCENE_ERROR_NODES : gathering->status;
}

static bool has_lines_or_points(const struct pose *pose) {
    const struct fmt_tables *tables = pose->tables;
    bool found = false;
    for (uint32_t i = 0; i < tables->meshes_count; i++) {
        found |= tables->meshes[i].line_count > 0 || tables->meshes[i].point_count > 0;
    }
    for (uint32_t i = 0; i < tables->instances_count; i++) {
        found |= pose->instances[i].lod == LOD_BOX || pose->instances[i].lod == LOD_OUTLINE;
    }
    return found;
}

scene_status marks_gather(struct marks *marks, scene_view *view, const struct camera *camera,
                          struct surfaces *surfaces, const struct render_options *options,
                          const atomic_bool *cancelled) {
    struct gathering gathering = {marks, view, surfaces, cancelled, .status = SCENE_OK};
    marks->items.count = marks->leaves.count = 0;
    marks->links.count = marks->tiles.count = 0;
    scene_status status = has_lines_or_points(&view->pose)
                              ? view_visit_drawables(view, camera, NULL, add_drawable, &gathering)
                              : SCENE_OK;
    gathering.on_top = true;
    if (status == SCENE_OK && options->boxes) {
        status = view_visit_level_boxes(view, camera, add_drawable, &gathering);
    }
    gathering.highlighted = true;
    for (size_t i = 0;
         status == SCENE_OK && i < options->highlight_count && i < view->hits.list.count; i++) {
        status = view_visit_hit(view, camera, i, add_drawable, &gathering);
    }
    return status;
}

void marks_free(struct marks *marks) {
    free(marks->items.items);
    free(marks->leaves.items);
    free(marks->links.items);
    free(marks->tiles.items);
}
