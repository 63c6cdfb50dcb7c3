/* Takes triangles, lines and points from clip space to a canvas, by OpenGL's rules. */
#ifndef PLAYER_RENDER_RASTER_VIEWPORT_H
#define PLAYER_RENDER_RASTER_VIEWPORT_H

#include "player/render/clip.h"
#include "player/render/raster/canvas.h"

struct viewport {
    struct canvas *canvas;
    double half_width, half_height; /* of the picture, in subpixels */
    struct point_bounds guard;      /* the guard band of clip.h */
};

struct viewport viewport_make(struct canvas *canvas, int width, int height);

/* Whether a box may reach the canvas's tile. */
bool viewport_meets(const struct viewport *viewport, const struct box *box, const mat4 *clip);

/* What is within the guard band of a triangle. */
struct polygon {
    size_t count;
    struct point corners[CLIP_MOST_VERTICES];
};

/* False if it certainly covers no sample of the tile. */
bool viewport_place_triangle(const struct viewport *viewport, const vec4 corners[3],
                             struct polygon *polygon);

/* These are one pixel wide. */
void viewport_draw_line(const struct viewport *viewport, vec4 from, vec4 to,
                        const struct paint *paint);
void viewport_draw_point(const struct viewport *viewport, vec4 at, uint32_t color);

/* A point of clip space, as x·w, y·w and w, with x and y in pixels from the bottom left. */
static inline vec3 viewport_pixels(const struct viewport *viewport, vec4 clip) {
    return (vec3){(clip.x + clip.w) * (viewport->half_width / PIXEL),
                  (clip.y + clip.w) * (viewport->half_height / PIXEL), clip.w};
}

/* A bit for each side of the tile that a point of clip space is so far past that no line or point
 * drawn there spills in. */
static inline unsigned viewport_sides_beyond(const struct viewport *viewport, vec4 clip) {
    const struct canvas *canvas = viewport->canvas;
    vec3 at = viewport_pixels(viewport, clip);
    return (unsigned)(at.x < (canvas->left - 1) * at.z) |
           (unsigned)(at.x > (canvas->left + canvas->width + 1) * at.z) << 1 |
           (unsigned)(at.y < (canvas->bottom - 1) * at.z) << 2 |
           (unsigned)(at.y > (canvas->bottom + canvas->height + 1) * at.z) << 3;
}

#endif
