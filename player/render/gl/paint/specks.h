/* The shapes of a flat scene that cover only a few pixels. A driver spends longer setting up such a
 * triangle than filling it. So once a frame has had many, the rest are filled here, into a layer
 * that is drawn all at once.
 *
 * Depth keeps the painting order meanwhile: whatever comes later, in the layer or not, has a
 * greater one. In 3D the layer takes only points, at their own depths. */
#ifndef PLAYER_RENDER_GL_PAINT_SPECKS_H
#define PLAYER_RENDER_GL_PAINT_SPECKS_H

#include "player/render/gl/depth.h"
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
    bool flat;
    bool greater_wins; /* of two depths */
    int64_t patience;  /* how much more small work the driver gets before the layer opens */
    bool is_open;
    bool on_top;               /* the last thing painted went into the layer */
    float depth;               /* of the last thing painted, in 0..1 */
    bool failed;               /* there has been a message, and nothing is drawn */
    ARRAY(struct speck) layer; /* from the bottom row up */
    GLuint program, vertex_array, texture;
};

void specks_free(struct specks *specks);

/* `depth` is NULL in a flat scene. */
void specks_begin(struct specks *specks, int width, int height, bool multisampled,
                  const struct depth_mapping *depth);

/* These are false if they leave the drawing to the driver. `x` and `y` count from the top left.
 * A mesh has one colour throughout. */
bool specks_add_dot(struct specks *specks, int x, int y, uint32_t color);
bool specks_add_mesh(struct specks *specks, const struct shape_mesh *mesh, const mat4 *clip,
                     uint32_t color);

/* Whether the layer takes so many points, each of which then fills one whole pixel. */
bool specks_admit_points(struct specks *specks, uint32_t count);

/* Gives a point of clip space its place in the layer, for the caller to colour. NULL if it does not
 * show. */
static inline struct speck *specks_place_point(struct specks *specks, vec4 clip) {
    double scale = 1 / clip.w;
    double x = (1 + clip.x * scale) * 0.5 * specks->width;
    double y = (1 + clip.y * scale) * 0.5 * specks->height;
    if (!(x >= 0 && x < specks->width && y >= 0 && y < specks->height && clip.z >= 0 &&
          clip.z <= clip.w)) {
        return NULL;
    }
    struct speck *speck = &specks->layer.items[(size_t)((int)y * specks->width + (int)x)];
    float depth = specks->flat ? specks->depth : (float)(clip.z * scale);
    if (specks->greater_wins ? depth < speck->depth : depth > speck->depth) {
        return NULL;
    }
    speck->depth = depth;
    return speck;
}

/* The depth for the next thing that the driver draws. */
double specks_cover(struct specks *specks);

/* Whether the depths have run out, so that the layer must be drawn. */
static inline bool specks_are_full(const struct specks *specks) {
    return specks->depth > 0.99F;
}

/* Draws and closes an open layer, after all that was painted meanwhile. */
void specks_flush(struct specks *specks);

#endif
