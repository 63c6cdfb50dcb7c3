#include "player/render/prefilter/dot_samples.h"

#include <string.h>

/* In pixels: a dot that is this much nearer than another is no neighbour of it. */
static const double WELL_IN_FRONT = 8;

/* A sample's place in its hull: off the centre, where the edges of other dots often meet. */
static const vec3 SAMPLE_PLACE = {0.0731, 0.0419, 0.0263};

/* Half of each side of a hull's box, in the picture. */
struct outline {
    double x[3], y[3];
};

static struct outline outline_of(const struct translucent_dot *dot) {
    vec3 half = dot->drawable->frame->state->hull.half;
    vec3 across = dot->footprint.across;
    vec3 down = dot->footprint.down;
    return (struct outline){{across.x * half.x, across.y * half.y, across.z * half.z},
                            {down.x * half.x, down.y * half.y, down.z * half.z}};
}

/* How far the outline reaches from its centre, along (x, y). */
static double reach(const struct outline *outline, double x, double y) {
    double sum = 0;
    for (size_t i = 0; i < 3; i++) {
        sum += fabs(x * outline->x[i] + y * outline->y[i]);
    }
    return sum;
}

/* (x, y) is measured from its centre. */
static bool contains(const struct outline *outline, double x, double y) {
    bool inside = fabs(x) <= reach(outline, 1, 0) && fabs(y) <= reach(outline, 0, 1);
    for (size_t i = 0; inside && i < 3; i++) {
        inside = fabs(outline->x[i] * y - outline->y[i] * x) <=
                 reach(outline, -outline->y[i], outline->x[i]);
    }
    return inside;
}

static bool is_blended_in(struct dot_sample *sample, const struct translucent_dot *dot,
                          const struct outline *outline, struct dot pixel) {
    double x = dot->footprint.x - pixel.x;
    double y = dot->footprint.y - pixel.y;
    if (sample->is_set && dot->distance >= sample->distance - WELL_IN_FRONT * dot->pixel_size) {
        return contains(outline, sample->x - x, sample->y - y);
    }
    if (pixel.x != dot->drawable->dot.x || pixel.y != dot->drawable->dot.y) {
        return false;
    }
    *sample = (struct dot_sample){
        true, (float)(x + vec3_dot(vec3_from_doubles(outline->x), SAMPLE_PLACE)),
        (float)(y + vec3_dot(vec3_from_doubles(outline->y), SAMPLE_PLACE)), dot->distance};
    return true;
}

bool dot_samples_cover(struct dot_samples *samples, const struct region *region,
                       const struct translucent_dot *dot, struct dot_pixels *pixels) {
    size_t area = (size_t)region->width * (size_t)region->height;
    if (samples->pixels.count == 0) {
        if (!ARRAY_RESERVE(&samples->pixels, area)) {
            return false;
        }
        memset(samples->pixels.items, 0, area * sizeof *samples->pixels.items);
        samples->pixels.count = area;
    }
    struct outline outline = outline_of(dot);
    struct dot own = dot->drawable->dot;
    int left = own.x - (dot->footprint.x - own.x < 0.5);
    int top = own.y - (dot->footprint.y - own.y < 0.5);
    pixels->count = 0;
    for (int i = 0; i < MOST_DOT_PIXELS; i++) {
        struct dot pixel = {left + i % 2, top + i / 2, own.depth};
        int index = (pixel.y - region->y) * region->width + pixel.x - region->x;
        if (region_contains(region, pixel.x, pixel.y) &&
            is_blended_in(&samples->pixels.items[index], dot, &outline, pixel)) {
            pixels->items[pixels->count++] = pixel;
        }
    }
    return true;
}
