/* The shapes of a flat scene that cover only a few pixels. A driver spends longer setting up such a
 * triangle than filling it. So once a frame has had many, the rest are filled here, into a layer
 * that is drawn all at once.
 *
 * Depth keeps the painting order meanwhile: whatever comes later, in the layer or not, has a
 * greater one. */
#ifndef PLAYER_RENDER_GL_PAINT_SPECKS_H
#define PLAYER_RENDER_GL_PAINT_SPECKS_H

#include "runtime/pose/shape.h"

#include <glad/gl.h>

struct speck {
    uint32_t color;
    float depth;
};

/* Zeroed, it is ready for specks_begin. */
struct specks {
    int width, height;
    bool multisampled;
    int64_t patience; /* how much more small work the driver gets before the layer opens */
    bool is_open;
    bool on_top;               /* the last thing painted went into the layer */
    float depth;               /* of the last thing painted, in 0..1 */
    bool failed;               /* there has been a message, and nothing is drawn */
    ARRAY(struct speck) layer; /* from the bottom row up */
    GLuint program, vertex_array, texture;
};

void specks_free(struct specks *specks);

void specks_begin(struct specks *specks, int width, int height, bool multisampled);

/* These are false if they leave the drawing to the driver. `x` and `y` count from the top left.
 * A mesh has one colour throughout. */
bool specks_add_dot(struct specks *specks, int x, int y, uint32_t color);
bool specks_add_mesh(struct specks *specks, const struct shape_mesh *mesh, const mat4 *clip,
                     uint32_t color);

/* The depth for the next thing that the driver draws. */
double specks_cover(struct specks *specks);

/* Whether the depths have run out, so that the layer must be drawn. */
static inline bool specks_are_full(const struct specks *specks) {
    return specks->depth > 0.99F;
}

/* Draws and closes an open layer, after all that was painted meanwhile. */
void specks_flush(struct specks *specks);

#endif
