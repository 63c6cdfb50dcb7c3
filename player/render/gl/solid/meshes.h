/* The file's meshes in the driver's memory, where they go when the first is drawn. One that deforms
 * goes there again in each frame that draws it. */
#ifndef PLAYER_RENDER_GL_SOLID_MESHES_H
#define PLAYER_RENDER_GL_SOLID_MESHES_H

#include "runtime/pose/shape.h"

#include <glad/gl.h>

struct mesh_buffers {
    GLuint vectors, uvs, alphas, indices;
};

/* Its buffers are made when they are first needed. */
struct mesh_state {
    uint64_t frame;           /* in which it was last prepared; 0 if never */
    GLuint deformed;          /* that frame's positions, normals and colours, if it deforms */
    GLuint reordered_indices; /* see mesh_draw */
    bool has_zero_normals;    /* in either of its forms */
};

struct meshes {
    const struct fmt_tables *tables;
    uint64_t frame; /* its owner counts them, from 1 */
    struct mesh_buffers file, cube;
    GLuint given_indices;
    struct mesh_state *states;
};

/* Besides the file's meshes. */
#define MESH_CUBE (UINT32_MAX - 1)
#define MESH_CUBE_CORNER (UINT32_MAX - 2) /* only the three faces that meet at +x +y +z */

struct mesh_draw {
    uint32_t mesh;
    GLsizei copies;
    const uint32_t *indices; /* all its triangles, in another order; or NULL */
    bool reordered;          /* else: the last is first, and they are wound as winding.h says */
};

/* False when memory runs out. meshes_free is safe either way. */
bool meshes_init(struct meshes *meshes, const struct fmt_tables *tables);
void meshes_free(struct meshes *meshes);

/* Readies one of the file's meshes for this frame. True if that took an upload. */
bool meshes_prepare(struct meshes *meshes, const struct shape_mesh *mesh);

/* Points the bound vertex array at a mesh's vertices, and draws its triangles. False, after a
 * message, when memory runs out. */
bool meshes_draw(struct meshes *meshes, const struct mesh_draw *draw);

#endif
