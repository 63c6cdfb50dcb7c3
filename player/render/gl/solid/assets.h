/* The file's meshes and images in the driver's memory, where each goes when it is first drawn. */
#ifndef PLAYER_RENDER_GL_SOLID_ASSETS_H
#define PLAYER_RENDER_GL_SOLID_ASSETS_H

#include "format/tables.h"

#include <glad/gl.h>

struct mesh_buffers {
    GLuint vectors, uvs, indices;
};

struct assets {
    const struct fmt_tables *tables;
    struct mesh_buffers meshes, cube;
    GLuint *textures;
    GLuint *reordered_indices; /* a buffer for each mesh, made when it is first needed */
    uint8_t *normal_kinds;     /* of each mesh, found when it is first drawn */
};

/* Besides the file's meshes. */
#define ASSET_CUBE (UINT32_MAX - 1)
#define ASSET_CUBE_CORNER (UINT32_MAX - 2) /* only the three faces that meet at +x +y +z */

/* False when memory runs out. assets_free is safe either way. */
bool assets_init(struct assets *assets, const struct fmt_tables *tables);
void assets_free(struct assets *assets);

/* Whether any normal of one of the file's meshes, in either of its forms, is zero. */
bool assets_has_zero_normals(struct assets *assets, uint32_t mesh);

/* Points the bound vertex array at a mesh's vertices, and draws `copies` of its triangles. If they
 * are `reordered`, the last is first, and they are wound as winding.h says. False, after a message,
 * when memory runs out. */
bool assets_draw_mesh(struct assets *assets, uint32_t mesh, GLsizei copies, bool reordered);

/* False, after a message, if the driver or the memory cannot hold it. On a sphere it does not
 * repeat past the poles. */
bool assets_bind_texture(struct assets *assets, uint32_t texture, bool on_sphere);

#endif
