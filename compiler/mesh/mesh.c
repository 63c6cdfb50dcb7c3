#include "compiler/mesh/mesh.h"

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
