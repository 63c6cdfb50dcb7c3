#include "player/render/gl/blend/topology.h"

#include "player/render/winding.h"

#include <stdlib.h>

enum {
    MOST_TILES = 256,              /* every pair is checked */
    MOST_CONVEXITY_TESTS = 1 << 22 /* of a vertex against a triangle */
};

/* How far from a plane a vertex may lie, as a share of the mesh's radius: a float's rounding. */
static const double FLATNESS = 1e-6;

/* The same for a convex mesh, whose small faces magnify that rounding. */
static const double CONVEXITY = 2e-5;

/* And for one whose file has few decimals. */
static const double NEAR_CONVEXITY = 1e-3;

/* And how far within each face its centroid must be, to tell the inside from the outside. */
static const double LEAST_THICKNESS = 2e-3;

struct triangle {
    vec3 corners[3];
    vec3 normal; /* of any length */
};

void topologies_free(struct topologies *topologies) {
    free(topologies->meshes.items);
}

static struct triangle triangle_of(const struct winding *mesh, size_t index) {
    uint32_t corners[3];
    winding_corners(mesh, index, corners);
    struct triangle triangle;
    vec3 *p = triangle.corners;
    for (size_t k = 0; k < 3; k++) {
        p[k] = vec3_from_floats(mesh->positions[corners[k]].v);
    }
    triangle.normal = vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0]));
    return triangle;
}

/* ---- Tilings ---- */

/* Whether one of a's edges has all of b on it or outside it. */
static bool separates(const struct triangle *a, const struct triangle *b) {
    for (size_t i = 0; i < 3; i++) {
        vec3 edge = vec3_sub(a->corners[(i + 1) % 3], a->corners[i]);
        bool outside = true;
        for (size_t k = 0; k < 3; k++) {
            vec3 turn = vec3_cross(edge, vec3_sub(b->corners[k], a->corners[i]));
            outside &= vec3_dot(turn, a->normal) <= 0;
        }
        if (outside) {
            return true;
        }
    }
    return false;
}

static bool is_in_plane(const struct triangle *triangle, const struct triangle *plane,
                        double tolerance) {
    vec3 normal = vec3_unit(plane->normal);
    bool inside = true;
    for (size_t k = 0; k < 3; k++) {
        inside &=
            fabs(vec3_dot(vec3_sub(triangle->corners[k], plane->corners[0]), normal)) <= tolerance;
    }
    return inside;
}

static bool is_tiling(const struct fmt_mesh *record, const struct winding *mesh) {
    if (record->triangle_count > MOST_TILES) {
        return false;
    }
    struct triangle triangles[MOST_TILES];
    size_t largest = 0;
    for (size_t i = 0; i < record->triangle_count; i++) {
        triangles[i] = triangle_of(mesh, i);
        if (vec3_length(triangles[i].normal) > vec3_length(triangles[largest].normal)) {
            largest = i;
        }
    }
    bool tiling = true;
    for (size_t i = 0; tiling && i < record->triangle_count; i++) {
        tiling = is_in_plane(&triangles[i], &triangles[largest], FLATNESS * record->radius);
        for (size_t k = 0; tiling && k < i; k++) {
            tiling =
                separates(&triangles[i], &triangles[k]) || separates(&triangles[k], &triangles[i]);
        }
    }
    return tiling;
}

/* ---- Convex surfaces ---- */

/* By Van Oosterom and Strackee's formula. */
static double solid_angle(const struct triangle *triangle, vec3 eye) {
    vec3 a = vec3_unit(vec3_sub(triangle->corners[0], eye));
    vec3 b = vec3_unit(vec3_sub(triangle->corners[1], eye));
    vec3 c = vec3_unit(vec3_sub(triangle->corners[2], eye));
    return 2 * atan2(vec3_dot(a, vec3_cross(b, c)),
                     1 + vec3_dot(a, b) + vec3_dot(b, c) + vec3_dot(c, a));
}

/* How far the vertices reach in front of a triangle, or infinity unless the centroid is well behind
 * it. One with no area faces nowhere, and does no harm. */
static double protrusion(const struct fmt_mesh *record, const struct winding *mesh,
                         const struct triangle *triangle) {
    vec3 outward = vec3_unit(triangle->normal);
    double height = vec3_dot(outward, triangle->corners[0]);
    if (!(vec3_dot(outward, mesh->centroid) < height - LEAST_THICKNESS * record->radius) &&
        vec3_length(outward) != 0) {
        return INFINITY;
    }
    double highest = height;
    for (uint32_t i = 0; i < record->vertex_count; i++) {
        highest = max_of(highest, vec3_dot(outward, vec3_from_floats(mesh->positions[i].v)));
    }
    return highest - height;
}

/* The triangles must all lie on the convex hull, and go just once round the centroid. */
static enum topology find_convexity(const struct fmt_mesh *record, const struct winding *mesh) {
    double most = 0;
    double turns = 0;
    for (size_t i = 0; i < record->triangle_count; i++) {
        struct triangle triangle = triangle_of(mesh, i);
        most = max_of(most, protrusion(record, mesh, &triangle));
        if (most > NEAR_CONVEXITY * record->radius) {
            return TOPOLOGY_OTHER;
        }
        turns += solid_angle(&triangle, mesh->centroid) / (4 * MATH_PI);
    }
    if (!(fabs(turns - 1) < FLATNESS)) {
        return TOPOLOGY_OTHER;
    }
    return most <= CONVEXITY * record->radius ? TOPOLOGY_CONVEX : TOPOLOGY_NEARLY_CONVEX;
}

static enum topology find_topology(const struct fmt_tables *tables, const struct fmt_mesh *record) {
    if (record->morph_positions != FMT_NONE ||
        (uint64_t)record->triangle_count * record->vertex_count > MOST_CONVEXITY_TESTS) {
        return TOPOLOGY_OTHER;
    }
    struct winding mesh = winding_of(tables, record);
    if (is_tiling(record, &mesh)) {
        return TOPOLOGY_TILING;
    }
    return find_convexity(record, &mesh);
}

enum topology topology_of(struct topologies *topologies, const struct fmt_tables *tables,
                          const struct shape_mesh *shape) {
    uint32_t mesh = shape->index;
    if (shape->deforms) {
        return TOPOLOGY_OTHER;
    }
    while (topologies->meshes.count <= mesh) {
        if (!ARRAY_PUSH(&topologies->meshes, TOPOLOGY_UNKNOWN)) {
            return TOPOLOGY_OTHER;
        }
    }
    uint8_t *known = &topologies->meshes.items[mesh];
    if (*known == TOPOLOGY_UNKNOWN) {
        *known = (uint8_t)find_topology(tables, &tables->meshes[mesh]);
    }
    return *known;
}
