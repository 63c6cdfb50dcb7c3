/* Triangles, lines and points, coloured and placed by the CPU, and drawn in the
 * order in which they are added. Any mixture of small shapes and colours is one draw call. */
#ifndef PLAYER_RENDER_GL_PAINT_BATCH_H
#define PLAYER_RENDER_GL_PAINT_BATCH_H

#include "player/render/clip.h"
#include "player/render/gl/data.h"
#include "player/render/gl/style.h"

#include <glad/gl.h>
#include <stdint.h>

enum {
    /* A chunk is small enough that the driver fills its pixels while we prepare the next. */
    BATCH_VERTICES = 1 << 13,
    BATCH_INDICES = 3 * BATCH_VERTICES,
    BATCH_RUNS = 1024
};

struct batch_vertex {
    float x, y, z;  /* in normalised device coordinates, with depth.h's z */
    uint32_t color; /* red is the lowest byte, and the transparency the highest */
};

struct batch_run {
    GLenum mode;
    bool indexed; /* it counts in the indices, and not in the vertices */
    uint32_t first, count;
};

/* Zeroed, it is ready for use. */
struct batch {
    enum draw_mode mode;
    GLuint programs[2][2]; /* by whether they are translucent, and smooth */
    GLuint vertex_array, vertex_buffer, index_buffer;
    bool failed; /* there has been a message, and nothing is drawn */
    bool
        is_smooth; /* colours are interpolated; its owner sets this, and clears it between frames */
    uint32_t vertex_count, index_count, run_count;
    struct batch_run runs[BATCH_RUNS];
    struct batch_vertex vertices[BATCH_VERTICES];
    uint16_t indices[BATCH_INDICES];
};

void batch_free(struct batch *batch);

/* Adds `count` vertices of GL_TRIANGLES, GL_LINES or GL_POINTS, for the caller to fill in. */
struct batch_vertex *batch_add(struct batch *batch, GLenum mode, uint32_t count);

/* The same for triangles that share vertices. They must fit in an empty batch. */
struct batch_vertex *batch_add_triangles(struct batch *batch, uint32_t vertex_count,
                                         const uint32_t *indices, uint32_t index_count);

/* Takes back what the last call of that added. */
void batch_undo_triangles(struct batch *batch, uint32_t vertex_count, uint32_t index_count);

/* Adds what is within the guard band of a triangle in clip space. */
void batch_add_clipped(struct batch *batch, const vec4 corners[3], const uint32_t colors[3]);

/* The same for a line. */
void batch_add_line(struct batch *batch, const vec4 ends[2], const uint32_t colors[2]);

/* `clip` is within the guard band. */
static inline struct batch_vertex batch_vertex_at(vec4 clip, uint32_t color) {
    double scale = 1 / clip.w;
    return (struct batch_vertex){(float)(clip.x * scale), (float)(clip.y * scale),
                                 (float)(clip.z * scale), color};
}

/* Draws what has been added. */
void batch_flush(struct batch *batch);

/* `color` is within 0..1. */
static inline uint32_t batch_color(vec3 color) {
    vec3 bytes = vec3_add_scaled((vec3){0.5, 0.5, 0.5}, UINT8_MAX, color);
    return (uint32_t)bytes.x | (uint32_t)bytes.y << 8 | (uint32_t)bytes.z << 16;
}

#endif
