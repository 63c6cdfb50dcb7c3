/* A beam of rectangular section in a group's frame, as a quick test of the group's children. */
#ifndef RUNTIME_WALK_BEAM_H
#define RUNTIME_WALK_BEAM_H

#include "runtime/pose/bvh.h"

/* A value for `across` and one for `up`, which the processor works on together. */
typedef double beam_pair __attribute__((vector_size(2 * sizeof(double))));

/* A point p is inside when |across·p| and |up·p| are at most radius·p. */
struct beam {
    beam_pair sides[4];  /* the x, y, z and w of the planes `across` and `up` */
    beam_pair slopes[3]; /* the most that their tests change along each axis */
    vec4 radius;
};

static inline void beam_init(struct beam *beam, vec4 across, vec4 up, vec4 radius) {
    beam->sides[0] = (beam_pair){across.x, up.x};
    beam->sides[1] = (beam_pair){across.y, up.y};
    beam->sides[2] = (beam_pair){across.z, up.z};
    beam->sides[3] = (beam_pair){across.w, up.w};
    beam->slopes[0] = (beam_pair){fabs(across.x), fabs(up.x)} + fabs(radius.x);
    beam->slopes[1] = (beam_pair){fabs(across.y), fabs(up.y)} + fabs(radius.y);
    beam->slopes[2] = (beam_pair){fabs(across.z), fabs(up.z)} + fabs(radius.z);
    beam->radius = radius;
}

/* Writes the group's instances whose geometry the beam may meet, in tree order, and returns how
 * many. `instances` has room for all the group's. The result is the same with and without a BVH;
 * `box_tests` grows by the work done. */
size_t beam_find_children(const struct beam *beam, const struct pose *pose, uint32_t group,
                          uint32_t *instances, uint64_t *box_tests);

#endif
