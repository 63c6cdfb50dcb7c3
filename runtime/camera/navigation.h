/* The user's changes to the scene's own camera. */
#ifndef RUNTIME_CAMERA_NAVIGATION_H
#define RUNTIME_CAMERA_NAVIGATION_H

#include "runtime/camera/camera.h"

/* Zeroed, it changes nothing. */
struct navigation {
    bool fitted; /* `lens` stands in for the scene's camera */
    bool has_pivot;
    struct lens lens;
    vec3 pivot;        /* in the world's frame */
    double yaw, pitch; /* degrees */
    double zoom;       /* the logarithm of the magnification */
    vec3 shift;        /* in the world's frame */
};

/* `base`, with the user's changes. */
struct lens navigation_apply(const struct navigation *navigation, const struct lens *base);

/* How far ahead of the eye a point of the world is or, if it is behind, how far away. */
double lens_distance_to(const struct lens *lens, vec3 point);

#endif
