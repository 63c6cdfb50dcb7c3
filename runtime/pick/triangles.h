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
    const struct fmt_bound *bounds = pose->tables->bounds + record->first_bound;
    for (uint32_t i = 0; i < record->bound_count;) {
        const struct fmt_bound *bound = &bounds[i];
        uint32_t after = bound->count > 0 ? i + 1 : bound->first;
        __builtin_prefetch(bounds + after);
        bool near = may_hold(context, bound);
        if (near) {
            triangles_in_run(&mesh, faces, bound->first, bound->count, test, context);
        }
        i = near ? i + 1 : after;
    }
}

/* The sight's mesh, if it has a hierarchy. */
static inline const struct fmt_mesh *sight_hierarchy(const struct pose *pose,
                                                     const struct sight *sight) {
    const struct fmt_node *node = sight->frame->node;
    bool is_mesh = sight->kind == SIGHT_SHAPE && node->kind == FMT_MESH;
    const struct fmt_mesh *mesh = is_mesh ? &pose->tables->meshes[node->first] : NULL;
    return mesh != NULL && mesh->bound_count > 0 ? mesh : NULL;
}

static inline bool sight_is_sphere(const struct sight *sight) {
    return sight->kind == SIGHT_SHAPE && sight->frame->node->kind == FMT_SPHERE;
}

/* For any sight but a sphere or a dot. */
TRIANGLES_INLINE void triangles_of_sight(const struct pose *pose, const struct sight *sight,
                                         box_test *may_hold, triangle_test *test, void *context) {
    if (sight->kind == SIGHT_SHAPE && sight->frame->node->kind == FMT_MESH) {
        triangles_of_mesh(pose, sight->frame->node, may_hold, test, context);
    } else {
        triangles_of_box(&sight->frame->state->box, test, context);
    }
}

#endif
