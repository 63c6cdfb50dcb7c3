/* Lines and points: outlines, boxes, and a mesh's own. Only the camera sees them, so they are not
 * traced but rasterised, a tile at a time, and then merged with what each sample's ray meets. */
#ifndef PLAYER_RENDER_TRACE_MARKS_H
#define PLAYER_RENDER_TRACE_MARKS_H

#include "player/render/renderer.h"
#include "player/render/surface.h"
#include "player/render/trace/tile.h"

/* What the marks of one leaf share. */
struct mark_leaf {
    double opacity;
    bool on_top; /* it shows through everything */
};

/* In pixels from the top left, with the device's z. A point has both its ends in one place. */
struct mark {
    float x[2], y[2];
    double z[2];
    uint32_t colors[2]; /* red is the lowest byte, and alpha the highest */
    uint32_t leaf;
};

struct mark_link {
    uint32_t mark, next;
};

/* Zeroed, it is empty. */
struct marks {
    ARRAY(struct mark) items; /* in the order in which they are painted */
    ARRAY(struct mark_leaf) leaves;
    ARRAY(struct mark_link) links;
    ARRAY(uint32_t)
    tiles; /* the link to each tile's last mark, or FMT_NONE; empty if none has any */
};

/* A mark, where it covers a sample. */
struct fragment {
    double t; /* as the camera's rays count */
    uint32_t color;
    float opacity;
    uint32_t mark, next;
};

/* Zeroed, it is empty. */
struct fragments {
    ARRAY(struct fragment) items;
    ARRAY(uint32_t) nearest; /* for each sample of each pixel of a tile; empty if none has any */
    uint64_t steps;          /* that it took to list them */
};

/* Gathers the marks of the view's frame. Past the view's max_nodes, or if it is cancelled,
 * SCENE_ERROR_NODES. */
scene_status marks_gather(struct marks *marks, scene_view *view, const struct camera *camera,
                          struct surfaces *surfaces, const struct render_options *options,
                          const atomic_bool *cancelled);

/* Lists each sample's fragments, from the nearest until the rest are hidden. Past max_steps, or if
 * it is cancelled, SCENE_ERROR_NODES. */
scene_status marks_rasterise(const struct marks *marks, const struct camera *camera,
                             const struct tile *tile, uint64_t max_steps,
                             const atomic_bool *cancelled, struct fragments *fragments);

void marks_free(struct marks *marks);
void fragments_free(struct fragments *fragments);

static inline const struct mark_leaf *leaf_of_mark(const struct marks *marks, uint32_t mark) {
    return &marks->leaves.items[marks->items.items[mark].leaf];
}

#endif
