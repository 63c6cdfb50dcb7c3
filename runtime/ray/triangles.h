/* Offers the triangles of a mesh, a cube or a box to a test. It is inline so that each caller gets
 * a loop with its own tests compiled in. */
#ifndef RUNTIME_RAY_TRIANGLES_H
#define RUNTIME_RAY_TRIANGLES_H

#include "runtime/pose/shape.h"

/* Whether anything in a box of a mesh's BVH could pass the triangle test. */
typedef bool box_test(void *context, const struct fmt_bound *bound);

/* `triangle` is its index in the mesh, or FMT_NONE for a cube or a box. */
typedef void triangle_test(void *context, const vec3 corners[3], uint32_t triangle);

struct triangle_point {
    vec3 point;
    double u, v; /* the weights of the second and third corner */
};

/* Where a ray's line meets a triangle, if it does. Seen along the ray, each corner's weight is the
 * area that the opposite side makes with the ray. Two triangles get exactly opposite areas for a
 * side that they share, so the test is watertight. */
ALWAYS_INLINE bool triangle_point_of(const vec3 corners[3], vec3 areas,
                                     struct triangle_point *found) {
    double least = min_of(areas.x, min_of(areas.y, areas.z));
    double most = max_of(areas.x, max_of(areas.y, areas.z));
    if ((least < 0) == (most > 0)) {
        return false;
    }
    vec3 weights = vec3_scale(areas, 1 / (areas.x + areas.y + areas.z));
    vec3 point = vec3_add_scaled(corners[0], weights.y, vec3_sub(corners[1], corners[0]));
    point = vec3_add_scaled(point, weights.z, vec3_sub(corners[2], corners[0]));
    *found = (struct triangle_point){point, weights.y, weights.z};
    return true;
}

ALWAYS_INLINE void triangles_of_box(const struct box *box, triangle_test *test, void *context) {
    static const uint8_t triangles[12][3] = {{0, 1, 3}, {0, 3, 2}, {4, 5, 7}, {4, 7, 6},
                                             {0, 1, 5}, {0, 5, 4}, {2, 3, 7}, {2, 7, 6},
                                             {0, 2, 6}, {0, 6, 4}, {1, 3, 7}, {1, 7, 5}};
    for (size_t i = 0; i < COUNT_OF(triangles); i++) {
        const vec3 corners[3] = {box_corner(box, triangles[i][0]), box_corner(box, triangles[i][1]),
                                 box_corner(box, triangles[i][2])};
        test(context, corners, FMT_NONE);
    }
}

ALWAYS_INLINE void triangles_in_run(const struct shape_mesh *mesh, size_t first, size_t count,
                                    triangle_test *test, void *context) {
    for (size_t i = first; i < first + count; i++) {
        const uint32_t *indices = mesh->indices + 3 * i;
        const vec3 corners[3] = {shape_vertex(mesh, indices[0]), shape_vertex(mesh, indices[1]),
                                 shape_vertex(mesh, indices[2])};
        test(context, corners, (uint32_t)i);
    }
}

/* Boxes of a mesh's BVH that are still to be searched: whole subtrees, in depth-first order. */
struct bvh_range {
    uint32_t next, end;
};

/* A search of a large mesh mostly waits for memory. So it takes turns among several ranges of
 * the BVH, and saves up the leaves that it finds, fetching ahead for each. */
enum {
    SEARCH_RANGES = 16,
    SEARCH_LEAVES = 32
};

struct bvh_search {
    const struct fmt_bound *bounds;
    const uint32_t *indices;
    struct bvh_range ranges[SEARCH_RANGES];
    size_t range_count;
    const struct fmt_bound *leaves[SEARCH_LEAVES];
    size_t leaf_count;
};

/* A box may straddle two lines of the cache, and its first child is wanted next. */
ALWAYS_INLINE void prefetch_box(const struct bvh_search *search, uint32_t index) {
    __builtin_prefetch(search->bounds + index);
    __builtin_prefetch((const char *)(search->bounds + index) + 2 * sizeof *search->bounds - 1);
}

/* Tests the next box of a range. On entering one, it hands what follows to a new range. */
ALWAYS_INLINE void search_step(struct bvh_search *search, struct bvh_range *range,
                               box_test *box_passes, void *context) {
    const struct fmt_bound *bound = &search->bounds[range->next++];
    bool passes = box_passes(context, bound);
    if (bound->count > 0 && passes) {
        search->leaves[search->leaf_count++] = bound;
        __builtin_prefetch(search->indices + 3 * (size_t)bound->first);
        __builtin_prefetch(search->indices + 3 * ((size_t)bound->first + bound->count) - 1);
    } else if (bound->count == 0 && !passes) {
        range->next = bound->first;
    } else if (passes && bound->first < range->end && search->range_count < SEARCH_RANGES) {
        search->ranges[search->range_count++] = (struct bvh_range){bound->first, range->end};
        range->end = bound->first;
        prefetch_box(search, bound->first);
    }
    prefetch_box(search, range->next);
}

/* Finds more leaves, until they fill their list or the search ends. */
ALWAYS_INLINE void search_leaves(struct bvh_search *search, box_test *box_passes, void *context) {
    search->leaf_count = 0;
    while (search->range_count > 0 && search->leaf_count <= SEARCH_LEAVES - SEARCH_RANGES) {
        for (size_t i = search->range_count; i-- > 0;) {
            struct bvh_range *range = &search->ranges[i];
            search_step(search, range, box_passes, context);
            if (range->next >= range->end) {
                *range = search->ranges[--search->range_count];
            }
        }
    }
}

ALWAYS_INLINE void prefetch_corners(const struct shape_mesh *mesh, const struct fmt_bound *leaf) {
    for (size_t i = 3 * (size_t)leaf->first; i < 3 * ((size_t)leaf->first + leaf->count); i++) {
        __builtin_prefetch(mesh->positions + mesh->indices[i]);
    }
}

/* Offers the triangles of every leaf whose box, and whose ancestors' boxes, pass. */
ALWAYS_INLINE void triangles_in_bvh(const struct shape_mesh *mesh, const struct fmt_bound *bounds,
                                    box_test *box_passes, void *box_context, triangle_test *test,
                                    void *context) {
    struct bvh_search search = {.bounds = bounds,
                                .indices = mesh->indices,
                                .ranges = {{0, mesh->record->bound_count}},
                                .range_count = 1};
    while (search.range_count > 0) {
        search_leaves(&search, box_passes, box_context);
        for (size_t i = 0; i < search.leaf_count; i++) {
            prefetch_corners(mesh, search.leaves[i]);
            __builtin_prefetch(mesh->faces + search.leaves[i]->first);
        }
        for (size_t i = 0; i < search.leaf_count; i++) {
            triangles_in_run(mesh, search.leaves[i]->first, search.leaves[i]->count, test, context);
        }
    }
}

#endif
