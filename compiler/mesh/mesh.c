#include "compiler/mesh/mesh.h"

void mesh_set_positions(struct heap *heap, struct mesh *mesh, const vec3 *positions, size_t count) {
    struct extent extent = EXTENT_EMPTY;
    for (size_t i = 0; i < count; i++) {
        extent_add(&extent, positions[i]);
    }
    mesh->origin = extent_origin(extent);
    struct fmt_float3 *floats = HEAP_EXTEND(heap, &mesh->positions, count);
    for (size_t i = 0; i < count; i++) {
        floats[i] = mesh_floats(vec3_sub(positions[i], mesh->origin));
    }
}

void mesh_choose_origin(struct mesh *mesh) {
    mesh->origin = extent_origin(mesh_extent(mesh));
    for (size_t i = 0; vec3_length(mesh->origin) > 0 && i < mesh->positions.count; i++) {
        struct fmt_float3 *position = &mesh->positions.items[i];
        *position = mesh_floats(vec3_sub(vec3_from_floats(position->v), mesh->origin));
    }
}

void mesh_number_triangles(struct heap *heap, struct mesh *mesh) {
    uint32_t first = (uint32_t)mesh->faces.count;
    uint32_t count = (uint32_t)(mesh->triangles.count / 3) - first;
    uint32_t *faces = HEAP_EXTEND(heap, &mesh->faces, count);
    for (uint32_t i = 0; i < count; i++) {
        faces[i] = (first + i) << FMT_FACE_SHIFT | polygon_fan_outline(2, 3);
    }
}

struct extent mesh_extent(const struct mesh *mesh) {
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < mesh->positions.count; i++) {
        const float *position = mesh->positions.items[i].v;
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = position[axis] < low[axis] ? position[axis] : low[axis];
            high[axis] = position[axis] > high[axis] ? position[axis] : high[axis];
        }
    }
    return (struct extent){vec3_add(mesh->origin, vec3_from_floats(low)),
                           vec3_add(mesh->origin, vec3_from_floats(high))};
}

size_t mesh_bytes(const struct mesh *mesh) {
    size_t vectors = mesh->positions.count + mesh->normals.count + mesh->colors.count;
    size_t words = 2 * mesh->uvs.count + mesh->alphas.count + mesh->welds.count +
                   mesh->triangles.count + mesh->faces.count + mesh->lines.count +
                   mesh->points.count;
    return sizeof *mesh + vectors * sizeof(struct fmt_float3) + words * sizeof(uint32_t);
}

void mesh_discard(struct mesh *mesh) {
    HEAP_DISCARD(&mesh->positions);
    HEAP_DISCARD(&mesh->normals);
    HEAP_DISCARD(&mesh->colors);
    HEAP_DISCARD(&mesh->uvs);
    HEAP_DISCARD(&mesh->alphas);
    HEAP_DISCARD(&mesh->welds);
    HEAP_DISCARD(&mesh->triangles);
    HEAP_DISCARD(&mesh->faces);
    HEAP_DISCARD(&mesh->lines);
    HEAP_DISCARD(&mesh->points);
}
