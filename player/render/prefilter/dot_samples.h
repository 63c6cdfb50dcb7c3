/* Which pixels a translucent dot is blended in.
 *
 * A dot is smaller than a pixel, so several that lie side by side may fall in one. Blending them
 * all would make a sheet too dense. So the first dot in a pixel puts a sample point within itself,
 * and later ones are blended there only if they cover that point. A dot that is well in front of
 * the first starts afresh, since the first may be hidden. */
#ifndef PLAYER_RENDER_PREFILTER_DOT_SAMPLES_H
#define PLAYER_RENDER_PREFILTER_DOT_SAMPLES_H

#include "player/render/prefilter/dots.h"

enum {
    MOST_DOT_PIXELS = 4
};

struct dot_sample {
    bool is_set;
    float x, y;      /* from the pixel's top left */
    double distance; /* of the dot that set it, ahead of the eye */
};

/* Zeroed, it is empty. */
struct dot_samples {
    ARRAY(struct dot_sample) pixels; /* its count is 0 until a frame's first translucent dot */
};

struct translucent_dot {
    const struct drawable *drawable;
    struct footprint footprint;
    double distance;
    double pixel_size; /* in the world, at that distance */
};

struct dot_pixels {
    size_t count;
    struct dot items[MOST_DOT_PIXELS];
};

/* Gives only pixels of the region, which is the same throughout a frame. False when memory runs
 * out. */
bool dot_samples_cover(struct dot_samples *samples, const struct region *region,
                       const struct translucent_dot *dot, struct dot_pixels *pixels);

#endif
