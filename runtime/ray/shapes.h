/* Where a ray crosses the shape at hand, in the shape's own frame. Only traverse.c includes it. */
#ifndef RUNTIME_RAY_SHAPES_H
#define RUNTIME_RAY_SHAPES_H

#include "runtime/ray/blocks.h"
#include "runtime/ray/crossings.h"
#include "runtime/ray/triangles.h"

ALWAYS_INLINE void count_primitive(struct traversal *traversal) {
    traversal->scratch->work.primitives++;
    traversal->scratch->work.steps++;
}

ALWAYS_INLINE void intersect_sphere(struct traversal *traversal, double radius) {
    const struct local_ray *ray = traversal->hit.ray;
    struct ray_line line = ray_line(ray, ray->w);
    double squared = radius * radius - double_quad_dot(line.origin, line.origin);
    count_primitive(traversal);
    if (line.is_sound && squared > 0) {
        double_quad half_chord = line.direction * sqrt(squared);
        double_quad near = line.origin - half_chord;
        double_quad far = line.origin + half_chord;
        cross_at(traversal, (vec3){near[0], near[1], near[2]}, FMT_NONE, 0, 0);
        cross_at(traversal, (vec3){far[0], far[1], far[2]}, FMT_NONE, 0, 0);
    }
}

static void intersect_triangle(void *context, const vec3 corners[3], uint32_t triangle) {
    struct traversal *traversal = context;
    double_quad a = ray_at(traversal->hit.ray, corners[0]);
    double_quad b = ray_at(traversal->hit.ray, corners[1]);
    double_quad c = ray_at(traversal->hit.ray, corners[2]);
    vec3 areas = vec3_cross((vec3){a[RAY_ACROSS], b[RAY_ACROSS], c[RAY_ACROSS]},
                            (vec3){a[RAY_UP], b[RAY_UP], c[RAY_UP]});
    struct triangle_point found;
    count_primitive(traversal);
    if (triangle_point_of(corners, areas, &found)) {
        cross_at(traversal, found.point, triangle, found.u, found.v);
    }
}

/* ---- A mesh with a BVH of the pose's ---- */

ALWAYS_INLINE void intersect_block(struct traversal *traversal, const struct mesh_bvh *bvh,
                                   const struct shear *shear, uint32_t leaf) {
    const struct triangle_block *block = &bvh->blocks.items[leaf];
    for (unsigned lanes = sift_block(shear, block);
         lanes != 0 && block->triangles[__builtin_ctz(lanes)] != FMT_NONE; lanes &= lanes - 1) {
        uint32_t triangle = block->triangles[__builtin_ctz(lanes)];
        vec3 corners[3];
        if (traversal->goal == FIND_ALL) {
            __builtin_prefetch(bvh->mesh.faces + triangle);
        }
        block_corners(&bvh->mesh, block, __builtin_ctz(lanes), corners);
        intersect_triangle(traversal, corners, triangle);
    }
}

/* From near to far, for the nearest hit or any. */
ALWAYS_INLINE void search_in_order(struct traversal *traversal, const struct mesh_bvh *bvh,
                                   struct slabs *slabs, const struct shear *shear) {
    struct ray_candidate stack[BVH_MOST_LEVELS * BVH_LANES];
    struct ray_candidate *top = stack;
    const struct spread_slabs spread = slabs_spread(slabs);
    uint64_t steps = 0;
    *top++ = (struct ray_candidate){BVH_INNER, -INFINITY};
    while (top > stack && !traversal->stopped) {
        if ((--top)->entry > slabs->s_max) {
            continue;
        }
        uint32_t leaf =
            slabs_descend(slabs, &spread, false, bvh->nodes.items, top->reference, &top, &steps);
        if (leaf != FMT_NONE) {
            steps++;
            intersect_block(traversal, bvh, shear, leaf);
            slabs->s_max = slabs_s_at(slabs, traversal->t_max, 1);
        }
    }
    traversal->scratch->work.steps += steps;
}

/* A pick comes alone, so it mostly waits for memory. It takes what it has fetched ahead for the
 * longest, so that all its paths down the tree load at once; or if many wait, the latest. */
ALWAYS_INLINE void search_breadth_first(struct traversal *traversal, const struct mesh_bvh *bvh,
                                        const struct slabs *slabs, const struct shear *shear) {
    enum {
        FEW = 16,
        RING = 512
    };
    _Static_assert(FEW + BVH_MOST_LEVELS * BVH_LANES <= RING, "it holds all that can wait");
    const struct spread_slabs spread = slabs_spread(slabs);
    uint32_t ring[RING];
    size_t first = 0;
    size_t end = 0;
    for (ring[end++] = BVH_INNER; first < end && !traversal->stopped;) {
        uint32_t reference = ring[(end - first <= FEW ? first++ : --end) % RING];
        traversal->scratch->work.steps++;
        if ((reference & BVH_INNER) == 0) {
            intersect_block(traversal, bvh, shear, reference);
            continue;
        }
        const struct bvh_node *node = &bvh->nodes.items[reference ^ BVH_INNER];
        float entries[BVH_LANES];
        for (unsigned lanes = slabs_test(slabs, &spread, node, false, entries); lanes != 0;
             lanes &= lanes - 1) {
            reference = ring[end++ % RING] = node->references[__builtin_ctz(lanes)];
            prefetch_lines(reference & BVH_INNER
                               ? (const void *)&bvh->nodes.items[reference ^ BVH_INNER]
                               : (const void *)&bvh->blocks.items[reference],
                           sizeof(struct triangle_block));
        }
    }
}

ALWAYS_INLINE void search_blocks(struct traversal *traversal, const struct mesh_bvh *bvh,
                                 struct slabs *slabs, double padding) {
    struct shear shear = shear_of(&slabs->line.origin, &slabs->line.direction, bvh->reach, padding);
    if (traversal->goal == FIND_ALL) {
        search_breadth_first(traversal, bvh, slabs, &shear);
    } else {
        search_in_order(traversal, bvh, slabs, &shear);
    }
}

/* ---- A mesh with the file's BVH, or none ---- */

ALWAYS_INLINE bool meets_bound(void *context, const struct fmt_bound *bound) {
    const struct slabs *slabs = context;
    double enters = slabs->s_min;
    double leaves = slabs->s_max;
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        const struct slab *slab = &slabs->axes[axis];
        bool backwards = slab->entry_row > slab->exit_row;
        double near = (backwards ? bound->max : bound->min)[axis];
        double far = (backwards ? bound->min : bound->max)[axis];
        double entry = (near - slab->entry_origin) * slab->inverse_direction;
        double exit = (far - slab->exit_origin) * slab->inverse_direction;
        enters = max_of(entry - 4 * FLT_EPSILON * fabs(entry), enters);
        leaves = min_of(exit + 4 * FLT_EPSILON * fabs(exit), leaves);
    }
    return enters <= leaves;
}

/* `slabs` is NULL if the mesh has no BVH. */
__attribute__((noinline)) static void
search_file(struct traversal *traversal, const struct shape_mesh *mesh, struct slabs *slabs) {
    if (slabs != NULL) {
        triangles_in_bvh(mesh, mesh->bounds, meets_bound, slabs, intersect_triangle, traversal);
        return;
    }
    for (uint32_t i = 0; i < mesh->record->triangle_count && !traversal->stopped; i++) {
        triangles_in_run(mesh, i, 1, intersect_triangle, traversal);
    }
}

static void intersect_mesh(struct traversal *traversal, uint32_t node) {
    const struct mesh_bvh *bvh = pose_mesh_bvh(traversal->pose, node);
    struct shape_mesh own;
    if (bvh == NULL) {
        own = shape_mesh(traversal->pose, &traversal->pose->tables->nodes[node]);
    }
    const struct shape_mesh *mesh = bvh == NULL ? &own : &bvh->mesh;
    vec3 origin = vec3_from_doubles(mesh->record->origin);
    double padding = origin_padding(origin);
    struct slabs slabs;
    if (bvh == NULL && mesh->bounds == NULL) {
        search_file(traversal, mesh, NULL);
    } else if (slabs_init(&slabs, current_line(traversal, origin), padding)) {
        slabs_set_range(&slabs, traversal->query->ray.t_min, traversal->t_max);
        if (bvh != NULL) {
            search_blocks(traversal, bvh, &slabs, padding);
        } else {
            search_file(traversal, mesh, &slabs);
        }
    }
}

#endif
