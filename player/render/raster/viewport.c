#include "player/render/raster/viewport.h"

#include "player/render/raster/kernels.h"

#include <float.h>

static const float HALF_PIXEL = PIXEL / 2.0F;

static float snap(double subpixels) {
    return (float)(subpixels + ROUNDER - ROUNDER);
}

/* Rounding may have left a clipped point outside the guard band, or with a w of 0. */
static struct point project(const struct viewport *viewport, vec4 clip) {
    double x = clamp_to(clip.x / clip.w, -CLIP_GUARD_BAND, CLIP_GUARD_BAND);
    double y = clamp_to(clip.y / clip.w, -CLIP_GUARD_BAND, CLIP_GUARD_BAND);
    return (struct point){snap((x + 1) * viewport->half_width),
                          snap((y + 1) * viewport->half_height)};
}

struct viewport viewport_make(struct canvas *canvas, int width, int height) {
    struct viewport viewport = {canvas, width * (PIXEL / 2.0),
                                .half_height = height * (PIXEL / 2.0)};
    viewport.guard.low = project(&viewport, (vec4){-CLIP_GUARD_BAND, -CLIP_GUARD_BAND, 0, 1});
    viewport.guard.high = project(&viewport, (vec4){CLIP_GUARD_BAND, CLIP_GUARD_BAND, 0, 1});
    return viewport;
}

/* Whether a range of clip space comes within a pixel of `count` pixels. Its ends were found from
 * its middle, so each is uncertain by a share of its length. */
static bool range_meets(double low, double high, double half_size, int first, int count) {
    double doubt = 4 * DBL_EPSILON * (high - low);
    return !((high + doubt + 1) * half_size < (first - 1) * PIXEL ||
             (low - doubt + 1) * half_size > (first + count + 1) * PIXEL);
}

/* A box that is not finite passes. */
bool viewport_meets(const struct viewport *viewport, const struct box *box, const mat4 *clip) {
    const struct canvas *canvas = viewport->canvas;
    struct box image;
    return !box_transform(box, clip, &image) ||
           (range_meets(image.min.x, image.max.x, viewport->half_width, canvas->left,
                        canvas->width) &&
            range_meets(image.min.y, image.max.y, viewport->half_height, canvas->bottom,
                        canvas->height));
}

/* ---- Triangles ---- */

/* Gives the corners of what is within the guard band, and their number, which may be 0. */
static size_t project_triangle(const struct viewport *viewport, const vec4 corners[3],
                               struct point points[CLIP_MOST_VERTICES]) {
    if (clip_contains(corners[0]) && clip_contains(corners[1]) && clip_contains(corners[2])) {
        for (size_t i = 0; i < 3; i++) {
            points[i] = project(viewport, corners[i]);
        }
        return 3;
    }
    struct clip_vertex polygon[CLIP_MOST_VERTICES];
    size_t count = clip_triangle(corners, polygon);
    for (size_t i = 0; i < count; i++) {
        points[i] = project(viewport, polygon[i].position);
    }
    return count;
}

bool viewport_place_triangle(const struct viewport *viewport, const vec4 corners[3],
                             struct polygon *polygon) {
    polygon->count = project_triangle(viewport, corners, polygon->corners);
    if (polygon->count == 0) {
        return false;
    }
    struct point_bounds bounds = bounds_of_points(polygon->corners, polygon->count);
    return canvas_meets(viewport->canvas, &bounds) &&
           canvas_scanline_from(viewport->canvas, bounds.low.y) <
               canvas_scanline_from(viewport->canvas, bounds.high.y);
}

/* ---- Lines and points ---- */

static struct point transpose_if(bool is_wanted, struct point point) {
    return is_wanted ? (struct point){point.y, point.x} : point;
}

/* The diamond-exit rule, for one end of a line that runs mostly along x, in the direction of
 * `sign`: gives the side of a pixel at which drawing starts or stops. */
static float side_of_pixel(struct point end, float sign) {
    float centre_x = floorf(end.x / PIXEL) * PIXEL + HALF_PIXEL;
    float centre_y = floorf(end.y / PIXEL) * PIXEL + HALF_PIXEL;
    bool has_left = sign * (end.x - centre_x) > 0 &&
                    fabsf(end.x - centre_x) + fabsf(end.y - centre_y) >= HALF_PIXEL;
    return centre_x + (has_left ? sign : -sign) * HALF_PIXEL;
}

/* One pixel in each column or row: a parallelogram, which ends at the sides of pixels. */
static void outline_aliased(struct point from, struct point to, struct point corners[4]) {
    bool is_steep = fabsf(to.y - from.y) > fabsf(to.x - from.x);
    const struct point ends[] = {transpose_if(is_steep, from), transpose_if(is_steep, to)};
    double slope = ((double)ends[1].y - ends[0].y) / ((double)ends[1].x - ends[0].x);
    for (size_t i = 0; i < 2; i++) {
        float x = side_of_pixel(ends[i], ends[1].x > ends[0].x ? 1 : -1);
        float y = ends[i].y + snap(slope * (x - ends[i].x));
        corners[i] = transpose_if(is_steep, (struct point){x, y - HALF_PIXEL});
        corners[3 - i] = transpose_if(is_steep, (struct point){x, y + HALF_PIXEL});
    }
}

static void outline_antialiased(struct point from, struct point to, struct point corners[4]) {
    vec3 along = {(double)to.x - from.x, (double)to.y - from.y, 0};
    along = vec3_scale(along, HALF_PIXEL / vec3_length(along));
    struct point side = {snap(-along.y), snap(along.x)};
    corners[0] = (struct point){from.x - side.x, from.y - side.y};
    corners[1] = (struct point){to.x - side.x, to.y - side.y};
    corners[2] = (struct point){to.x + side.x, to.y + side.y};
    corners[3] = (struct point){from.x + side.x, from.y + side.y};
}

void viewport_draw_line(const struct viewport *viewport, vec4 from, vec4 to,
                        const struct paint *paint) {
    struct clip_vertex ends[] = {{.position = from}, {.position = to}};
    if (!(clip_contains(from) && clip_contains(to)) && !clip_line(ends)) {
        return;
    }
    struct point a = project(viewport, ends[0].position);
    struct point b = project(viewport, ends[1].position);
    if (a.x != b.x || a.y != b.y) {
        struct point corners[4];
        (viewport->canvas->sample_bits == 0 ? outline_aliased : outline_antialiased)(a, b, corners);
        canvas_fill_convex(viewport->canvas, corners, COUNT_OF(corners), paint);
    }
}

void viewport_draw_point(const struct viewport *viewport, vec4 at, uint32_t color) {
    if (clip_contains(at)) {
        struct point p = project(viewport, at);
        const struct point corners[] = {{p.x - HALF_PIXEL, p.y - HALF_PIXEL},
                                        {p.x + HALF_PIXEL, p.y - HALF_PIXEL},
                                        {p.x + HALF_PIXEL, p.y + HALF_PIXEL},
                                        {p.x - HALF_PIXEL, p.y + HALF_PIXEL}};
        canvas_fill_convex(viewport->canvas, corners, COUNT_OF(corners),
                           &(struct paint){.color = color});
    }
}
