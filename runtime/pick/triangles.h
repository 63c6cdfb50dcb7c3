/* Offers the triangles of a mesh, a cube or a box to a test. It is inline so that each caller gets
 * a loop with its own tests compiled in. */
#ifndef RUNTIME_PICK_TRIANGLES_H
#define RUNTIME_PICK_TRIANGLES_H

#include "runtime/pick/pick.h"

/* Whether anything in a box of a mesh's hierarchy could pass the triangle test. */
typedef bool box_test(void *context, const struct fmt_bound *bound);

/* `face` is -1 for a cube or a box. */
typedef void triangle_test(void *context, const vec3 corners[3], int32_t face);

#define TRIANGLES_INLINE static inline __attribute__((always_inline))

TRIANGLES_INLINE void triangles_of_box(const struct box *box, triangle_test *test, void *context) {
    static const uint8_t triangles[12][3] = {{0, 1, 3}, {0, 3, 2}, {4, 5, 7}, {4, 7, 6},
                                             {0, 1, 5}, {0, 5, 4}, {2, 3, 7}, {2, 7, 6},
                                             {0, 2, 6}, {0, 6, 4}, {1, 3, 7}, {1, 7, 5}};
    for (size_t i = 0; i < COUNT_OF(triangles); i++) {
        const vec3 corners[3] = {box_corner(box, triangles[i][0]), box_corner(box, triangles[i][1]),
                                 box_corner(box, triangles[i][2])};
        test(context, corners, -1);
    }
}

TRIANGLES_INLINE void triangles_in_run(const struct shape_mesh *mesh, const uint32_t *faces,
                                       size_t first, size_t count, triangle_test *test,
                                       void *context) {
    for (size_t i = first; i < first + count; i++) {
        const uint32_t *indices = mesh->indices + 3 * i;
        const vec3 corners[3] = {shape_vertex(mesh, indices[0]), shape_vertex(mesh, indices[1]),
                                 shape_vertex(mesh, indices[2])};
        test(context, corners, (int32_t)(faces[i] >> FMT_FACE_SHIFT));
    }
}

/* A search of a large mesh mostly waits for memory. So it takes turns among several stretches of
 * the hierarchy, and saves up the leaves that it finds, fetching ahead for each. */
enum {
    SEARCH_STRETCHES = 16,
    SEARCH_LEAVES = 32
};

struct bvh_search {
    const struct fmt_bound *bounds;
    const uint32_t *indices;
    struct stretch {
        uint32_t next, end;
    } stretches[SEARCH_STRETCHES];
    size_t stretch_count;
    const struct fmt_bound *leaves[SEARCH_LEAVES];
    size_t leaf_count;
};

/* A box may straddle two lines of the cache, and its first child is wanted next. */
TRIANGLES_INLINE void fetch_box(const struct bvh_search *search, uint32_t index) {
    __builtin_prefetch(search->bounds + index);
    __builtin_prefetch((const char *)(search->bounds + index) + 2 * sizeof *search->bounds - 1);
}

/* Tests the next box of a stretch. On entering one, it hands what follows to a new stretch. */
TRIANGLES_INLINE void search_step(struct bvh_search *search, struct stretch *stretch,
                                  box_test *may_hold, void *context) {
    const struct fmt_bound *bound = &search->bounds[stretch->next++];
    bool near = may_hold(context, bound);
    if (bound->count > 0 && near) {
        search->leaves[search->leaf_count++] = bound;
        __builtin_prefetch(search->indices + 3 * (size_t)bound->first);
        __builtin_prefetch(search->indices + 3 * ((size_t)bound->first + bound->count) - 1);
    } else if (bound->count == 0 && !near) {
        stretch->next = bound->first;
    } else if (near && bound->first < stretch->end && search->stretch_count < SEARCH_STRETCHES) {
        search->stretches[search->stretch_count++] = (struct stretch){bound->first, stretch->end};
        stretch->end = bound->first;
        fetch_box(search, bound->first);
    }
    fetch_box(search, stretch->next);
}

/* Finds more leaves, until they fill their list or the search ends. */
TRIANGLES_INLINE void search_leaves(struct bvh_search *search, box_test *may_hold, void *context) {
    search->leaf_count = 0;
    while (search->stretch_count > 0 && search->leaf_count <= SEARCH_LEAVES - SEARCH_STRETCHES) {
        for (size_t i = search->stretch_count; i-- > 0;) {
            struct stretch *stretch = &search->stretches[i];
            search_step(search, stretch, may_hold, context);
            if (stretch->next >= stretch->end) {
                *stretch = search->stretches[--search->stretch_count];
            }
        }
    }
}

TRIANGLES_INLINE void fetch_corners(const struct shape_mesh *mesh, const struct fmt_bound *leaf) {
    for (size_t i = 3 * (size_t)leaf->first; i < 3 * ((size_t)leaf->first + leaf->count); i++) {
        __builtin_prefetch(mesh->positions + mesh->indices[i]);
    }
}

TRIANGLES_INLINE void triangles_of_mesh(const struct pose *pose, const struct fmt_node *node,
                                        box_test *may_hold, triangle_test *test, void *context) {
    struct shape_mesh mesh = shape_mesh(pose, node);
    const struct fmt_mesh *record = mesh.record;
    const uint32_t *faces = pose->tables->faces + record->first_face;
    /* The boxes hold both forms of a morph, and so every blend of them, but nothing beyond. */
    if (record->bound_count == 0 || mesh.weight < 0 || mesh.weight > 1) {
        triangles_in_run(&mesh, faces, 0, record->triangle_count, test, context);
        return;
    }
    struct bvh_search search = {.bounds = pose->tables->bounds + record->first_bound,
                                .indices = mesh.indices,
                                .stretches = {{0, record->bound_count}},
                                .stretch_count = 1};
    while (search.stretch_count > 0) {
        search_leaves(&search, may_hold, context);
        for (size_t i = 0; i < search.leaf_count; i++) {
            fetch_corners(&mesh, search.leaves[i]);
            __builtin_prefetch(faces + search.leaves[i]->first);
        }
        for (size_t i = 0; i < search.leaf_count; i++) {
            triangles_in_run(&mesh, faces, search.leaves[i]->first, search.leaves[i]->count, test,
                             context);
        }
    }
}

/* The drawable's mesh, if it has a hierarchy. */
static inline const struct fmt_mesh *drawable_bvh(const struct pose *pose,
                                                  const struct drawable *drawable) {
    const struct fmt_node *node = drawable->frame->node;
    bool is_mesh = drawable->kind == DRAWABLE_SHAPE && node->kind == FMT_MESH;
    const struct fmt_mesh *mesh = is_mesh ? &pose->tables->meshes[node->first] : NULL;
    return mesh != NULL && mesh->bound_count > 0 ? mesh : NULL;
}

static inline bool drawable_is_sphere(const struct drawable *drawable) {
    return drawable->kind == DRAWABLE_SHAPE && drawable->frame->node->kind == FMT_SPHERE;
}

/* For any drawable but a sphere or a dot. */
TRIANGLES_INLINE void triangles_of_drawable(const struct pose *pose,
                                            const struct drawable *drawable, box_test *may_hold,
                                            triangle_test *test, void *context) {
    if (drawable->kind == DRAWABLE_SHAPE && drawable->frame->node->kind == FMT_MESH) {
        triangles_of_mesh(pose, drawable->frame->node, may_hold, test, context);
    } else {
        triangles_of_box(&drawable->frame->state->box, test, context);
    }
}

#endif
