#include "player/render/raster/kernels.h"

#include "runtime/math/lanes.h"

typedef uint32_t colors __attribute__((vector_size(sizeof(floats)), aligned(4)));
typedef uint16_t channels __attribute__((vector_size(sizeof(floats))));

enum {
    LANES = FLOAT_LANES,
    /* In subpixels. The product of two such lengths is exact in a float. */
    SMALL_SIDE = 14 * PIXEL
};

static const uint32_t ALPHA_BYTE = (uint32_t)OPAQUE << 24;
static const float COUNTING[MOST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};

/* ---- Blending ---- */

ALWAYS_INLINE colors colors_all(uint32_t color) {
    return color + (colors){0};
}

ALWAYS_INLINE colors choose(colors mask, colors chosen, colors otherwise) {
    return (chosen & mask) | (otherwise & ~mask);
}

/* A mask of the lanes before `count`, which is positive. */
ALWAYS_INLINE colors first_lanes(int count) {
    return (colors)(floats_load(COUNTING) < (float)count);
}

/* A colour's bytes are worked on in two halves, each widened to sixteen bits. */
ALWAYS_INLINE channels even_bytes(colors color) {
    return (channels)color & UINT8_MAX;
}

ALWAYS_INLINE channels odd_bytes(colors color) {
    return (channels)color >> 8;
}

ALWAYS_INLINE channels alphas_of(colors color) {
    return (channels)(color >> 24 | (color >> 24) << 16);
}

/* Divides by 255, to the nearest. */
ALWAYS_INLINE channels normalize(channels product) {
    product += 128;
    return (product + (product >> 8)) >> 8;
}

/* top·weight + below·(1 − coverage) */
ALWAYS_INLINE colors mix(colors top, channels weight, colors below, channels coverage) {
    channels rest = UINT8_MAX - coverage;
    return (colors)(normalize(even_bytes(top) * weight + even_bytes(below) * rest) |
                    normalize(odd_bytes(top) * weight + odd_bytes(below) * rest) << 8);
}

ALWAYS_INLINE colors over(colors top, colors below) {
    return mix(top | ALPHA_BYTE, alphas_of(top), below, alphas_of(top));
}

ALWAYS_INLINE void put(uint32_t *samples, colors mask, colors color, bool is_opaque) {
    colors *to = (colors *)samples;
    *to = is_opaque ? choose(mask, color, *to) : over(color & mask, *to);
}

static void fill(uint32_t *samples, int count, uint32_t color) {
    bool is_opaque = color >= ALPHA_BYTE;
    for (; is_opaque && count > LANES; count -= LANES, samples += LANES) {
        *(colors *)samples = colors_all(color);
    }
    for (; count > 0; count -= LANES, samples += LANES) {
        put(samples, first_lanes(count), colors_all(color), is_opaque);
    }
}

static void blend(uint32_t *samples, int count, const uint32_t *shades) {
    for (int i = 0; i < count; i += LANES) {
        put(samples + i, first_lanes(count - i), *(const colors *)(shades + i), false);
    }
}

static void composite(uint32_t *samples, int count, uint32_t *layer, unsigned alpha) {
    channels weight = (uint16_t)alpha + (channels){0};
    for (int i = 0; i < count; i += LANES) {
        colors top = *(colors *)(layer + i);
        colors *below = (colors *)(samples + i);
        *below = mix(top, weight, *below, normalize(alphas_of(top) * weight));
        *(colors *)(layer + i) = colors_all(0);
    }
}

static void average(uint32_t *samples, int count, size_t stride, int bits) {
    for (int i = 0; i < count; i += LANES) {
        channels even = (uint16_t)(1 << bits >> 1) + (channels){0};
        channels odd = even;
        for (size_t scanline = 0; scanline < (size_t)1 << bits; scanline++) {
            colors color = *(colors *)(samples + scanline * stride + i);
            even += even_bytes(color);
            odd += odd_bytes(color);
        }
        *(colors *)(samples + i) = (colors)(even >> bits | odd >> bits << 8);
    }
}

/* ---- Small polygons: a scanline to a lane ---- */

/* Where scanlines at these heights enter and leave a polygon. All is measured from `origin`. */
ALWAYS_INLINE void cross_polygon(const struct point *corners, size_t count, struct point origin,
                                 floats heights, floats *enter, floats *leave) {
    heights += origin.y;
    *enter = floats_all(INFINITY);
    *leave = floats_all(-INFINITY);
    floats last_x = floats_all(corners[count - 1].x) - origin.x;
    floats last_above = heights - corners[count - 1].y;
    for (size_t i = 0; i < count; i++) {
        floats x = floats_all(corners[i].x) - origin.x;
        floats above = heights - corners[i].y;
        floats crossing = (last_x * above - x * last_above) / (above - last_above);
        colors misses = ~(colors)((above < 0) ^ (last_above < 0));
        crossing = (floats)((colors)crossing | misses); /* a NaN, which the next two ignore */
        *enter = floats_min(crossing, *enter);
        *leave = floats_max(crossing, *leave);
        last_x = x;
        last_above = above;
    }
}

ALWAYS_INLINE bool fill_small_inline(struct canvas *canvas, const struct point *corners,
                                     size_t count, const struct point_bounds *bounds,
                                     uint32_t color) {
    if (bounds->high.x - bounds->low.x > SMALL_SIDE ||
        bounds->high.y - bounds->low.y > SMALL_SIDE || canvas_has_layer(canvas)) {
        return false;
    }
    int first = canvas_scanline_from(canvas, bounds->low.y);
    int end = canvas_scanline_from(canvas, bounds->high.y);
    int left = clamp_int(((int)bounds->low.x >> SUBPIXEL_BITS) - canvas->left, 0, canvas->width);
    int right =
        clamp_int(((int)bounds->high.x >> SUBPIXEL_BITS) + 1 - canvas->left, 0, canvas->width);
    size_t stride = canvas->stride;
    floats heights = floats_load(COUNTING) * (float)canvas_pitch(canvas);
    floats across = floats_load(COUNTING) * PIXEL;
    across += (float)((canvas->left + left) * PIXEL) - bounds->low.x;
    for (; first < end; first += LANES) {
        struct point origin = {bounds->low.x, (float)canvas_height_of(canvas, first)};
        floats enter;
        floats leave;
        cross_polygon(corners, count, origin, heights, &enter, &leave);
        const float *offsets = canvas->offsets + (unsigned)first % FMT_MAX_SAMPLES;
        /* A count that seldom varies is quicker, though some scanlines then get nothing. */
        int scanlines = end - first <= 4 ? 4 : LANES;
        for (int x = left; x < right; x += LANES) {
            uint32_t *samples = canvas->samples + (size_t)first * stride + x;
            floats columns = across + (float)((x - left) * PIXEL);
            for (int i = 0; i < scanlines; i++, samples += stride) {
                floats places = columns + offsets[i];
                colors mask = (colors)((places >= enter[i]) & (places < leave[i]));
                put(samples, mask, colors_all(color), color >= ALPHA_BYTE);
            }
        }
    }
    return true;
}

static bool fill_small(struct canvas *canvas, const struct point *corners, size_t count,
                       const struct point_bounds *bounds, uint32_t color) {
    return fill_small_inline(canvas, corners, count, bounds, color);
}

/* ---- Boundaries: two points to a vector ---- */

ALWAYS_INLINE double_quad twice(double a, double b) {
    return (double_quad){a, b, a, b};
}

/* False if any point is outside the guard band. */
ALWAYS_INLINE bool place(const struct viewport *viewport, const struct boundary *boundary,
                         const struct placement *clip, struct point *points,
                         struct point_bounds *bounds) {
    const double(*columns)[2] = clip->columns;
    const struct point_bounds *guard = &viewport->guard;
    double_quad half = twice(viewport->half_width, viewport->half_height);
    double_quad along_x = twice(columns[0][0], columns[0][1]) * half;
    double_quad along_y = twice(columns[1][0], columns[1][1]) * half;
    double_quad origin = twice(columns[2][0], columns[2][1]) * boundary->z;
    origin = (origin + twice(columns[3][0], columns[3][1]) + 1) * half;
    float_quad low = INFINITY - (float_quad){0};
    float_quad high = -low;
    float_quad zeros = {0}; /* or NaNs, if a point is not finite */
    for (size_t i = 0; i < boundary->count; i += 2) {
        double_quad own = *(const double_quad *)boundary->points[i];
        double_quad image = along_x * __builtin_shufflevector(own, own, 0, 0, 2, 2) +
                            along_y * __builtin_shufflevector(own, own, 1, 1, 3, 3);
        float_quad snapped =
            __builtin_convertvector(image + origin + ROUNDER - ROUNDER, float_quad);
        memcpy(points + i, &snapped, sizeof snapped);
        low = float_quad_min(snapped, low);
        high = float_quad_max(snapped, high);
        zeros += snapped * 0;
    }
    low = float_quad_min(low, __builtin_shufflevector(low, low, 2, 3, 0, 1));
    high = float_quad_max(high, __builtin_shufflevector(high, high, 2, 3, 0, 1));
    zeros += __builtin_shufflevector(zeros, zeros, 2, 3, 0, 1);
    low += zeros;
    *bounds = (struct point_bounds){{low[0], low[1]}, {high[0], high[1]}};
    return low[0] >= guard->low.x && low[1] >= guard->low.y && high[0] <= guard->high.x &&
           high[1] <= guard->high.y;
}

static bool fill_boundary(const struct viewport *viewport, const struct boundary *boundary,
                          const struct placement *clip, struct point *points, uint32_t color) {
    struct canvas *canvas = viewport->canvas;
    struct point_bounds bounds;
    if (!place(viewport, boundary, clip, points, &bounds)) {
        return false;
    }
    if (!canvas_meets(canvas, &bounds)) {
        return true;
    }
    if (!boundary->is_convex) {
        for (size_t i = 0; i < boundary->count; i += 2) {
            canvas_add_edge(canvas, points[i], points[i + 1]);
        }
        canvas_fill_path(canvas, color);
    } else if (!fill_small_inline(canvas, points, boundary->count, &bounds, color)) {
        canvas_fill_convex(canvas, points, boundary->count, &(struct paint){.color = color});
    }
    return true;
}

const struct kernels kernels_plain = {fill, blend, composite, average, fill_small, fill_boundary};
