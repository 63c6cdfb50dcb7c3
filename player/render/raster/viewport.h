/* Takes triangles, lines and points from clip space to a canvas, by OpenGL's rules. */
#ifndef PLAYER_RENDER_RASTER_VIEWPORT_H
#define PLAYER_RENDER_RASTER_VIEWPORT_H

#include "player/render/raster/canvas.h"

struct viewport {
    struct canvas *canvas;
    double half_width, half_height; /* of the picture, in subpixels */
    struct point_bounds guard;      /* the guard band of clip.h */
};

struct viewport viewport_make(struct canvas *canvas, int width, int height);

void viewport_fill_triangle(const struct viewport *viewport, const vec4 corners[3],
                            const struct paint *paint);

/* Adds a triangle to the canvas's path, anticlockwise, so that the path is the union of them all.
 */
void viewport_add_triangle(const struct viewport *viewport, const vec4 corners[3]);

/* These are one pixel wide. */
void viewport_draw_line(const struct viewport *viewport, vec4 from, vec4 to,
                        const struct paint *paint);
void viewport_draw_point(const struct viewport *viewport, vec4 at, uint32_t color);

/* A point of clip space, as x·w, y·w and w, with x and y in pixels from the bottom left. */
static inline vec3 viewport_pixels(const struct viewport *viewport, vec4 clip) {
    return (vec3){(clip.x + clip.w) * (viewport->half_width / PIXEL),
                  (clip.y + clip.w) * (viewport->half_height / PIXEL), clip.w};
}

#endif
