/* Finds the samples of a tile that each mark covers, by OpenGL's rules. */
#include "player/render/trace/marks.h"

#include "runtime/pose/sah.h"

#include <stdlib.h>
#include <string.h>

enum {
    STEPS_TO_KEEP = 8 /* a fragment, so that the limit on steps bounds their memory too */
};

/* A fragment of which a smaller share would show is left out. */
static const float LEAST_SHOWN = 1e-4F;

struct raster {
    const struct marks *marks;
    const struct camera *camera;
    const struct tile *tile;
    struct fragments *fragments;
};

/* On top, only the order of painting counts. False if it is not in view. */
static bool find_t(const struct raster *raster, uint32_t mark, double z, double *t) {
    vec4 row = raster->camera->projection.row[2];
    enum projection projection = raster->camera->lens.projection;
    *t = leaf_of_mark(raster->marks, mark)->on_top ? -INFINITY
         : projection == PROJECT_PERSPECTIVE       ? row.w / (z + row.z)
                                                   : (row.w - z) / row.z;
    return fabs(z) <= 1;
}

/* `share` is of the way from the mark's start to its end. */
static struct fragment fragment_of(const struct marks *marks, uint32_t index, double share) {
    const struct mark *mark = &marks->items.items[index];
    vec3 color = vec3_add_scaled(vec3_scale(unpack_color(mark->colors[0]), 1 - share), share,
                                 unpack_color(mark->colors[1]));
    double alpha = (1 - share) * (mark->colors[0] >> 24) + share * (mark->colors[1] >> 24);
    return (struct fragment){.color = pack_color(color),
                             .opacity =
                                 (float)(alpha / UINT8_MAX * leaf_of_mark(marks, index)->opacity),
                             .mark = index};
}

/* Marks come from the last to the first, so one goes behind those that are as near. A leaf covers a
 * sample once. The fragments have room for one more. */
static void add_fragment(const struct raster *raster, size_t sample, uint32_t mark, double share) {
    const struct mark *marks = raster->marks->items.items;
    struct fragment *fragments = raster->fragments->items.items;
    struct fragment fragment = fragment_of(raster->marks, mark, share);
    uint32_t *link = &raster->fragments->nearest.items[sample];
    const double *z = marks[mark].z;
    if (!find_t(raster, mark, z[0] + share * (z[1] - z[0]), &fragment.t)) {
        return;
    }
    float shown = 1;
    for (; *link != FMT_NONE && fragments[*link].t <= fragment.t; link = &fragments[*link].next) {
        shown *= 1 - fragments[*link].opacity;
        if (marks[fragments[*link].mark].leaf == marks[mark].leaf || shown < LEAST_SHOWN) {
            return;
        }
        raster->fragments->steps++;
    }
    raster->fragments->steps += STEPS_TO_KEEP;
    fragment.next = fragment.opacity == 1 ? FMT_NONE : *link;
    if (fragment.next != FMT_NONE &&
        marks[fragments[fragment.next].mark].leaf == marks[mark].leaf) {
        fragment.next = fragments[fragment.next].next;
    }
    *link = (uint32_t)raster->fragments->items.count++;
    fragments[*link] = fragment;
}

/* A mark along its major axis: x if it is wider than tall. A point is a line one pixel long. */
struct stroke {
    bool steep;
    double start, end;    /* along that axis */
    double offset, slope; /* the other coordinate at the start, and how it changes */
    double half_width, lean;
};

static struct stroke stroke_of(const struct mark *mark, bool antialiased) {
    bool steep = fabsf(mark->y[1] - mark->y[0]) > fabsf(mark->x[1] - mark->x[0]);
    const float *major = steep ? mark->y : mark->x;
    const float *minor = steep ? mark->x : mark->y;
    if (major[0] == major[1]) {
        return (struct stroke){false, major[0] - 0.5, major[0] + 0.5, minor[0], 0, 0.5, 0};
    }
    double slope = ((double)minor[1] - minor[0]) / ((double)major[1] - major[0]);
    if (antialiased) { /* a rectangle, whose ends lean */
        double secant = sqrt(1 + slope * slope);
        return (struct stroke){
            steep, major[0], major[1], minor[0], slope, 0.5 * secant, slope / (secant * secant)};
    }
    /* The diamond-exit rule: an end that lies within a pixel's diamond has not yet left it. */
    double ends[2];
    for (size_t i = 0; i < 2; i++) {
        double center = floor((double)major[i]) + 0.5;
        bool within =
            fabs(major[i] - center) + fabs(minor[i] - floor((double)minor[i]) - 0.5) < 0.5;
        ends[i] = within ? center - copysign(0.25, major[1] - major[0]) : major[i];
    }
    return (struct stroke){steep, ends[0], ends[1], minor[0] + slope * (ends[0] - major[0]),
                           slope, 0.5,     0};
}

static void cover_pixel(const struct raster *raster, uint32_t index, const struct stroke *stroke,
                        int x, int y) {
    const struct tile *tile = raster->tile;
    for (int i = 0; i < tile->samples; i++) {
        double major = stroke->steep ? y + tile->places[i].y : x + tile->places[i].x;
        double minor = stroke->steep ? x + tile->places[i].x : y + tile->places[i].y;
        double away = minor - stroke->offset - stroke->slope * (major - stroke->start);
        double share =
            (major + away * stroke->lean - stroke->start) / (stroke->end - stroke->start);
        if (fabs(away) <= stroke->half_width && share >= 0 && share < 1) {
            add_fragment(raster, tile_sample(tile, x, y, i), index, share);
        }
    }
}

static void rasterise(const struct raster *raster, uint32_t index) {
    const struct region *region = &raster->tile->region;
    struct stroke stroke = stroke_of(&raster->marks->items.items[index], raster->tile->samples > 1);
    int first = stroke.steep ? region->y : region->x;
    int last = first + (stroke.steep ? region->height : region->width) - 1;
    int low = stroke.steep ? region->x : region->y;
    int high = low + (stroke.steep ? region->width : region->height) - 1;
    int end = (int)clamp_to(max_of(stroke.start, stroke.end) + 0.5, first, last);
    for (int i = (int)clamp_to(min_of(stroke.start, stroke.end) - 0.5, first, last); i <= end;
         i++) {
        double middle = stroke.offset + stroke.slope * (i + 0.5 - stroke.start);
        double reach = stroke.half_width + 0.5 * fabs(stroke.slope);
        for (int k = (int)clamp_to(middle - reach, low, high); k <= high && k <= middle + reach;
             k++) {
            cover_pixel(raster, index, &stroke, stroke.steep ? k : i, stroke.steep ? i : k);
        }
    }
}

scene_status marks_rasterise(const struct marks *marks, const struct camera *camera,
                             const struct tile *tile, uint64_t max_steps,
                             const atomic_bool *cancelled, struct fragments *fragments) {
    const struct raster raster = {marks, camera, tile, fragments};
    size_t samples = (size_t)tile->samples * TILE_SIDE * TILE_SIDE;
    uint32_t link = marks->tiles.count == 0 ? FMT_NONE : marks->tiles.items[tile->index];
    fragments->items.count = fragments->nearest.count = 0;
    fragments->steps = 0;
    if (link == FMT_NONE) {
        return SCENE_OK;
    }
    if (!ARRAY_RESERVE(&fragments->nearest, samples)) {
        return SCENE_ERROR_MEMORY;
    }
    memset(fragments->nearest.items, 0xFF, samples * sizeof *fragments->nearest.items);
    fragments->nearest.count = samples;
    for (; link != FMT_NONE; link = marks->links.items[link].next) {
        if (fragments->items.count > INT32_MAX || !ARRAY_RESERVE(&fragments->items, samples)) {
            return SCENE_ERROR_MEMORY;
        }
        rasterise(&raster, marks->links.items[link].mark);
        if (fragments->steps > max_steps || is_cancelled(cancelled)) {
            return SCENE_ERROR_NODES;
        }
    }
    return SCENE_OK;
}

void fragments_free(struct fragments *fragments) {
    free(fragments->items.items);
    free(fragments->nearest.items);
}
