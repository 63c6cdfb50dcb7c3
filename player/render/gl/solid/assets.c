#include "player/render/gl/solid/assets.h"

#include "common/array.h"
#include "player/complain.h"
#include "player/render/cube.h"
#include "player/render/gl/solid/instance.h"
#include "player/render/winding.h"

#include <inttypes.h>
#include <stdlib.h>

bool assets_init(struct assets *assets, const struct fmt_tables *tables) {
    *assets = (struct assets){.tables = tables,
                              .textures = calloc(tables->textures_count + 1, sizeof(GLuint)),
                              .reordered_indices = calloc(tables->meshes_count + 1, sizeof(GLuint)),
                              .normal_kinds = calloc(tables->meshes_count + 1, 1)};
    return assets->textures != NULL && assets->reordered_indices != NULL &&
           assets->normal_kinds != NULL;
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
    if (assets->reordered_indices != NULL) {
        glDeleteBuffers((GLsizei)assets->tables->meshes_count, assets->reordered_indices);
    }
    free(assets->textures);
    free(assets->reordered_indices);
    free(assets->normal_kinds);
}

/* ---- Meshes ---- */

enum normal_kind {
    NORMALS_UNKNOWN,
    NORMALS_ALL_GIVEN,
    NORMALS_SOME_ZERO
};

static bool holds_zero(const struct fmt_tables *tables, uint32_t first, uint32_t count) {
    for (size_t i = 0; first != FMT_NONE && i < count; i++) {
        const float *v = tables->vectors[first + i].v;
        if (v[0] == 0 && v[1] == 0 && v[2] == 0) {
            return true;
        }
    }
    return false;
}

bool assets_has_zero_normals(struct assets *assets, uint32_t mesh) {
    if (assets->normal_kinds[mesh] == NORMALS_UNKNOWN) {
        const struct fmt_mesh *record = &assets->tables->meshes[mesh];
        bool found = holds_zero(assets->tables, record->normals, record->vertex_count) ||
                     holds_zero(assets->tables, record->morph_normals, record->vertex_count);
        assets->normal_kinds[mesh] = found ? NORMALS_SOME_ZERO : NORMALS_ALL_GIVEN;
    }
    return assets->normal_kinds[mesh] == NORMALS_SOME_ZERO;
}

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

static bool bind_reordered_indices(struct assets *assets, uint32_t mesh) {
    GLuint *buffer = &assets->reordered_indices[mesh];
    if (*buffer != 0) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, *buffer);
        return true;
    }
    const struct fmt_mesh *record = &assets->tables->meshes[mesh];
    struct winding winding = winding_of(assets->tables, record);
    size_t count = record->triangle_count;
    uint32_t(*triangles)[3] = calloc(count, sizeof *triangles);
    if (triangles == NULL) {
        COMPLAIN("out of memory");
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        winding_corners(&winding, i, triangles[count - 1 - i]);
    }
    glGenBuffers(1, buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, *buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *triangles), triangles,
                 GL_STATIC_DRAW);
    free(triangles);
    return true;
}

bool assets_draw_mesh(struct assets *assets, uint32_t mesh, GLsizei copies, bool reordered) {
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
    reordered &= !is_cube;
    if (reordered && !bind_reordered_indices(assets, mesh)) {
        return false;
    }
    uint32_t triangles = record->triangle_count / (mesh == ASSET_CUBE_CORNER ? 2 : 1);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)(3 * triangles), GL_UNSIGNED_INT,
                            buffer_offset(reordered ? 0 : record->first_index * sizeof(uint32_t)),
                            copies);
    return true;
}

/* ---- Images ---- */

struct image {
    uint32_t width, height;
    const struct fmt_texel *texels;
};

static uint32_t half_side(uint32_t side) {
    return side > 1 ? side / 2 : 1;
}

/* The mean of the texels that one of the next mipmap stands for: of an odd side, the last has
 * three.
 */
static struct fmt_texel mean_texel(const struct image *image, uint32_t x, uint32_t y) {
    uint32_t right = x + 1 == half_side(image->width) ? image->width : 2 * x + 2;
    uint32_t bottom = y + 1 == half_side(image->height) ? image->height : 2 * y + 2;
    float share = 1.0F / (float)((right - 2 * x) * (bottom - 2 * y));
    float sums[4] = {0};
    for (size_t row = 2 * (size_t)y; row < bottom; row++) {
        for (size_t column = 2 * (size_t)x; column < right; column++) {
            for (size_t i = 0; i < COUNT_OF(sums); i++) {
                sums[i] += (float)image->texels[row * image->width + column].rgba[i];
            }
        }
    }
    struct fmt_texel mean;
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        mean.rgba[i] = (uint8_t)lrintf(sums[i] * share);
    }
    return mean;
}

/* glGenerateMipmap would do, but Mesa's software renderer takes a tenth of a second to start it. */
static bool upload_mipmaps(struct image image) {
    struct fmt_texel *smaller =
        malloc((size_t)half_side(image.width) * half_side(image.height) * sizeof *smaller);
    if (smaller == NULL) {
        COMPLAIN("out of memory");
        return false;
    }
    for (GLint level = 0;; level++) {
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, (GLsizei)image.width, (GLsizei)image.height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, image.texels);
        if (image.width == 1 && image.height == 1) {
            break;
        }
        struct image next = {half_side(image.width), half_side(image.height), smaller};
        for (uint32_t y = 0; y < next.height; y++) {
            for (uint32_t x = 0; x < next.width; x++) {
                smaller[(size_t)y * next.width + x] = mean_texel(&image, x, y); /* in place */
            }
        }
        image = next;
    }
    free(smaller);
    return true;
}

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
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return upload_mipmaps(
        (struct image){texture->width, texture->height, tables->texels + texture->first_texel});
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
