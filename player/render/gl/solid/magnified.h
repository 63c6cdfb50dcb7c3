/* Meshes and cubes that are too large on the screen, or too far off, for a vertex shader's floats.
 * The CPU places and clips their triangles in double precision, and the driver shades what is left.
 */
#ifndef PLAYER_RENDER_GL_SOLID_MAGNIFIED_H
#define PLAYER_RENDER_GL_SOLID_MAGNIFIED_H

#include "player/render/gl/solid/instance.h"
#include "player/render/gl/solid/lighting.h"
#include "player/render/surface.h"

enum {
    MAGNIFIED_VERTICES = 3 * 1024
};

/* Each float4 is one attribute of shaders/magnified.vert, which explains them. */
struct magnified_vertex {
    float4 position, point, face, normal, tint, uv;
};

/* Zeroed, it is ready for use. */
struct magnified {
    GLuint vertex_array, buffer;
    uint32_t count;
    struct magnified_vertex vertices[MAGNIFIED_VERTICES];
};

/* One copy of a mesh. */
struct magnified_mesh {
    const struct fmt_tables *tables;
    struct shape_mesh shape;
    const struct surface *surface;
    mat4 place; /* from its node's frame to the shaders' */
    mat4 clip;  /* and to clip space, with depth.h's z */
    const struct instance *instance;
};

enum magnification {
    MAGNIFICATION_NONE,
    MAGNIFICATION_ROUND_EYE, /* floats will do, if its points are measured from the eye */
    MAGNIFICATION_PAST_FLOATS
};

/* Judges a mesh by its box, which `place` takes to the shaders' frame. */
enum magnification magnification_of(const struct lighting *lighting, const struct box *box,
                                    const mat4 *place, uint32_t triangle_count);

/* Draws with the program, which has FEATURE_MAGNIFIED, and the texture that are bound.
 * `reordered` is as in struct mesh_draw. */
void magnified_draw(struct magnified *magnified, const struct lighting *lighting,
                    const struct magnified_mesh *mesh, bool reordered);

void magnified_free(struct magnified *magnified);

#endif
