#include "player/render/gl/solid/meshes.h"

#include "player/complain.h"
#include "player/render/cube.h"
#include "player/render/gl/solid/instance.h"
#include "player/render/winding.h"

#include <stdlib.h>

/* The inputs of mesh.vert. */
enum attribute {
    ATTRIBUTE_POSITION = MESH_ATTRIBUTES,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_MORPH_POSITION,
    ATTRIBUTE_MORPH_NORMAL,
    ATTRIBUTE_UV,
    ATTRIBUTE_ALPHA
};

bool meshes_init(struct meshes *meshes, const struct fmt_tables *tables) {
    meshes->tables = tables;
    meshes->states = calloc((size_t)tables->meshes_count + 1, sizeof *meshes->states);
    return meshes->states != NULL;
}

static void delete_buffers(const struct mesh_buffers *buffers) {
    const GLuint names[] = {buffers->vectors, buffers->uvs, buffers->alphas, buffers->indices};
    glDeleteBuffers(COUNT_OF(names), names);
}

void meshes_free(struct meshes *meshes) {
    delete_buffers(&meshes->file);
    delete_buffers(&meshes->cube);
    glDeleteBuffers(1, &meshes->given_indices);
    for (size_t i = 0; meshes->states != NULL && i < meshes->tables->meshes_count; i++) {
        glDeleteBuffers(1, &meshes->states[i].deformed);
        glDeleteBuffers(1, &meshes->states[i].reordered_indices);
    }
    free(meshes->states);
}

/* ---- Uploading ---- */

static void bind_buffer(GLenum target, GLuint *buffer) {
    if (*buffer == 0) {
        glGenBuffers(1, buffer);
    }
    glBindBuffer(target, *buffer);
}

static GLuint upload_section(const struct fmt_tables *tables, enum fmt_section_kind kind) {
    struct fmt_bytes bytes = fmt_tables_get(tables, kind);
    GLuint buffer = 0;
    /* In WebGL, a buffer holds indices only if it is first bound as such. */
    GLenum target = kind == FMT_INDICES_SECTION ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
    bind_buffer(target, &buffer);
    glBufferData(target, (GLsizeiptr)bytes.size, bytes.start, GL_STATIC_DRAW);
    return buffer;
}

static void upload_deformed(GLuint *buffer, const struct shape_mesh *mesh) {
    const struct fmt_float3 *const attributes[] = {mesh->positions, mesh->normals, mesh->colors};
    size_t size = mesh->record->vertex_count * sizeof(struct fmt_float3);
    bind_buffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(COUNT_OF(attributes) * size), NULL, GL_STREAM_DRAW);
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        if (attributes[i] != NULL) {
            glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(i * size), (GLsizeiptr)size, attributes[i]);
        }
    }
}

static bool holds_zero(const struct fmt_float3 *vectors, uint32_t count) {
    for (size_t i = 0; vectors != NULL && i < count; i++) {
        const float *v = vectors[i].v;
        if (v[0] == 0 && v[1] == 0 && v[2] == 0) {
            return true;
        }
    }
    return false;
}

bool meshes_prepare(struct meshes *meshes, const struct shape_mesh *mesh) {
    struct mesh_state *state = &meshes->states[mesh->index];
    if (mesh->deforms ? state->frame == meshes->frame : state->frame != 0) {
        return false;
    }
    uint32_t count = mesh->record->vertex_count;
    state->frame = meshes->frame;
    state->has_zero_normals =
        holds_zero(mesh->normals, count) ||
        (mesh->morph_normals != mesh->normals && holds_zero(mesh->morph_normals, count));
    if (mesh->deforms) {
        upload_deformed(&state->deformed, mesh);
    }
    return mesh->deforms;
}

/* ---- Drawing ---- */

static void point_attribute(enum attribute location, GLint floats, uint32_t first) {
    if (first == FMT_NONE) {
        glDisableVertexAttribArray(location);
        return;
    }
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, 0,
                          buffer_offset(first * sizeof(float) * (size_t)floats));
    glEnableVertexAttribArray(location);
}

/* `deformed` may be 0. */
static void point_vectors(GLuint stored, GLuint deformed, struct fmt_mesh mesh) {
    glBindBuffer(GL_ARRAY_BUFFER, stored);
    point_attribute(ATTRIBUTE_MORPH_POSITION, 3, mesh.morph_positions);
    point_attribute(ATTRIBUTE_MORPH_NORMAL, 3, mesh.morph_normals);
    if (deformed != 0) {
        glBindBuffer(GL_ARRAY_BUFFER, deformed);
        mesh.positions = 0;
        mesh.normals = mesh.normals == FMT_NONE ? FMT_NONE : mesh.vertex_count;
        mesh.colors = mesh.colors == FMT_NONE ? FMT_NONE : 2 * mesh.vertex_count;
    }
    point_attribute(ATTRIBUTE_POSITION, 3, mesh.positions);
    point_attribute(ATTRIBUTE_NORMAL, 3, mesh.normals);
    point_attribute(ATTRIBUTE_COLOR, 3, mesh.colors);
    if (mesh.morph_normals == FMT_NONE) {
        point_attribute(ATTRIBUTE_MORPH_NORMAL, 3, mesh.normals);
    }
}

static void point_attributes(struct mesh_buffers *buffers, const struct fmt_tables *tables,
                             uint32_t mesh, GLuint deformed) {
    if (buffers->vectors == 0) {
        *buffers = (struct mesh_buffers){upload_section(tables, FMT_VECTORS_SECTION),
                                         upload_section(tables, FMT_UVS_SECTION),
                                         upload_section(tables, FMT_ALPHAS_SECTION),
                                         upload_section(tables, FMT_INDICES_SECTION)};
    }
    point_vectors(buffers->vectors, deformed, tables->meshes[mesh]);
    glBindBuffer(GL_ARRAY_BUFFER, buffers->uvs);
    point_attribute(ATTRIBUTE_UV, 2, tables->meshes[mesh].uvs);
    glBindBuffer(GL_ARRAY_BUFFER, buffers->alphas);
    point_attribute(ATTRIBUTE_ALPHA, 1, fmt_mesh_extension(tables, mesh).alphas);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->indices);
}

static bool bind_reordered_indices(struct meshes *meshes, uint32_t mesh) {
    GLuint *buffer = &meshes->states[mesh].reordered_indices;
    if (*buffer != 0) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, *buffer);
        return true;
    }
    const struct fmt_mesh *record = &meshes->tables->meshes[mesh];
    struct winding winding = winding_of(meshes->tables, record);
    size_t count = record->triangle_count;
    uint32_t(*triangles)[3] = calloc(count, sizeof *triangles);
    if (triangles == NULL) {
        COMPLAIN("out of memory");
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        winding_corners(&winding, i, triangles[count - 1 - i]);
    }
    bind_buffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *triangles), triangles,
                 GL_STATIC_DRAW);
    free(triangles);
    return true;
}

bool meshes_draw(struct meshes *meshes, const struct mesh_draw *draw) {
    bool is_cube = draw->mesh == MESH_CUBE || draw->mesh == MESH_CUBE_CORNER;
    const struct fmt_tables *tables = is_cube ? &cube_tables : meshes->tables;
    uint32_t mesh = is_cube ? 0 : draw->mesh;
    point_attributes(is_cube ? &meshes->cube : &meshes->file, tables, mesh,
                     is_cube ? 0 : meshes->states[mesh].deformed);
    size_t count = 3 * (size_t)tables->meshes[mesh].triangle_count;
    size_t first = 0;
    if (draw->indices != NULL) {
        bind_buffer(GL_ELEMENT_ARRAY_BUFFER, &meshes->given_indices);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *draw->indices),
                     draw->indices, GL_STREAM_DRAW);
    } else if (!draw->reordered || is_cube) {
        first = tables->meshes[mesh].first_index;
    } else if (!bind_reordered_indices(meshes, mesh)) {
        return false;
    }
    glDrawElementsInstanced(GL_TRIANGLES,
                            (GLsizei)(draw->mesh == MESH_CUBE_CORNER ? count / 2 : count),
                            GL_UNSIGNED_INT, buffer_offset(first * sizeof(uint32_t)), draw->copies);
    return true;
}
