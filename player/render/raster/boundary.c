/* With every triangle turned anticlockwise, an edge that two share runs both ways, and cancels. */
#include "player/render/raster/boundary.h"

#include <stdlib.h>

enum {
    MOST_CONVEX_CORNERS = 64 /* telling costs their square */
};

struct edge {
    uint32_t from, to;
};

struct edges {
    struct edge *items;
    size_t count;
};

static bool is_still_and_level(const struct shape_mesh *mesh) {
    const struct fmt_mesh *record = mesh->record;
    bool is_level = record->morph_positions == FMT_NONE && !mesh->deforms;
    for (uint32_t i = 1; is_level && i < record->vertex_count; i++) {
        is_level = mesh->positions[i].v[2] == mesh->positions[0].v[2];
    }
    return is_level;
}

/* Positive if a vertex lies to the left of an edge. */
static double side_of(const struct shape_mesh *mesh, struct edge edge, uint32_t vertex) {
    vec3 from = vec3_from_floats(mesh->positions[edge.from].v);
    return vec3_cross(vec3_sub(vec3_from_floats(mesh->positions[edge.to].v), from),
                      vec3_sub(vec3_from_floats(mesh->positions[vertex].v), from))
        .z;
}

static uint64_t key_of(struct edge edge) {
    return edge.from < edge.to ? (uint64_t)edge.from << 32 | edge.to
                               : (uint64_t)edge.to << 32 | edge.from;
}

static int compare_edges(const void *left, const void *right) {
    uint64_t a = key_of(*(const struct edge *)left);
    uint64_t b = key_of(*(const struct edge *)right);
    return (a > b) - (a < b);
}

/* `edges` has room for three to a triangle. */
static void find_edges(const struct shape_mesh *mesh, struct edges *edges) {
    struct edge *items = edges->items;
    size_t count = 3 * (size_t)mesh->record->triangle_count;
    for (size_t i = 0; i < count; i += 3) {
        const uint32_t *corners = mesh->indices + i;
        size_t turn = side_of(mesh, (struct edge){corners[0], corners[1]}, corners[2]) < 0 ? 2 : 1;
        for (size_t k = 0; k < 3; k++) {
            items[i + k] = (struct edge){corners[k], corners[(k + turn) % 3]};
        }
    }
    qsort(items, count, sizeof *items, compare_edges);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept > 0 && items[kept - 1].from == items[i].to &&
            items[kept - 1].to == items[i].from) {
            kept--;
        } else {
            items[kept++] = items[i];
        }
    }
    edges->count = kept;
}

/* Puts the edges end to end, if they make one loop round a convex polygon. */
static bool order_if_convex(const struct shape_mesh *mesh, struct edges *edges) {
    struct edge *items = edges->items;
    bool is_convex = edges->count <= MOST_CONVEX_CORNERS;
    for (size_t i = 0; is_convex && i < edges->count; i++) {
        size_t next = i;
        while (i > 0 && next < edges->count && items[next].from != items[i - 1].to) {
            next++;
        }
        if (next == edges->count) {
            return false;
        }
        struct edge edge = items[next];
        items[next] = items[i];
        items[i] = edge;
        for (size_t k = 0; k < edges->count; k++) {
            is_convex &= side_of(mesh, edge, items[k].from) >= 0;
        }
    }
    return is_convex;
}

static void add_point(struct boundary *boundary, const struct shape_mesh *mesh, uint32_t vertex) {
    vec3 point = shape_vertex(mesh, vertex);
    boundary->points[boundary->count][0] = point.x;
    boundary->points[boundary->count++][1] = point.y;
    boundary->z = point.z;
}

static struct boundary *gather_points(const struct shape_mesh *mesh, struct edges *edges) {
    struct boundary *boundary =
        calloc(1, sizeof *boundary + 2 * edges->count * sizeof *boundary->points);
    if (boundary == NULL) {
        return NULL;
    }
    boundary->is_convex = order_if_convex(mesh, edges);
    for (size_t i = 0; i < edges->count; i++) {
        add_point(boundary, mesh, edges->items[i].from);
        if (!boundary->is_convex || (i + 1 == edges->count && boundary->count % 2 == 1)) {
            add_point(boundary, mesh, edges->items[i].to);
        }
    }
    return boundary;
}

struct boundary *boundary_of(const struct shape_mesh *mesh) {
    if (mesh->record->triangle_count == 0 || !is_still_and_level(mesh)) {
        return calloc(1, sizeof(struct boundary));
    }
    struct edges edges = {reallocarray(NULL, mesh->record->triangle_count, 3 * sizeof(struct edge)),
                          0};
    if (edges.items == NULL) {
        return NULL;
    }
    find_edges(mesh, &edges);
    struct boundary *boundary = gather_points(mesh, &edges);
    free(edges.items);
    return boundary;
}
