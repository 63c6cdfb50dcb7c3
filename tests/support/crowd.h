/* A random scene with large groups, which are given BVHs. */
#ifndef TESTS_SUPPORT_CROWD_H
#define TESTS_SUPPORT_CROWD_H

#include "runtime/view.h"

enum {
    CROWD_SIDE = 200, /* of the picture, in pixels */
    CROWD_REACH = 20  /* along each axis, from the origin to the farthest child */
};

/* The root, "top", holds a camera and two groups of `children` each: "still", and "moving", whose
 * children drift with t. Those are named "i0" and on, and are spheres, tetrahedra and hills of
 * about that `size`, turned and scaled unevenly. One in ten is a tiny cluster of eight tetrahedra,
 * which a picture shows as a dot. The view is for fixture_close. */
scene_view *crowd_open(int seed, int children, double size);

#endif
