/* Tests a ray against a block of eight triangles at once, in single precision. It errs only by
 * letting a triangle pass. */
#ifndef RUNTIME_RAY_BLOCKS_H
#define RUNTIME_RAY_BLOCKS_H

#include "runtime/math/prefetch.h"
#include "runtime/pose/mesh_bvh.h"
#include "runtime/ray/slabs.h"

/* Woop's test: space is sheared along the direction's largest axis until the ray is that axis. */
struct shear {
    size_t axes[3]; /* the largest is last */
    float slopes[2], offsets[2];
    float error; /* the most that rounding moves a sheared coordinate */
};

/* For a line as in a ray_line, but for the fourth lanes, which need only be finite. */
ALWAYS_INLINE struct shear shear_of(const double_quad *origin, const double_quad *direction,
                                    double reach, double padding) {
    double_quad size = double_quad_abs(*direction);
    size_t z = size[2] > max_of(size[0], size[1]) ? 2 : size[1] > size[0];
    size_t x = z == 0;
    size_t y = 2 - (z == 2);
    double_quad slopes = *direction / (*direction)[z];
    float_quad offsets = __builtin_convertvector(*origin - slopes * (*origin)[z], float_quad);
    reach += double_quad_dot(double_quad_abs(*origin), (double_quad){1, 1, 1, 0});
    return (struct shear){{x, y, z},
                          {(float)slopes[x], (float)slopes[y]},
                          {offsets[x], offsets[y]},
                          (float)(8 * FLT_EPSILON * reach + 2 * padding)};
}

/* Gives a bit for each triangle that the ray's line may meet. */
ALWAYS_INLINE unsigned sift_block(const struct shear *shear, const struct triangle_block *block) {
    unsigned missed = 0;
#pragma GCC unroll 2
    for (size_t first = 0; first < BVH_LANES; first += FLOAT_LANES) {
        floats x[3];
        floats y[3];
        floats size = floats_all(shear->error);
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++) {
            const float(*corner)[BVH_LANES] = block->corners[i];
            floats z = floats_load(corner[shear->axes[2]] + first);
            x[i] = floats_load(corner[shear->axes[0]] + first) - shear->offsets[0] -
                   z * shear->slopes[0];
            y[i] = floats_load(corner[shear->axes[1]] + first) - shear->offsets[1] -
                   z * shear->slopes[1];
            size += floats_abs(x[i]) + floats_abs(y[i]);
        }
        floats a = x[1] * y[2] - x[2] * y[1];
        floats b = x[2] * y[0] - x[0] * y[2];
        floats c = x[0] * y[1] - x[1] * y[0];
        floats error = size * (2 * shear->error) + FLT_MIN;
        missed |= (floats_above(-error, floats_min(floats_min(a, b), c)) &
                   floats_above(floats_max(floats_max(a, b), c), error))
                  << first;
    }
    return ~missed & ((1U << BVH_LANES) - 1);
}

/* Without a morph the block's corners are exact, which saves fetching them from the mesh. */
ALWAYS_INLINE void block_corners(const struct shape_mesh *mesh, const struct triangle_block *block,
                                 int lane, vec3 corners[3]) {
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        const float(*corner)[BVH_LANES] = block->corners[i];
        corners[i] = mesh->weight != 0
                         ? shape_vertex(mesh, mesh->indices[3 * (size_t)block->triangles[lane] + i])
                         : vec3_add((vec3){corner[0][lane], corner[1][lane], corner[2][lane]},
                                    vec3_from_doubles(mesh->record->origin));
    }
}

/* What adding a mesh's origin to its corners may move them by. */
ALWAYS_INLINE double origin_padding(vec3 origin) {
    return 4 * DBL_EPSILON * largest_part(origin) + FLT_MIN;
}

#endif
