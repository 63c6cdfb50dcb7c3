/* A beam of rectangular section in a group's frame, as a quick test of the group's children. Both a
 * frustum and a ray are beams. */
#ifndef RUNTIME_WALK_BEAM_H
#define RUNTIME_WALK_BEAM_H

#include "runtime/pose/bvh.h"

/* A point p is inside when |across·p| and |up·p| are at most radius·p, and along·p lies in
 * t_min..t_max. */
struct beam {
    vec4 across, up, radius, along;
    double t_min, t_max;
    vec3 across_slope, up_slope; /* the most that each side's test changes along each axis */
};

/* It has no ends until `along` and the range are set. */
static inline void beam_init(struct beam *beam, vec4 across, vec4 up, vec4 radius) {
    vec3 widening = vec3_abs(vec4_xyz(radius));
    beam->across = across;
    beam->up = up;
    beam->radius = radius;
    beam->along = (vec4){0, 0, 0, 0};
    beam->t_min = -INFINITY;
    beam->t_max = INFINITY;
    beam->across_slope = vec3_add(vec3_abs(vec4_xyz(across)), widening);
    beam->up_slope = vec3_add(vec3_abs(vec4_xyz(up)), widening);
}

/* A lower bound on t within an instance's hull. */
static inline double beam_entry(const struct beam *beam, const struct compact_hull *hull) {
    return vec4_at(beam->along, vec3_from_floats(hull->center)) -
           vec3_dot(vec3_abs(vec4_xyz(beam->along)), vec3_from_floats(hull->half));
}

/* Writes the references of a BVH node whose boxes the beam may meet, the nearest last, and returns
 * how many. */
size_t beam_open_node(const struct beam *beam, const struct bvh_node *node, uint32_t *references);

/* Writes the group's instances whose geometry the beam may meet, in tree order, and returns how
 * many. `instances` has room for all the group's. The result is the same with and without a BVH;
 * `box_tests` grows by the work done. */
size_t beam_find_children(const struct beam *beam, const struct pose *pose, uint32_t group,
                          uint32_t *instances, uint64_t *box_tests);

#endif
