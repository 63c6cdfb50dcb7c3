/* The points of a 3D scene. A software driver spends longer setting up a point than filling it. So
 * once a frame has had many, the rest are placed here, in a layer that is drawn all at once. */
#ifndef PLAYER_RENDER_GL_PAINT_POINT_LAYER_H
#define PLAYER_RENDER_GL_PAINT_POINT_LAYER_H

#include "common/array.h"
#include "player/render/gl/depth.h"

#include <glad/gl.h>

struct layer_pixel {
    uint32_t color;
    float depth;
};

/* Zeroed, it is ready for point_layer_begin. */
struct point_layer {
    int width, height;
    bool multisampled;
    bool greater_wins; /* of two depths */
    int64_t patience;  /* how many more points the driver gets before the layer opens */
    bool is_open;
    bool failed;                      /* there has been a message, and nothing is drawn */
    ARRAY(struct layer_pixel) pixels; /* from the bottom row up */
    GLuint program, vertex_array, texture;
};

void point_layer_free(struct point_layer *layer);

void point_layer_begin(struct point_layer *layer, int width, int height, bool multisampled,
                       const struct depth_mapping *depth);

/* Whether it takes so many points, each of which then fills one whole pixel. */
bool point_layer_admit(struct point_layer *layer, uint32_t count);

/* Gives a point of clip space its pixel, for the caller to colour. NULL if it does not show. */
static inline struct layer_pixel *point_layer_place(struct point_layer *layer, vec4 clip) {
    double scale = 1 / clip.w;
    double x = (1 + clip.x * scale) * 0.5 * layer->width;
    double y = (1 + clip.y * scale) * 0.5 * layer->height;
    if (!(x >= 0 && x < layer->width && y >= 0 && y < layer->height && clip.z >= 0 &&
          clip.z <= clip.w)) {
        return NULL;
    }
    struct layer_pixel *pixel = &layer->pixels.items[(size_t)((int)y * layer->width + (int)x)];
    float depth = (float)(clip.z * scale);
    if (layer->greater_wins ? depth < pixel->depth : depth > pixel->depth) {
        return NULL;
    }
    pixel->depth = depth;
    return pixel;
}

/* Draws and closes an open layer. */
void point_layer_flush(struct point_layer *layer);

#endif
