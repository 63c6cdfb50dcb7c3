#include "player/render/raster/canvas.h"

#include "player/render/raster/kernels.h"

#include <limits.h>
#include <stdlib.h>

enum {
    WORD_BITS = 64
};

static const struct row_span EMPTY_SPAN = {INT_MAX, 0};

/* Zaremba's variant of the Hammersley points: a scanline's number, with its bits reversed and every
 * other one flipped. Four samples lie as OpenGL's do. */
static float offset_of(unsigned scanline, int sample_bits) {
    unsigned column = 0;
    for (int bit = 0; bit < sample_bits; bit++) {
        column = column << 1 | ((scanline >> bit ^ (unsigned)bit) & 1);
    }
    return (float)((2 * column + 1) << (SUBPIXEL_BITS - 1 - sample_bits));
}

static bool spans_init(struct row_spans *spans, size_t count) {
    *spans = (struct row_spans){reallocarray(NULL, count, sizeof *spans->items), INT_MAX, 0};
    for (size_t i = 0; spans->items != NULL && i < count; i++) {
        spans->items[i] = EMPTY_SPAN;
    }
    return spans->items != NULL;
}

bool canvas_init(struct canvas *canvas, const struct kernels *kernels, int sample_bits, int width,
                 int height) {
    size_t scanlines = ((size_t)height << sample_bits) + MOST_LANES;
    size_t stride = (size_t)width / MOST_LANES * MOST_LANES + (size_t)2 * MOST_LANES;
    size_t words = (size_t)width / WORD_BITS + 1;
    *canvas = (struct canvas){.kernels = kernels,
                              .sample_bits = sample_bits,
                              .stride = stride,
                              .picture = calloc(scanlines * stride, sizeof *canvas->picture),
                              .layer = calloc(scanlines * stride, sizeof *canvas->layer),
                              .shades = calloc(stride, sizeof *canvas->shades),
                              .windings = calloc(scanlines * stride, sizeof *canvas->windings),
                              .crossed = calloc(scanlines * words, sizeof *canvas->crossed),
                              .words = words,
                              .first_crossed = INT_MAX};
    for (unsigned i = 0; i < COUNT_OF(canvas->offsets); i++) {
        canvas->offsets[i] = offset_of(i, sample_bits);
    }
    return spans_init(&canvas->painted, scanlines) && spans_init(&canvas->convex, scanlines) &&
           canvas->picture != NULL && canvas->layer != NULL && canvas->shades != NULL &&
           canvas->windings != NULL && canvas->crossed != NULL;
}

void canvas_free(struct canvas *canvas) {
    free(canvas->picture);
    free(canvas->layer);
    free(canvas->painted.items);
    free(canvas->convex.items);
    free(canvas->shades);
    free(canvas->windings);
    free(canvas->crossed);
}

static size_t index_of(const struct canvas *canvas, int scanline, int sample) {
    return (size_t)scanline * canvas->stride + (size_t)sample;
}

void canvas_clear(struct canvas *canvas, struct region tile, uint32_t background) {
    canvas->left = tile.x;
    canvas->bottom = tile.y;
    canvas->width = tile.width;
    canvas->height = tile.height;
    canvas->scanlines = tile.height << canvas->sample_bits;
    canvas->samples = canvas->picture;
    canvas->work = 0;
    canvas->kernels->fill(canvas->picture, (int)index_of(canvas, canvas->scanlines - 1, tile.width),
                          background);
}

void canvas_resolve(const struct canvas *canvas, uint32_t *pixels, int width) {
    for (int y = 0; y < canvas->height; y++) {
        uint32_t *first = canvas->picture + index_of(canvas, y << canvas->sample_bits, 0);
        if (canvas->sample_bits > 0) {
            canvas->kernels->average(first, canvas->width, canvas->stride, canvas->sample_bits);
        }
        memcpy(pixels + (size_t)(canvas->bottom + y) * (size_t)width + canvas->left, first,
               (size_t)canvas->width * sizeof *pixels);
    }
}

/* ---- Spans ---- */

static struct row_span span_join(struct row_span a, struct row_span b) {
    return (struct row_span){a.left < b.left ? a.left : b.left,
                             a.right > b.right ? a.right : b.right};
}

static void widen_range(int *first, int *end, int own_first, int own_end) {
    *first = own_first < *first ? own_first : *first;
    *end = own_end > *end ? own_end : *end;
}

static void spans_add(struct row_spans *spans, int scanline, struct row_span span) {
    spans->items[scanline] = span_join(spans->items[scanline], span);
    widen_range(&spans->first, &spans->end, scanline, scanline + 1);
}

static void spans_clear(struct row_spans *spans) {
    for (int i = spans->first; i < spans->end; i++) {
        spans->items[i] = EMPTY_SPAN;
    }
    spans->first = INT_MAX;
    spans->end = 0;
}

/* The samples of a span that is about to be painted. */
static uint32_t *claim(struct canvas *canvas, int scanline, struct row_span span) {
    if (canvas_has_layer(canvas)) {
        spans_add(&canvas->painted, scanline, span);
    }
    canvas->work += (uint64_t)(span.right - span.left);
    return canvas->samples + index_of(canvas, scanline, span.left);
}

static void fill_span(struct canvas *canvas, int scanline, struct row_span span, uint32_t color) {
    if (span.left < span.right) {
        canvas->kernels->fill(claim(canvas, scanline, span), span.right - span.left, color);
    }
}

void canvas_fill_pixel(struct canvas *canvas, int x, int y, uint32_t color) {
    int first = (y - canvas->bottom) << canvas->sample_bits;
    x -= canvas->left;
    for (int scanline = first; scanline < first + (1 << canvas->sample_bits); scanline++) {
        fill_span(canvas, scanline, (struct row_span){x, x + 1}, color);
    }
}

/* Paints `count` scanlines with the shades of one: those at `x` within each pixel, and at `y`. */
static void shade_spans(struct canvas *canvas, int first, int count, const struct paint *paint,
                        double x, double y) {
    const struct row_span *spans = canvas->convex.items;
    struct row_span all = EMPTY_SPAN;
    for (int i = first; i < first + count; i++) {
        all = spans[i].left < spans[i].right ? span_join(all, spans[i]) : all;
    }
    if (all.left >= all.right) {
        return;
    }
    paint->shade(paint, canvas->left + all.left + x, y, all.right - all.left,
                 canvas->shades + all.left);
    for (int i = first; i < first + count; i++) {
        if (spans[i].left < spans[i].right) {
            canvas->kernels->blend(claim(canvas, i, spans[i]), spans[i].right - spans[i].left,
                                   canvas->shades + spans[i].left);
        }
    }
}

void canvas_set_span(struct canvas *canvas, int scanline, struct row_span span) {
    spans_add(&canvas->convex, scanline, span);
}

void canvas_paint_spans(struct canvas *canvas, const struct paint *paint) {
    struct row_spans *spans = &canvas->convex;
    int bits = canvas->sample_bits;
    for (int i = spans->first; i < spans->end; i++) {
        if (paint->shade == NULL) {
            fill_span(canvas, i, spans->items[i], paint->color);
        } else if (paint->per_sample) {
            shade_spans(canvas, i, 1, paint, canvas_offset_of(canvas, i) / PIXEL,
                        (double)canvas_height_of(canvas, i) / PIXEL);
        } else {
            int row = i >> bits;
            shade_spans(canvas, row << bits, 1 << bits, paint, 0.5, canvas->bottom + row + 0.5);
            i |= (1 << bits) - 1;
        }
    }
    spans_clear(spans);
}

/* ---- Edges ---- */

/* An edge crosses each scanline from `first` up to `end` at an x of `times_rise` / `rise`. Those
 * are whole and below 2^53, so no rounding moves the quotient onto or past a sample. */
struct edge {
    int first, end;
    double times_rise, step, rise;
};

static struct edge edge_between(const struct canvas *canvas, struct point a, struct point b) {
    struct point low = a.y < b.y ? a : b;
    struct point high = a.y < b.y ? b : a;
    double run = (double)high.x - low.x;
    double rise = (double)high.y - low.y;
    int first = canvas_scanline_from(canvas, low.y);
    return (struct edge){first, canvas_scanline_from(canvas, high.y),
                         low.x * rise + run * ((double)canvas_height_of(canvas, first) - low.y),
                         run * canvas_pitch(canvas), rise};
}

/* The first sample past the edge, on each of its scanlines in turn. */
static inline int edge_next(struct edge *edge, const struct canvas *canvas, int scanline) {
    int sample = canvas_sample_from(canvas, scanline, edge->times_rise / edge->rise);
    edge->times_rise += edge->step;
    return sample;
}

void canvas_fill_convex(struct canvas *canvas, const struct point *corners, size_t count,
                        const struct paint *paint) {
    struct point_bounds bounds = bounds_of_points(corners, count);
    if (!canvas_meets(canvas, &bounds) ||
        (paint->shade == NULL &&
         canvas->kernels->fill_small(canvas, corners, count, &bounds, paint->color))) {
        return;
    }
    struct row_spans *spans = &canvas->convex;
    for (size_t i = 0, last = count - 1; i < count; last = i++) {
        struct edge edge = edge_between(canvas, corners[last], corners[i]);
        for (int scanline = edge.first; scanline < edge.end; scanline++) {
            int sample = edge_next(&edge, canvas, scanline);
            spans->items[scanline] =
                span_join(spans->items[scanline], (struct row_span){sample, sample});
        }
    }
    spans->first = canvas_scanline_from(canvas, bounds.low.y);
    spans->end = canvas_scanline_from(canvas, bounds.high.y);
    canvas_paint_spans(canvas, paint);
}

/* ---- Paths ---- */

void canvas_add_edge(struct canvas *canvas, struct point from, struct point to) {
    struct edge edge = edge_between(canvas, from, to);
    if (edge.first == edge.end) {
        return;
    }
    int32_t change = from.y < to.y ? 1 : -1;
    widen_range(&canvas->first_crossed, &canvas->end_crossed, edge.first, edge.end);
    for (int scanline = edge.first; scanline < edge.end; scanline++) {
        size_t sample = (size_t)edge_next(&edge, canvas, scanline);
        canvas->windings[index_of(canvas, scanline, 0) + sample] += change;
        canvas->crossed[(size_t)scanline * canvas->words + sample / WORD_BITS] |=
            UINT64_C(1) << sample % WORD_BITS;
    }
}

void canvas_add_convex(struct canvas *canvas, const struct point *corners, size_t count) {
    double area = 0;
    for (size_t i = 0, last = count - 1; i < count; last = i++) {
        area += (double)corners[last].x * corners[i].y - (double)corners[i].x * corners[last].y;
    }
    for (size_t i = 0, last = count - 1; i < count; last = i++) {
        canvas_add_edge(canvas, corners[area < 0 ? i : last], corners[area < 0 ? last : i]);
    }
}

static void sweep_scanline(struct canvas *canvas, int scanline, uint32_t color) {
    uint64_t *crossed = canvas->crossed + (size_t)scanline * canvas->words;
    int32_t *changes = canvas->windings + index_of(canvas, scanline, 0);
    int32_t winding = 0;
    int left = 0;
    for (size_t word = 0; word < canvas->words; word++) {
        for (; crossed[word] != 0; crossed[word] &= crossed[word] - 1) {
            int sample = (int)(word * WORD_BITS) + __builtin_ctzll(crossed[word]);
            left = winding == 0 ? sample : left;
            winding += changes[sample];
            changes[sample] = 0;
            if (winding == 0) {
                fill_span(canvas, scanline, (struct row_span){left, sample}, color);
            }
        }
    }
}

void canvas_fill_path(struct canvas *canvas, uint32_t color) {
    for (int scanline = canvas->first_crossed; scanline < canvas->end_crossed; scanline++) {
        sweep_scanline(canvas, scanline, color);
    }
    canvas->first_crossed = INT_MAX;
    canvas->end_crossed = 0;
}

/* ---- The layer ---- */

void canvas_open_layer(struct canvas *canvas) {
    canvas->samples = canvas->layer;
}

void canvas_close_layer(struct canvas *canvas, double opacity) {
    struct row_spans *painted = &canvas->painted;
    for (int scanline = painted->first; scanline < painted->end; scanline++) {
        struct row_span span = painted->items[scanline];
        if (span.left < span.right) {
            size_t first = index_of(canvas, scanline, span.left);
            canvas->kernels->composite(canvas->picture + first, span.right - span.left,
                                       canvas->layer + first, (unsigned)(0.5 + OPAQUE * opacity));
        }
    }
    spans_clear(painted);
    canvas->samples = canvas->picture;
}
