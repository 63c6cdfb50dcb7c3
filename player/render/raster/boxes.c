#include "player/render/raster/boxes.h"

#include <stdlib.h>

enum {
    WIDE_GROUP = 1024,         /* children */
    MOST_LEVEL_BOXES = 1 << 18 /* which take 46 MB */
};

void boxes_clear(struct boxes *boxes) {
    boxes->list.count = boxes->reaches.count = 0;
}

void boxes_free(struct boxes *boxes) {
    free(boxes->list.items);
    free(boxes->reaches.items);
}

static struct point pixel_of(const struct cull *cull, vec3 image, double margin) {
    return (struct point){(float)((clamp_to(image.x, -1, 1) + 1) * cull->width / 2 + margin),
                          (float)((clamp_to(image.y, -1, 1) + 1) * cull->height / 2 + margin)};
}

static struct point_bounds reach_of(const struct cull *cull, const struct placed_box *placed) {
    struct box image;
    if (!box_transform(placed->box, &placed->clip, &image)) {
        image = (struct box){{-1, -1, 0}, {1, 1, 0}};
    }
    return (struct point_bounds){pixel_of(cull, image.min, -PICTURE_MARGIN),
                                 pixel_of(cull, image.max, PICTURE_MARGIN)};
}

bool boxes_add(struct boxes *boxes, const struct cull *cull, const struct placed_box *placed) {
    return ARRAY_PUSH(&boxes->list, *placed) && ARRAY_PUSH(&boxes->reaches, reach_of(cull, placed));
}

/* ---- Level boxes ---- */

bool boxes_suit_levels(const struct fmt_tables *tables) {
    bool is_wide = false;
    for (uint32_t i = 0; !is_wide && i < tables->nodes_count; i++) {
        is_wide = tables->nodes[i].kind == FMT_GROUP && tables->nodes[i].count >= WIDE_GROUP;
    }
    return is_wide;
}

struct level_search {
    struct boxes *boxes;
    const struct cull *cull;
};

static scene_status add_level_box(const struct drawable *drawable, void *context) {
    const struct level_search *search = context;
    const struct placed_box placed = {&drawable->frame->state->box, drawable->clip,
                                      drawable->color};
    return search->boxes->list.count < MOST_LEVEL_BOXES &&
                   boxes_add(search->boxes, search->cull, &placed)
               ? SCENE_OK
               : SCENE_ERROR_MEMORY;
}

bool boxes_find_levels(struct boxes *boxes, const struct cull *cull) {
    const struct region whole = {0, 0, cull->width, cull->height};
    struct level_search search = {boxes, cull};
    bool has_all = cull_visit_tile_boxes(cull, &whole, add_level_box, &search) == SCENE_OK;
    if (!has_all) {
        boxes_clear(boxes);
    }
    return has_all;
}

/* ---- Drawing ---- */

void boxes_draw(const struct boxes *boxes, const struct brush *brush) {
    const struct canvas *canvas = brush->viewport.canvas;
    const struct point low = {(float)canvas->left, (float)canvas->bottom};
    const struct point high = {low.x + (float)canvas->width, low.y + (float)canvas->height};
    for (size_t i = 0; i < boxes->reaches.count; i++) {
        const struct point_bounds *reach = &boxes->reaches.items[i];
        if ((reach->high.x > low.x) & (reach->low.x < high.x) & (reach->high.y > low.y) &
            (reach->low.y < high.y)) {
            const struct placed_box *placed = &boxes->list.items[i];
            brush_draw_box(brush, placed->box, &placed->clip, placed->color, 1);
        }
    }
}
