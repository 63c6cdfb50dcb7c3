/* One tile of a picture, as samples, and the scan conversion of polygons into them.
 *
 * Every sample of a pixel lies at a height of its own. So with N samples a tile is simply an image
 * with N scanlines to each row of pixels, each shifted sideways by its sample's offset.
 *
 * Corners are snapped to subpixels, and which samples a polygon covers is then worked out exactly:
 * those on or right of a left edge, and on or above a bottom one. So polygons that share an edge
 * leave no sample between them and cover none twice, whichever function fills each. */
#ifndef PLAYER_RENDER_RASTER_CANVAS_H
#define PLAYER_RENDER_RASTER_CANVAS_H

#include "format/records.h"
#include "runtime/walk/frustum.h"

#include <stdbool.h>

enum {
    SUBPIXEL_BITS = 8,
    PIXEL = 1 << SUBPIXEL_BITS,
    MOST_LANES = 8, /* what a vector may touch past the last sample, or scanline */
    OPAQUE = UINT8_MAX
};

/* In whole subpixels from the picture's bottom left. Within the guard band a float holds them. */
struct point {
    float x, y;
};

struct point_bounds {
    struct point low, high;
};

static inline struct point_bounds bounds_of_points(const struct point *points, size_t count) {
    struct point_bounds bounds = {points[0], points[0]};
    for (const struct point *p = points + 1; p < points + count; p++) {
        bounds.low.x = p->x < bounds.low.x ? p->x : bounds.low.x;
        bounds.low.y = p->y < bounds.low.y ? p->y : bounds.low.y;
        bounds.high.x = p->x > bounds.high.x ? p->x : bounds.high.x;
        bounds.high.y = p->y > bounds.high.y ? p->y : bounds.high.y;
    }
    return bounds;
}

/* The samples of a scanline from `left` up to `right`, counted in the tile. */
struct row_span {
    int left, right;
};

/* Colours have red as the lowest byte and alpha as the highest, and are not premultiplied. */
struct paint {
    uint32_t color;
    /* Unless it is NULL, this gives the colours of `count` places a pixel apart, from (x, y) to the
     * right. Those are in pixels from the picture's bottom left. */
    void (*shade)(const struct paint *paint, double x, double y, int count, uint32_t *colors);
    bool per_sample; /* it shades each sample, and not just each pixel's centre */
};

/* Spans of scanlines from `first` up to `end`. Outside those, all are empty. */
struct row_spans {
    struct row_span *items;
    int first, end;
};

struct canvas {
    const struct kernels *kernels;
    int sample_bits;                             /* the log2 of the samples in a pixel */
    float offsets[FMT_MAX_SAMPLES + MOST_LANES]; /* each scanline's, in subpixels, repeating */

    int left, bottom, width, height; /* the tile, in pixels from the picture's bottom left */
    int scanlines;
    size_t stride;
    uint32_t *samples; /* where paint goes: the picture, or the layer */
    uint64_t work;     /* the samples that large polygons have covered */

    uint32_t *picture;
    uint32_t *layer; /* premultiplied, and clear but for `painted` */
    struct row_spans painted;
    struct row_spans convex; /* of the polygon at hand */
    uint32_t *shades;        /* one scanline's */

    /* The edges of the path at hand. Each changes the winding number at the first sample past it.
     */
    int32_t *windings;
    uint64_t *crossed; /* a bit for each of those that may not be 0 */
    size_t words;      /* of bits, in a scanline */
    int first_crossed, end_crossed;
};

/* For tiles up to that size. False when memory runs out; canvas_free is safe either way. */
bool canvas_init(struct canvas *canvas, const struct kernels *kernels, int sample_bits, int width,
                 int height);
void canvas_free(struct canvas *canvas);

/* Starts a tile. Its y counts from the bottom. */
void canvas_clear(struct canvas *canvas, struct region tile, uint32_t background);

/* Writes the mean of each pixel's samples to its place in a picture of that width. */
void canvas_resolve(const struct canvas *canvas, uint32_t *pixels, int width);

/* Colours all of a pixel's samples. It is counted in the picture, and lies in the tile. */
void canvas_fill_pixel(struct canvas *canvas, int x, int y, uint32_t color);

void canvas_fill_convex(struct canvas *canvas, const struct point *corners, size_t count,
                        const struct paint *paint);

/* For any other convex shape: give it a span on some scanlines, and then paint those. */
void canvas_set_span(struct canvas *canvas, int scanline, struct row_span span);
void canvas_paint_spans(struct canvas *canvas, const struct paint *paint);

/* A path is any number of closed loops, whose edges may come in any order. Filling it colours,
 * once, each sample round which it winds, and starts the next. */
void canvas_add_edge(struct canvas *canvas, struct point from, struct point to);
void canvas_fill_path(struct canvas *canvas, uint32_t color);

/* Adds a loop anticlockwise, so that a path of such loops is their union. */
void canvas_add_convex(struct canvas *canvas, const struct point *corners, size_t count);

/* What is painted between these is blended as a whole, with that opacity. */
void canvas_open_layer(struct canvas *canvas);
void canvas_close_layer(struct canvas *canvas, double opacity);

/* canvas_fill_pixel, for an opaque colour and no layer. */
static inline void canvas_set_pixel(struct canvas *canvas, int x, int y, uint32_t color) {
    size_t first = (size_t)(y - canvas->bottom) << canvas->sample_bits;
    uint32_t *sample = canvas->picture + first * canvas->stride + (x - canvas->left);
    for (int count = 1 << canvas->sample_bits; count > 0; count--, sample += canvas->stride) {
        *sample = color;
    }
}

static inline bool canvas_has_layer(const struct canvas *canvas) {
    return canvas->samples == canvas->layer;
}

/* The subpixels between scanlines. */
static inline int canvas_pitch(const struct canvas *canvas) {
    return PIXEL >> canvas->sample_bits;
}

/* A scanline's height in the picture, and its samples' offset in their pixels. */
static inline int canvas_height_of(const struct canvas *canvas, int scanline) {
    return canvas->bottom * PIXEL + scanline * canvas_pitch(canvas) + canvas_pitch(canvas) / 2;
}

static inline float canvas_offset_of(const struct canvas *canvas, int scanline) {
    return canvas->offsets[scanline % FMT_MAX_SAMPLES];
}

static inline int clamp_int(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

/* The tile's first scanline that is not below `y`. */
static inline int canvas_scanline_from(const struct canvas *canvas, float y) {
    int above = (int)y - canvas->bottom * PIXEL + canvas_pitch(canvas) / 2 - 1;
    return clamp_int(above >> (SUBPIXEL_BITS - canvas->sample_bits), 0, canvas->scanlines);
}

/* A scanline's first sample that is not left of `x`, which is within the guard band. */
static inline int canvas_sample_from(const struct canvas *canvas, int scanline, double x) {
    int whole = (int)x;
    whole += x > whole;
    int past = whole - (int)canvas_offset_of(canvas, scanline) + PIXEL - 1;
    return clamp_int((past >> SUBPIXEL_BITS) - canvas->left, 0, canvas->width);
}

static inline bool canvas_meets(const struct canvas *canvas, const struct point_bounds *bounds) {
    return (int)bounds->high.x > canvas->left * PIXEL &&
           (int)bounds->low.x < (canvas->left + canvas->width) * PIXEL &&
           (int)bounds->high.y > canvas->bottom * PIXEL &&
           (int)bounds->low.y < (canvas->bottom + canvas->height) * PIXEL;
}

#endif
