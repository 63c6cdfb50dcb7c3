#include "player/render/gl/blend/translucent.h"

#include <stdlib.h>

enum {
    MOST_FLAT_ENTRIES = 1 << 14 /* a flat scene needs no sorting, so its queue can stay short */
};

void translucent_free(struct translucent *translucent) {
    queue_free(&translucent->queue);
    queue_free(&translucent->crossfaded);
    topologies_free(&translucent->router.topologies);
    free(translucent->samples.pixels.items);
    passes_free(&translucent->passes);
    crossfade_free(&translucent->crossfade);
}

void translucent_begin(struct translucent *translucent, struct painter *painter,
                       const struct camera *camera) {
    translucent->router.painter = painter;
    translucent->router.camera = camera;
    translucent->samples.pixels.count = 0;
    queue_clear(&translucent->queue);
}

/* ---- Filling the queue ---- */

static bool keep_queue_short(struct translucent *translucent) {
    return translucent->queue.entries.count < MOST_FLAT_ENTRIES ||
           !translucent->router.painter->flat || translucent_flush(translucent);
}

/* A compound that has an opacity waits as one entry, which its first part makes. */
bool translucent_draw_leaf(struct translucent *translucent, const struct drawable *drawable,
                           struct style style) {
    struct router *router = &translucent->router;
    const struct walk_frame *leaf = walk_leaf(drawable->frame);
    bool is_whole =
        leaf != drawable->frame && leaf->node->count > 1 && alpha_of(leaf->opacity) != ALPHA_OPAQUE;
    if (style.alpha == 0 || (is_whole && drawable->repeat)) {
        return true;
    }
    return (is_whole ? router_take_compound(router, &translucent->queue, leaf, style)
                     : router_take(router, &translucent->queue, drawable, style)) &&
           keep_queue_short(translucent);
}

static double pixel_size_at(const struct translucent *translucent,
                            const struct drawable *drawable) {
    const struct walk_frame *frame = drawable->frame;
    const vec4 *rows = translucent->router.camera->clip.row;
    double w = vec4_at(rows[3], mat4_point(&frame->world, frame->state->hull.center));
    return 2 * w / (vec3_length(vec4_xyz(rows[0])) * translucent->router.painter->view->width);
}

bool translucent_add_dot(struct translucent *translucent, const struct drawable *drawable,
                         const struct footprint *footprint, vec3 color, struct style style) {
    struct painter *painter = translucent->router.painter;
    struct translucent_dot dot = {drawable, *footprint,
                                  router_distance(&translucent->router, drawable->frame),
                                  pixel_size_at(translucent, drawable)};
    const struct region picture = {0, 0, painter->view->width, painter->view->height};
    struct dot_pixels pixels = {style.alpha > 0, {drawable->dot}};
    bool has_memory = style.alpha == 0 || style.alpha == ALPHA_OPAQUE ||
                      dot_samples_cover(&translucent->samples, &picture, &dot, &pixels);
    struct brush brush = painter_brush(painter, drawable, color, style);
    for (const struct dot *at = pixels.items; has_memory && at < pixels.items + pixels.count;
         at++) {
        has_memory = queue_add_dot(&translucent->queue, dot.distance, at->x, at->y,
                                   paint_dot_vertex(&brush, at->x, at->y));
    }
    return has_memory && keep_queue_short(translucent);
}

/* ---- Drawing an entry ---- */

/* Paints it, or with a queue, leaves there what must be blended. False when memory runs out. */
static bool draw_drawable(struct router *router, struct queue *queue,
                          const struct walk_frame *frame, const struct queued_leaf *leaf) {
    struct drawable drawable = {.kind = leaf->kind,
                                .frame = frame,
                                .clip = frame_to_clip(frame, &router->camera->clip),
                                .color = color_clamp(frame->color)};
    if (queue != NULL) {
        return router_take(router, queue, &drawable,
                           (struct style){leaf->style.highlighted, .alpha = ALPHA_OPAQUE});
    }
    if (leaf->kind == DRAWABLE_BOX) {
        painter_draw_box(router->painter, &drawable, drawable.color, leaf->style);
    } else {
        struct draw_item item;
        painter_make_item(router->painter, &drawable, &item);
        painter_draw_item(router->painter, &item, leaf->style);
    }
    return true;
}

/* The same, for each part of a compound. */
static bool draw_leaf(struct router *router, struct queue *queue, const struct queued_leaf *leaf) {
    if (leaf->kind == DRAWABLE_BOX || !leaf->frame.state->traits.compound) {
        return draw_drawable(router, queue, &leaf->frame, leaf);
    }
    struct walk_frame frames[2] = {leaf->frame};
    struct walk walk = walk_start(&router->painter->view->pose, frames, WALK_GEOMETRY);
    frames[0].depth = 0;
    walk.at = frames;
    bool has_memory = true;
    for (walk_enter(&walk); has_memory && walk_next_child(&walk);) {
        has_memory =
            !mat4_is_finite(&walk.at->world) || draw_drawable(router, queue, walk.at, leaf);
    }
    return has_memory;
}

/* ---- Drawing the queue ---- */

/* Some of a queue's entries, from `first` up to `end`. */
struct span {
    const struct queue *queue;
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
    static const enum draw_mode modes[] = {[PASS_BLEND] = DRAW_BLENDED,
                                           [PASS_MASK] = DRAW_MASK,
                                           [PASS_DEPTH] = DRAW_MASKED,
                                           [PASS_COLOR] = DRAW_MASKED};
    struct painter *painter = translucent->router.painter;
    struct region bounds = bounds_of_span(span);
    passes_start(&translucent->passes, pass, &bounds);
    painter_set_mode(painter, modes[pass]);
    for (const struct queued *entry = span.first; entry < span.end; entry++) {
        if (entry->call == CALL_DOTS) {
            painter_draw_point(painter, span.queue->dots.items[entry->payload]);
        } else {
            draw_leaf(&translucent->router, NULL, &span.queue->leaves.items[entry->payload]);
        }
    }
    painter_flush(painter);
    painter->statistics.passes++;
}

/* Draws the leaves as at opacity 1. This and the rest are false when memory runs out. */
static bool draw_in_full(struct translucent *translucent, struct span span) {
    struct painter *painter = translucent->router.painter;
    struct queue *surfaces = &translucent->crossfaded;
    bool has_memory = true;
    queue_clear(surfaces);
    painter_set_mode(painter, DRAW_OPAQUE);
    for (const struct queued *entry = span.first; has_memory && entry < span.end; entry++) {
        has_memory =
            draw_leaf(&translucent->router, surfaces, &span.queue->leaves.items[entry->payload]);
    }
    painter_flush(painter);
    has_memory = has_memory && queue_arrange(surfaces, painter->view->width, painter->view->height);
    if (has_memory && surfaces->entries.count > 0) {
        const struct queued *entries = surfaces->entries.items;
        draw_pass(translucent, (struct span){surfaces, entries, entries + surfaces->entries.count},
                  PASS_BLEND);
    }
    return has_memory;
}

static bool crossfade_span(struct translucent *translucent, struct span span) {
    struct passes *passes = &translucent->passes;
    struct region bounds = bounds_of_span(span);
    if (!crossfade_save(&translucent->crossfade, passes, &bounds)) {
        translucent->failed = true;
        return true;
    }
    passes_start_opaque(passes, &bounds, !translucent->router.painter->flat);
    bool has_memory = draw_in_full(translucent, span);
    passes_end_opaque(passes);
    for (const struct queued *entry = span.first; entry < span.end; entry++) {
        float alpha = span.queue->leaves.items[entry->payload].style.alpha;
        crossfade_mix(&translucent->crossfade, passes, &entry->bounds, alpha / ALPHA_OPAQUE);
    }
    return has_memory;
}

/* Whether the next entry can go through the same passes as a span's first. */
static bool joins(const struct queued *first, const struct queued *next) {
    if (first->overlap == OVERLAP_NONE || next->overlap == OVERLAP_NONE) {
        return first->overlap == next->overlap;
    }
    return next->layer == first->layer &&
           (first->overlap == OVERLAP_SHOWS_THROUGH) == (next->overlap == OVERLAP_SHOWS_THROUGH);
}

static bool draw_span(struct translucent *translucent, struct span span) {
    struct gl_statistics *statistics = &translucent->router.painter->statistics;
    uint64_t count = (uint64_t)(span.end - span.first);
    if (span.first->overlap == OVERLAP_SHOWS_THROUGH) {
        statistics->crossfaded += count;
        return crossfade_span(translucent, span);
    }
    if (span.first->overlap == OVERLAP_NONE) {
        statistics->blended += count;
        draw_pass(translucent, span, PASS_BLEND);
        return true;
    }
    statistics->masked += count;
    draw_pass(translucent, span, PASS_MASK);
    if (span.end[-1].overlap == OVERLAP_NEAREST_WINS) {
        draw_pass(translucent, span, PASS_DEPTH);
    }
    draw_pass(translucent, span, PASS_COLOR);
    return true;
}

bool translucent_flush(struct translucent *translucent) {
    struct queue *queue = &translucent->queue;
    struct painter *painter = translucent->router.painter;
    const scene_view *view = painter->view;
    painter_flush(painter);
    if (queue->entries.count == 0) {
        return true;
    }
    if (!queue_arrange(queue, view->width, view->height)) {
        return false;
    }
    passes_begin(&translucent->passes, view->width, view->height);
    const struct queued *end = queue->entries.items + queue->entries.count;
    bool has_memory = true;
    for (struct span span = {queue, .first = queue->entries.items}; has_memory && span.first < end;
         span.first = span.end) {
        span.end = span.first + 1;
        while (span.end < end && joins(span.first, span.end)) {
            span.end++;
        }
        has_memory = draw_span(translucent, span);
    }
    passes_end(&translucent->passes);
    painter_set_mode(painter, DRAW_OPAQUE);
    queue_clear(queue);
    return has_memory;
}
