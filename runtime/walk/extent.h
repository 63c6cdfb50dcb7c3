/* How far the real geometry reaches, however many leaves it has. */
#ifndef RUNTIME_WALK_EXTENT_H
#define RUNTIME_WALK_EXTENT_H

#include "runtime/walk/walk.h"

enum {
    EXTENT_DIRECTIONS = 6
};

struct extent {
    struct facing facing;
    vec3 directions[EXTENT_DIRECTIONS];
    double reach[EXTENT_DIRECTIONS]; /* the greatest direction·p so far; at first, -INFINITY */
};

/* Raises each reach to take in the pose's geometry, to within a thousandth of the scene's size. */
void extent_grow(struct extent *extent, struct pose *pose, struct walk_frame *frames);

#endif
