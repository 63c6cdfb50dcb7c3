/* Outlines that lie over the whole picture. One walk finds them, and each tile draws its own. */
#ifndef PLAYER_RENDER_RASTER_BOXES_H
#define PLAYER_RENDER_RASTER_BOXES_H

#include "player/render/raster/shapes.h"

struct placed_box {
    const struct box *box;
    mat4 clip;
    vec3 color;
};

/* Zeroed, it is empty. */
struct boxes {
    ARRAY(struct placed_box) list;
    ARRAY(struct point_bounds) reaches; /* of each, in pixels: all that most tiles read of it */
};

void boxes_clear(struct boxes *boxes);
void boxes_free(struct boxes *boxes);

/* False when memory runs out. */
bool boxes_add(struct boxes *boxes, const struct cull *cull, const struct placed_box *placed);

/* Whether level boxes are better found once. A tile that walks for its own must try every child of
 * each group that it meets, but needs no memory, and no thread waits for it. */
bool boxes_suit_levels(const struct fmt_tables *tables);

/* Takes the level boxes, into an empty list. False, and it stays empty, if they are too many. */
bool boxes_find_levels(struct boxes *boxes, const struct cull *cull);

void boxes_draw(const struct boxes *boxes, const struct brush *brush);

#endif
