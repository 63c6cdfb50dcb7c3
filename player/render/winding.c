#include "player/render/winding.h"

struct winding winding_of(const struct fmt_tables *tables, const struct fmt_mesh *mesh) {
    struct winding winding = {.positions = tables->vectors + mesh->positions,
                              .indices = tables->indices + mesh->first_index};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        winding.centroid = vec3_add_scaled(winding.centroid, 1.0 / mesh->vertex_count,
                                           vec3_from_floats(winding.positions[i].v));
    }
    return winding;
}

void winding_corners(const struct winding *winding, size_t triangle, uint32_t corners[3]) {
    const uint32_t *given = winding->indices + 3 * triangle;
    vec3 p[3];
    for (size_t k = 0; k < 3; k++) {
        p[k] = vec3_sub(vec3_from_floats(winding->positions[given[k]].v), winding->centroid);
    }
    bool faces_inwards = vec3_dot(p[0], vec3_cross(p[1], p[2])) < 0;
    corners[0] = given[faces_inwards];
    corners[1] = given[!faces_inwards];
    corners[2] = given[2];
}
