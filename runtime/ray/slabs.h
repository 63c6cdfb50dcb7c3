/* Tests a ray against the eight boxes of a BVH node at once, in single precision. It errs only by
 * letting a box pass. */
#ifndef RUNTIME_RAY_SLABS_H
#define RUNTIME_RAY_SLABS_H

#include "runtime/math/octets.h"
#include "runtime/ray/line.h"

/* One axis of the test. The ray's origin is there twice, moved to either side by a margin for
 * rounding, which has the effect of growing every box. */
struct slab {
    float entry_origin, exit_origin, inverse_direction;
    uint32_t entry_row, exit_row; /* where they start among a node's bounds */
};

struct slabs {
    struct ray_line line;
    struct slab axes[3];
    double s_per_t, s_error; /* 0 and infinite, unless t follows s */
    float s_min, s_max;

    /* For a ray with a footprint: the plane that gives its radius, and how much earlier the ray may
     * cross each slab, for each unit of that. */
    bool wide;
    float radius[4];
    float growth[3];
};

/* What a stack of things to visit holds. */
struct ray_candidate {
    uint32_t reference;
    float entry; /* no hit in it has a lower s, or for a child found by a scan, a lower t */
};

/* These round outwards. A NaN becomes the infinity on that side. */
ALWAYS_INLINE float float_above(double value) {
    double above = value + (fabs(value) * (4 * FLT_EPSILON) + FLT_MIN);
    return (float)max_of(min_of(above, INFINITY), -FLT_MAX);
}

ALWAYS_INLINE float float_below(double value) {
    return -float_above(-value);
}

/* How far the origin moves along an axis. `distance` is the sum of its coordinates' magnitudes. */
ALWAYS_INLINE double_quad slab_margin(double_quad origin, double_quad distance,
                                      double_quad direction, double padding) {
    return double_quad_with_sign(
        double_quad_abs(origin) * (4 * FLT_EPSILON) + (1e-9 * distance + padding), direction);
}

/* A little is added to the direction, since a ray may be parallel to a slab. */
ALWAYS_INLINE float_quad slab_inverse(double_quad direction) {
    direction = double_quad_with_sign(double_quad_abs(direction) + 1e-18, direction);
    return 1 / __builtin_convertvector(direction, float_quad);
}

/* For boxes that are grown by `padding`, which is at least FLT_MIN. False if the frame is squashed
 * to a line or a point, or the ray passes too far away for floats. */
ALWAYS_INLINE bool slabs_init(struct slabs *slabs, struct ray_line line, double padding) {
    slabs->line.origin = line.origin;
    slabs->line.direction = line.direction;
    slabs->line.t_at_origin = line.t_at_origin;
    slabs->line.t_per_s = line.t_per_s;
    slabs->line.t_follows_s = line.t_follows_s;
    double distance = double_quad_dot(double_quad_abs(line.origin), (double_quad){1, 1, 1, 0});
    double_quad margin =
        slab_margin(line.origin, distance - (double_quad){0}, line.direction, padding);
    float_quad entry = __builtin_convertvector(line.origin + margin, float_quad);
    float_quad exit = __builtin_convertvector(line.origin - margin, float_quad);
    float_quad inverse = slab_inverse(line.direction);
    unsigned backwards = double_quad_above(
        (double_quad){0}, double_quad_with_sign((double_quad){1, 1, 1, 1}, line.direction));
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        uint32_t row = (uint32_t)axis * BVH_LANES;
        uint32_t turn = (backwards >> axis & 1) * 3 * BVH_LANES;
        slabs->axes[axis] = (struct slab){entry[axis], exit[axis], inverse[axis], row + turn,
                                          row + 3 * BVH_LANES - turn};
    }
    slabs->s_per_t = line.t_follows_s ? 1 / line.t_per_s : 0;
    slabs->s_error = line.t_follows_s ? 1e-12 * fabs(line.t_at_origin) * slabs->s_per_t : INFINITY;
    slabs->wide = false;
    return distance < FLT_MAX / 4;
}

/* Lets boxes pass that reach within `radius`, a plane, of the ray, as its own planes measure. */
static inline void slabs_widen(struct slabs *slabs, const struct local_ray *ray, vec4 radius) {
    const double spare = 1.01;
    vec3 across = vec4_xyz(ray_plane(ray, RAY_ACROSS));
    vec3 up = vec4_xyz(ray_plane(ray, RAY_UP));
    vec3 along = vec4_xyz(ray_plane(ray, RAY_ALONG));
    vec3 line = vec3_cross(across, up);
    double scale = spare / vec3_dot(line, line);
    vec3 a = vec3_scale(vec3_cross(up, line), scale); /* a step that adds 1 to `across` alone */
    vec3 b = vec3_scale(vec3_cross(line, across), scale);
    double late = (fabs(vec3_dot(along, a)) + fabs(vec3_dot(along, b))) * slabs->s_per_t;
    vec3 reach = vec3_add(vec3_abs(a), vec3_abs(b));
    double unit = largest_part(reach); /* brings both factors to the frame's own scale */
    const double reaches[] = {reach.x, reach.y, reach.z};
    const double plane[] = {radius.x * unit, radius.y * unit, radius.z * unit, radius.w * unit};
    slabs->wide = true;
    slabs->radius[3] = float_above(plane[3]);
    for (size_t axis = 0; axis < 3; axis++) {
        double crossing = reaches[axis] * fabsf(slabs->axes[axis].inverse_direction);
        slabs->growth[axis] = float_above((crossing + late) / unit);
        slabs->radius[axis] = (float)plane[axis];
    }
}

/* The s that goes with a t, erring towards `side`, which is 1 or -1. */
ALWAYS_INLINE float slabs_s_at(const struct slabs *slabs, double t, double side) {
    double s = side * (t - slabs->line.t_at_origin) * slabs->s_per_t + slabs->s_error;
    return (float)side * float_above(s);
}

ALWAYS_INLINE void slabs_set_range(struct slabs *slabs, double t_min, double t_max) {
    slabs->s_min = slabs_s_at(slabs, t_min, -1);
    slabs->s_max = slabs_s_at(slabs, t_max, 1);
}

/* The footprint's greatest radius in each box. */
ALWAYS_INLINE floats slabs_radius(const struct slabs *slabs, const struct bvh_node *node,
                                  size_t first) {
    floats radius = floats_all(slabs->radius[3]);
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        const float *far = node->bounds[slabs->radius[axis] > 0][axis];
        radius += floats_load(far + first) * slabs->radius[axis];
    }
    return floats_max(radius, floats_all(0));
}

/* The test's numbers, spread over the lanes. A search keeps them in registers. */
struct spread_slabs {
    floats entry_origins[3], exit_origins[3], inverse_directions[3];
    size_t entry_rows[3], exit_rows[3];
    floats s_min;
};

ALWAYS_INLINE struct spread_slabs slabs_spread(const struct slabs *slabs) {
    struct spread_slabs spread;
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        spread.entry_origins[axis] = floats_all(slabs->axes[axis].entry_origin);
        spread.exit_origins[axis] = floats_all(slabs->axes[axis].exit_origin);
        spread.inverse_directions[axis] = floats_all(slabs->axes[axis].inverse_direction);
        spread.entry_rows[axis] = slabs->axes[axis].entry_row;
        spread.exit_rows[axis] = slabs->axes[axis].exit_row;
    }
    spread.s_min = floats_all(slabs->s_min);
    return spread;
}

/* Gives a bit for each lane whose box the ray may meet, and where it enters each. */
ALWAYS_INLINE unsigned slabs_test(const struct slabs *slabs, const struct spread_slabs *spread,
                                  const struct bvh_node *node, bool wide,
                                  float entries[BVH_LANES]) {
    unsigned missed = 0;
#pragma GCC unroll 2
    for (size_t first = 0; first < BVH_LANES; first += FLOAT_LANES) {
        const float *bounds = (const float *)node->bounds + first;
        floats enters = spread->s_min;
        floats leaves = floats_all(slabs->s_max);
        floats radius = wide ? slabs_radius(slabs, node, first) : floats_all(0);
#pragma GCC unroll 3
        for (size_t axis = 0; axis < 3; axis++) {
            floats entry = floats_load(bounds + spread->entry_rows[axis]);
            floats exit = floats_load(bounds + spread->exit_rows[axis]);
            entry = (entry - spread->entry_origins[axis]) * spread->inverse_directions[axis];
            exit = (exit - spread->exit_origins[axis]) * spread->inverse_directions[axis];
            enters = floats_max(wide ? entry - radius * slabs->growth[axis] : entry, enters);
            leaves = floats_min(wide ? exit + radius * slabs->growth[axis] : exit, leaves);
        }
        floats_store(entries + first, enters);
        missed |= floats_above(enters, leaves) << first;
    }
    unsigned unused = octet_equal(node->references, FMT_NONE); /* a NaN lets an empty box pass */
    return ~(missed | unused) & ((1U << BVH_LANES) - 1);
}

/* Puts a candidate among those from `first` to `end`, which lie with the nearest last. */
ALWAYS_INLINE void insert_candidate(const struct ray_candidate *first, struct ray_candidate *end,
                                    struct ray_candidate candidate) {
    for (; end > first && end[-1].entry < candidate.entry; end--) {
        end->reference = end[-1].reference;
        end->entry = end[-1].entry;
    }
    end->reference = candidate.reference;
    end->entry = candidate.entry;
}

/* Goes down from a reference to the nearest leaf that the ray may meet, and pushes what it passes
 * by. FMT_NONE if it comes to a node where the ray meets nothing. `opened` counts the nodes. */
ALWAYS_INLINE uint32_t slabs_descend(const struct slabs *slabs, const struct spread_slabs *spread,
                                     bool wide, const struct bvh_node *nodes, uint32_t reference,
                                     struct ray_candidate **top, uint64_t *opened) {
    while (reference & BVH_INNER) {
        const struct bvh_node *node = &nodes[reference ^ BVH_INNER];
        float entries[BVH_LANES];
        unsigned lanes = slabs_test(slabs, spread, node, wide, entries);
        ++*opened;
        if (lanes == 0) {
            return FMT_NONE;
        }
        int lane = __builtin_ctz(lanes);
        reference = node->references[lane];
        if ((lanes &= lanes - 1) == 0) {
            continue;
        }
        struct ray_candidate nearest = {reference, entries[lane]};
        struct ray_candidate *first = *top;
        for (; lanes != 0; lanes &= lanes - 1) {
            lane = __builtin_ctz(lanes);
            float entry = entries[lane];
            uint32_t other = node->references[lane];
            uint32_t swap = (other ^ nearest.reference) & -(uint32_t)(entry < nearest.entry);
            insert_candidate(first, (*top)++,
                             (struct ray_candidate){other ^ swap,
                                                    entry > nearest.entry ? entry : nearest.entry});
            nearest.reference ^= swap; /* with no branch, which would often be mispredicted */
            nearest.entry = entry < nearest.entry ? entry : nearest.entry;
        }
        reference = nearest.reference;
    }
    return reference;
}

#endif
