/* Depth is a float in 0..1, arranged so that it resolves a fixed share of any distance.
 *
 * Floats are densest near 0. An orthographic view puts 0 at the near plane. A perspective one,
 * whose depths crowd together in the distance, puts 0 at the far plane: "reversed Z".
 *
 * OpenGL would undo this, by taking z in -1..1 and adding 1. ARB_clip_control stops that. Without
 * it the fragment shaders write the depth themselves, which is as precise, but slower. */
#ifndef PLAYER_RENDER_GL_DEPTH_H
#define PLAYER_RENDER_GL_DEPTH_H

#include "runtime/camera/camera.h"

/* Our clip z, as a sum of the camera's clip z, its clip w, and the world point's own w. */
struct depth_mapping {
    double from_z, from_w, constant;
    bool reversed;
};

/* In a flat scene it gives 0. */
struct depth_mapping depth_mapping_of(const struct lens *lens);

/* A camera's clip matrix, with our z. `world_w` is the bottom row of the world matrix within it. */
static inline mat4 depth_remap(const struct depth_mapping *mapping, const mat4 *clip,
                               vec4 world_w) {
    vec4 z = vec4_scale(world_w, mapping->constant);
    z = vec4_add_scaled(z, mapping->from_z, clip->row[2]);
    z = vec4_add_scaled(z, mapping->from_w, clip->row[3]);
    return (mat4){{clip->row[0], clip->row[1], z, clip->row[3]}};
}

/* Whether the driver takes clip z in 0..w as it is. */
bool depth_has_clip_control(void);

/* These go round a frame. The second gives other code OpenGL's usual clip space back. */
void depth_begin(void);
void depth_end(void);

/* Clears the depth buffer, and turns on the test that keeps what is nearest. */
void depth_start_testing(const struct depth_mapping *mapping);

#endif
