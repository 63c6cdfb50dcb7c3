#include "player/render/gl/blend/translucent.h"

#include "player/render/material.h"

#include <stdlib.h>

enum {
    MOST_FLAT_ENTRIES = 1 << 14 /* a flat scene needs no sorting, so its queue can stay short */
};

/* In pixels: how far lines, points and a sphere's soft rim spill over their geometry. */
static const double SPILL = 1;

void translucent_free(struct translucent *translucent) {
    queue_free(&translucent->queue);
    topologies_free(&translucent->topologies);
    free(translucent->samples.pixels.items);
    passes_free(&translucent->passes);
}

void translucent_begin(struct translucent *translucent, struct painter *painter,
                       const struct camera *camera) {
    translucent->painter = painter;
    translucent->camera = camera;
    translucent->samples.pixels.count = 0;
    queue_clear(&translucent->queue);
}

/* ---- Filling the queue ---- */

/* How far ahead of the eye a node's centre is. In a flat scene, all are equally far. */
static double distance_of(const struct translucent *translucent, const struct walk_frame *frame) {
    if (translucent->painter->flat) {
        return 0;
    }
    vec3 center = mat4_point(&frame->world, frame->state->hull.center);
    return max_of(-vec4_at(translucent->camera->view.row[2], center), -INFINITY); /* never NaN */
}

/* The pixels that a leaf may touch. */
static struct region bounds_of(const scene_view *view, const struct drawable *drawable) {
    struct box image;
    if (!box_transform(&drawable->frame->state->box, &drawable->clip, &image)) {
        return (struct region){0, 0, view->width, view->height};
    }
    int left = (int)clamp_to((1 + image.min.x) / 2 * view->width - SPILL, 0, view->width);
    int right = (int)ceil(clamp_to((1 + image.max.x) / 2 * view->width + SPILL, 0, view->width));
    int top = (int)clamp_to((1 - image.max.y) / 2 * view->height - SPILL, 0, view->height);
    int bottom = (int)ceil(clamp_to((1 - image.min.y) / 2 * view->height + SPILL, 0, view->height));
    return (struct region){left, top, right - left, bottom - top};
}

/* Whether the near or the far plane may cut a leaf open. */
static bool is_cut(const struct drawable *drawable) {
    const struct frustum whole = {-1, 1, -1, 1};
    unsigned sides = FRUSTUM_ENDS;
    return !frustum_meets(&whole, &drawable->clip, &drawable->frame->state->hull, &sides) ||
           sides != 0;
}

static double volume_of(const mat4 *world) {
    const vec4 *rows = world->row;
    return vec3_dot(vec3_cross(vec4_xyz(rows[0]), vec4_xyz(rows[1])), vec4_xyz(rows[2]));
}

/* How a filled shape will be drawn. */
struct route {
    const struct polyhedron *facets;
    bool is_solid;
    uint32_t texture;
};

static struct route route_of(struct painter *painter, const struct drawable *drawable) {
    const struct pose *pose = &painter->view->pose;
    const struct fmt_node *node = drawable->frame->node;
    struct shape_material material = material_of(pose, node, drawable->color);
    const struct polyhedron *facets = painter_find_facets(painter, drawable->frame, &material);
    bool is_painted = node->kind == FMT_MESH &&
                      painter_paints(painter, &pose->tables->meshes[node->first], &material);
    return (struct route){facets, facets == NULL && !is_painted, material.texture};
}

/* Solids that differ may get the same number, which costs only draw calls. */
static uint32_t call_of(const struct fmt_node *node, const struct route *route,
                        struct style style) {
    uint32_t shape = node->kind == FMT_MESH ? 2 + node->first : node->kind == FMT_CUBE;
    uint32_t hash = (route->texture << 20) + (shape << 2) + style.culling;
    return route->is_solid ? CALL_FIRST_SOLID + hash % INT32_MAX : CALL_PAINT;
}

/* Whether a filled shape can be drawn with one fragment in each sample. That may take culling. */
static bool avoid_overlap(struct translucent *translucent, const struct drawable *drawable,
                          const struct route *route, struct style *style) {
    const struct walk_frame *frame = drawable->frame;
    const struct painter *painter = translucent->painter;
    const struct pose *pose = &painter->view->pose;
    enum topology topology = TOPOLOGY_CONVEX; /* a cube's */
    if (frame->node->kind == FMT_MESH) {
        const struct fmt_mesh *mesh = &pose->tables->meshes[frame->node->first];
        if (mesh->line_count > 0 || mesh->point_count > 0) {
            return false;
        }
        topology = topology_of(&translucent->topologies, pose->tables, frame->node->first);
    }
    if (frame->node->kind == FMT_SPHERE || topology == TOPOLOGY_TILING) {
        return true;
    }
    double volume = volume_of(&frame->world);
    if (painter->flat || frame->projective || is_cut(drawable) || !isnormal(volume)) {
        return false;
    }
    if (route->facets != NULL) {
        return route->facets->convex;
    }
    if (topology == TOPOLOGY_CONVEX) {
        bool is_mirrored = (volume < 0) != painter->solids.lighting.mirrored;
        style->culling = is_mirrored ? CULL_ANTICLOCKWISE : CULL_CLOCKWISE;
    }
    return topology == TOPOLOGY_CONVEX;
}

static bool keep_queue_short(struct translucent *translucent) {
    return !translucent->painter->flat || translucent->queue.entries.count < MOST_FLAT_ENTRIES ||
           translucent_flush(translucent);
}

bool translucent_add_leaf(struct translucent *translucent, const struct drawable *drawable,
                          struct style style) {
    const struct painter *painter = translucent->painter;
    const struct walk_frame *frame = drawable->frame;
    struct queued entry = {.distance = distance_of(translucent, frame),
                           .bounds = bounds_of(painter->view, drawable),
                           .call = CALL_PAINT};
    if (style.alpha == 0 || entry.bounds.width == 0 || entry.bounds.height == 0) {
        return true;
    }
    bool is_filled = frame->lod == LOD_FULL;
    bool is_single = false;
    if (is_filled) {
        struct route route = route_of(translucent->painter, drawable);
        is_single = avoid_overlap(translucent, drawable, &route, &style);
        entry.call = call_of(frame->node, &route, style);
    }
    if (!is_single && style.alpha != ALPHA_OPAQUE) {
        bool varies = is_filled || shape_has_face_colors(painter->view->tables, frame->node);
        entry.overlap = varies && !painter->flat ? OVERLAP_NEAREST_WINS : OVERLAP_ANY_WINS;
    }
    return queue_add_leaf(&translucent->queue, entry, drawable, style) &&
           keep_queue_short(translucent);
}

static double pixel_size_at(const struct translucent *translucent,
                            const struct drawable *drawable) {
    const struct walk_frame *frame = drawable->frame;
    const vec4 *rows = translucent->camera->clip.row;
    double w = vec4_at(rows[3], mat4_point(&frame->world, frame->state->hull.center));
    return 2 * w / (vec3_length(vec4_xyz(rows[0])) * translucent->painter->view->width);
}

bool translucent_add_dot(struct translucent *translucent, const struct drawable *drawable,
                         const struct footprint *footprint, vec3 color, struct style style) {
    struct painter *painter = translucent->painter;
    struct translucent_dot dot = {drawable, *footprint, distance_of(translucent, drawable->frame),
                                  pixel_size_at(translucent, drawable)};
    struct dot_pixels pixels = {style.alpha > 0, {drawable->dot}};
    bool has_memory = style.alpha == 0 || style.alpha == ALPHA_OPAQUE ||
                      dot_samples_cover(&translucent->samples, painter->view, &dot, &pixels);
    struct brush brush = painter_brush(painter, drawable, color, style);
    for (const struct dot *at = pixels.items; has_memory && at < pixels.items + pixels.count;
         at++) {
        has_memory = queue_add_dot(&translucent->queue, dot.distance, at->x, at->y,
                                   paint_dot_vertex(&brush, at->x, at->y));
    }
    return has_memory && keep_queue_short(translucent);
}

/* ---- Drawing the queue ---- */

static void draw_entry(struct translucent *translucent, const struct queued *entry,
                       enum pass pass) {
    const struct queue *queue = &translucent->queue;
    if (entry->call == CALL_DOTS) {
        painter_draw_point(translucent->painter, queue->dots.items[entry->payload]);
        return;
    }
    const struct queued_leaf *leaf = &queue->leaves.items[entry->payload];
    struct drawable drawable = {.kind = leaf->kind,
                                .frame = &leaf->frame,
                                .clip = frame_to_clip(&leaf->frame, &translucent->camera->clip),
                                .color = color_clamp(leaf->frame.color)};
    struct style style = leaf->style;
    if (pass != PASS_BLEND) {
        style.alpha = (uint8_t)(ALPHA_OPAQUE - (pass == PASS_MASK ? style.alpha : 0));
    }
    painter_draw_leaf(translucent->painter, &drawable, style);
}

/* Some entries, from `first` up to `end`. */
struct span {
    const struct queued *first, *end;
};

static struct region bounds_of_span(struct span span) {
    struct box all = box_empty();
    for (const struct queued *entry = span.first; entry < span.end; entry++) {
        struct region own = entry->bounds;
        box_add_box(&all,
                    &(struct box){{own.x, own.y, 0}, {own.x + own.width, own.y + own.height, 0}});
    }
    return (struct region){(int)all.min.x, (int)all.min.y, (int)(all.max.x - all.min.x),
                           (int)(all.max.y - all.min.y)};
}

static void draw_pass(struct translucent *translucent, struct span span, enum pass pass) {
    struct region bounds = bounds_of_span(span);
    passes_start(&translucent->passes, pass, &bounds);
    painter_set_mode(translucent->painter, pass == PASS_BLEND ? DRAW_BLENDED : DRAW_MASKED);
    for (const struct queued *entry = span.first; entry < span.end; entry++) {
        draw_entry(translucent, entry, pass);
    }
    painter_flush(translucent->painter);
    translucent->painter->statistics.passes++;
}

/* Whether the next entry can go through the same passes as a span's first. */
static bool joins(const struct queued *first, const struct queued *next) {
    return first->overlap == OVERLAP_NONE
               ? next->overlap == OVERLAP_NONE
               : next->overlap != OVERLAP_NONE && next->layer == first->layer;
}

static void draw_span(struct translucent *translucent, struct span span) {
    struct gl_statistics *statistics = &translucent->painter->statistics;
    if (span.first->overlap == OVERLAP_NONE) {
        statistics->blended += (uint64_t)(span.end - span.first);
        draw_pass(translucent, span, PASS_BLEND);
        return;
    }
    statistics->masked += (uint64_t)(span.end - span.first);
    draw_pass(translucent, span, PASS_MASK);
    if (span.end[-1].overlap == OVERLAP_NEAREST_WINS) {
        draw_pass(translucent, span, PASS_DEPTH);
    }
    draw_pass(translucent, span, PASS_COLOR);
}

bool translucent_flush(struct translucent *translucent) {
    struct queue *queue = &translucent->queue;
    const scene_view *view = translucent->painter->view;
    painter_flush(translucent->painter);
    if (queue->entries.count == 0) {
        return true;
    }
    if (!queue_arrange(queue, view->width, view->height)) {
        return false;
    }
    passes_begin(&translucent->passes, view->width, view->height);
    const struct queued *end = queue->entries.items + queue->entries.count;
    for (struct span span = {.first = queue->entries.items}; span.first < end;
         span.first = span.end) {
        span.end = span.first + 1;
        while (span.end < end && joins(span.first, span.end)) {
            span.end++;
        }
        draw_span(translucent, span);
    }
    passes_end(&translucent->passes);
    painter_set_mode(translucent->painter, DRAW_OPAQUE);
    queue_clear(queue);
    return true;
}
