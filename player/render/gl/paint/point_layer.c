#include "player/render/gl/paint/point_layer.h"

#include "player/render/gl/programs.h"

#include <stdlib.h>

enum {
    /* The layer costs a driver about as much as one point for this many of its pixels. */
    PIXELS_PER_POINT = 64,

    /* Antialiased points are left to the driver until they are too many to tell apart. */
    SMOOTH_PATIENCE = 16
};

void point_layer_free(struct point_layer *layer) {
    free(layer->pixels.items);
    glDeleteProgram(layer->program);
    glDeleteVertexArrays(1, &layer->vertex_array);
    glDeleteTextures(1, &layer->texture);
}

static size_t area_of(const struct point_layer *layer) {
    return (size_t)layer->width * (size_t)layer->height;
}

static void close_layer(struct point_layer *layer) {
    layer->patience = (int64_t)(area_of(layer) / PIXELS_PER_POINT);
    layer->is_open = false;
}

void point_layer_begin(struct point_layer *layer, int width, int height, bool multisampled,
                       const struct depth_mapping *depth) {
    layer->greater_wins = depth->reversed;
    layer->width = width;
    layer->height = height;
    layer->multisampled = multisampled;
    close_layer(layer);
}

/* Without memory for the layer, the driver goes on drawing everything. */
static bool open_layer(struct point_layer *layer) {
    if (!ARRAY_RESERVE(&layer->pixels, area_of(layer))) {
        layer->patience = INT64_MAX;
        return false;
    }
    const struct layer_pixel farthest = {0, layer->greater_wins ? 0 : 1};
    for (size_t i = 0; i < area_of(layer); i++) {
        layer->pixels.items[i] = farthest;
    }
    layer->is_open = true;
    return true;
}

bool point_layer_admit(struct point_layer *layer, uint32_t count) {
    uint32_t cost = layer->multisampled ? count / SMOOTH_PATIENCE : count;
    return cost > 0 && (layer->is_open || ((layer->patience -= cost) <= 0 && open_layer(layer)));
}

static void prepare(struct point_layer *layer) {
    layer->program = programs_link_point_layer();
    layer->failed = layer->program == 0;
    glGenVertexArrays(1, &layer->vertex_array);
    glGenTextures(1, &layer->texture);
}

void point_layer_flush(struct point_layer *layer) {
    if (layer->vertex_array == 0) {
        prepare(layer);
    }
    if (!layer->failed) {
        glBindTexture(GL_TEXTURE_2D, layer->texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32UI, layer->width, layer->height, 0, GL_RG_INTEGER,
                     GL_UNSIGNED_INT, layer->pixels.items);
        glUseProgram(layer->program);
        glBindVertexArray(layer->vertex_array);
        glDepthFunc(layer->greater_wins ? GL_GREATER : GL_LESS);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glDepthFunc(layer->greater_wins ? GL_GEQUAL : GL_LEQUAL);
    close_layer(layer);
}
