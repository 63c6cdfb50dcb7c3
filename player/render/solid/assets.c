#include "player/render/solid/assets.h"

#include "common/array.h"
#include "player/complain.h"
#include "player/render/cube.h"
#include "player/render/solid/instance.h"

#include <inttypes.h>
#include <stdlib.h>

bool assets_init(struct assets *assets, const struct fmt_tables *tables) {
    *assets = (struct assets){.tables = tables,
                              .textures = calloc(tables->textures_count + 1, sizeof(GLuint))};
    return assets->textures != NULL;
}

static void delete_buffers(const struct mesh_buffers *buffers) {
    const GLuint names[] = {buffers->vectors, buffers->uvs, buffers->indices};
    glDeleteBuffers(COUNT_OF(names), names);
}

void assets_free(struct assets *assets) {
    delete_buffers(&assets->meshes);
    delete_buffers(&assets->cube);
    if (assets->textures != NULL) {
        glDeleteTextures((GLsizei)assets->tables->textures_count, assets->textures);
    }
    free(assets->textures);
}

/* ---- Meshes ---- */

static GLuint upload_section(const struct fmt_tables *tables, enum fmt_section_kind kind) {
    struct fmt_bytes bytes = fmt_tables_get(tables, kind);
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes.size, bytes.start, GL_STATIC_DRAW);
    return buffer;
}

static void point_attribute(GLuint location, GLint floats, uint32_t first) {
    if (first == FMT_NONE) {
        glDisableVertexAttribArray(location);
        return;
    }
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, 0,
                          buffer_offset(first * sizeof(float) * (size_t)floats));
    glEnableVertexAttribArray(location);
}

static void point_attributes(const struct mesh_buffers *buffers, const struct fmt_mesh *mesh) {
    const uint32_t vectors[] = {mesh->positions, mesh->normals, mesh->colors, mesh->morph_positions,
                                mesh->morph_normals == FMT_NONE ? mesh->normals
                                                                : mesh->morph_normals};
    GLuint location = MESH_ATTRIBUTES;
    glBindBuffer(GL_ARRAY_BUFFER, buffers->vectors);
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        point_attribute(location++, 3, vectors[i]);
    }
    glBindBuffer(GL_ARRAY_BUFFER, buffers->uvs);
    point_attribute(location, 2, mesh->uvs);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->indices);
}

void assets_draw_mesh(struct assets *assets, uint32_t mesh, GLsizei copies) {
    bool is_cube = mesh == ASSET_CUBE || mesh == ASSET_CUBE_CORNER;
    const struct fmt_tables *tables = is_cube ? &cube_tables : assets->tables;
    const struct fmt_mesh *record = &tables->meshes[is_cube ? 0 : mesh];
    struct mesh_buffers *buffers = is_cube ? &assets->cube : &assets->meshes;
    if (buffers->vectors == 0) {
        *buffers = (struct mesh_buffers){upload_section(tables, FMT_VECTORS_SECTION),
                                         upload_section(tables, FMT_UVS_SECTION),
                                         upload_section(tables, FMT_INDICES_SECTION)};
    }
    point_attributes(buffers, record);
    uint32_t triangles = record->triangle_count / (mesh == ASSET_CUBE_CORNER ? 2 : 1);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)(3 * triangles), GL_UNSIGNED_INT,
                            buffer_offset(record->first_index * sizeof(uint32_t)), copies);
}

/* ---- Images ---- */

static bool upload_texture(const struct fmt_tables *tables, const struct fmt_texture *texture,
                           GLuint *name) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    if (texture->width > (GLuint)most || texture->height > (GLuint)most) {
        COMPLAIN("a texture is %" PRIu32 "x%" PRIu32 ", and this OpenGL driver allows %d a side",
                 texture->width, texture->height, most);
        return false;
    }
    glGenTextures(1, name);
    glBindTexture(GL_TEXTURE_2D, *name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)texture->width, (GLsizei)texture->height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, tables->texels + texture->first_texel);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return true;
}

bool assets_bind_texture(struct assets *assets, uint32_t texture, bool on_sphere) {
    GLuint *name = &assets->textures[texture];
    if (*name == 0 && !upload_texture(assets->tables, &assets->tables->textures[texture], name)) {
        return false;
    }
    glBindTexture(GL_TEXTURE_2D, *name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, on_sphere ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    return true;
}
