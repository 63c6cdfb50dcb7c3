#include "player/render/gl/paint/polyhedron.h"

#include <stdlib.h>
#include <string.h>

static bool are_equal(vec3 a, vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static vec3 vector_at(const struct fmt_tables *tables, uint32_t first, uint32_t index) {
    return first == FMT_NONE ? (vec3){0, 0, 0} : vec3_from_floats(tables->vectors[first + index].v);
}

/* False if there is no room for another point. */
static bool find_point(struct polyhedron *form, vec3 point, uint8_t *index) {
    for (*index = 0; *index < form->point_count; ++*index) {
        if (are_equal(form->points[*index], point)) {
            return true;
        }
    }
    if (form->point_count == POLYHEDRON_POINTS) {
        return false;
    }
    form->points[form->point_count++] = point;
    return true;
}

/* False if the triangle is not flat-shaded, in one colour. */
static bool add_facet(struct polyhedron *form, const struct fmt_tables *tables,
                      const struct fmt_mesh *mesh, const uint32_t indices[3]) {
    struct facet *facet = &form->facets[form->facet_count++];
    vec3 normal = vector_at(tables, mesh->normals, indices[0]);
    vec3 color = vector_at(tables, mesh->colors, indices[0]);
    vec3 corners[3];
    for (size_t i = 0; i < 3; i++) {
        corners[i] = vec3_add(vector_at(tables, mesh->positions, indices[i]),
                              vec3_from_doubles(mesh->origin));
        if (!find_point(form, corners[i], &facet->corners[i]) ||
            !are_equal(normal, vector_at(tables, mesh->normals, indices[i])) ||
            !are_equal(color, vector_at(tables, mesh->colors, indices[i]))) {
            return false;
        }
    }
    vec3 across =
        vec3_unit(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
    facet->plane = (vec4){across.x, across.y, across.z, -vec3_dot(across, corners[0])};
    facet->normal = normal;
    facet->has_normal = !are_equal(normal, (vec3){0, 0, 0});
    facet->color = mesh->colors == FMT_NONE ? FMT_NONE : mesh->colors + indices[2];
    facet->as_before = form->facet_count > 1 && facet->color == FMT_NONE &&
                       are_equal(across, vec4_xyz(facet[-1].plane)) &&
                       facet->plane.w == facet[-1].plane.w &&
                       are_equal(facet->normal, facet[-1].normal);
    return true;
}

/* Whether each edge has two triangles, and no triangle is there twice. */
static bool is_closed(const struct polyhedron *form) {
    uint8_t uses[POLYHEDRON_POINTS][POLYHEDRON_POINTS] = {0};
    uint32_t opposite[POLYHEDRON_POINTS][POLYHEDRON_POINTS] = {0};
    for (uint32_t i = 0; i < 3 * form->facet_count; i++) {
        const uint8_t *corners = form->facets[i / 3].corners;
        uint8_t a = corners[i % 3];
        uint8_t b = corners[(i + 1) % 3];
        uses[b][a] = ++uses[a][b];
        opposite[b][a] = opposite[a][b] ^= 1U << corners[(i + 2) % 3];
    }
    bool closed = true;
    for (uint32_t a = 0; a < form->point_count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            closed &= uses[a][b] == 0 || (uses[a][b] == 2 && opposite[a][b] != 0);
        }
    }
    return closed;
}

/* Turns each plane to face away from the points. False if they lie on both sides of one, or
 * neither.
 */
static bool face_outwards(struct polyhedron *form, double tolerance) {
    bool convex = true;
    for (uint32_t i = 0; i < form->facet_count; i++) {
        vec4 *plane = &form->facets[i].plane;
        bool above = false;
        bool below = false;
        for (uint32_t k = 0; k < form->point_count; k++) {
            above |= vec4_at(*plane, form->points[k]) > tolerance;
            below |= vec4_at(*plane, form->points[k]) < -tolerance;
        }
        *plane = vec4_scale(*plane, above ? -1 : 1);
        convex &= above != below;
    }
    return convex;
}

struct polyhedron *polyhedron_make(const struct fmt_tables *tables, const struct fmt_mesh *mesh) {
    bool suits = mesh->triangle_count <= POLYHEDRON_TRIANGLES && mesh->morph_positions == FMT_NONE;
    size_t facets = suits ? mesh->triangle_count : 0;
    size_t points = 3 * facets < POLYHEDRON_POINTS ? 3 * facets : POLYHEDRON_POINTS;
    struct polyhedron *form =
        calloc(1, sizeof *form + facets * sizeof *form->facets + points * sizeof *form->points);
    if (form == NULL) {
        return NULL;
    }
    form->points = (vec3 *)(form->facets + facets);
    for (size_t i = 0; suits && i < facets; i++) {
        suits = add_facet(form, tables, mesh, tables->indices + mesh->first_index + 3 * i);
    }
    form->facet_count = suits ? form->facet_count : 0;
    form->convex = is_closed(form) && face_outwards(form, 1e-6 * mesh->radius);
    return form;
}
