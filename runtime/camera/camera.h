/* Where the picture is seen from. */
#ifndef RUNTIME_CAMERA_CAMERA_H
#define RUNTIME_CAMERA_CAMERA_H

#include "runtime/pose/bounds.h"

enum projection {
    PROJECT_FLAT,
    PROJECT_ORTHOGRAPHIC,
    PROJECT_PERSPECTIVE
};

/* A camera apart from any picture. It sits at its origin and looks down -z. */
struct lens {
    mat4 placement; /* from the eye's frame to the world's: affine and invertible */
    enum projection projection;
    double left, right, bottom, top; /* in perspective, at a distance of 1 */
    double near, far;                /* distances; far is infinite when nothing is cut off */
    bool keeps_rectangle;            /* a narrow picture shows more height, and not less width */
};

/* A lens, fitted to a picture. Clip space is OpenGL's, with y up. In a flat scene clip z is 0. */
struct camera {
    struct lens lens; /* its rectangle has the picture's shape; an orthographic one's near and far
                       * are the scene's bounds */
    mat4 view;        /* from the world's frame to the eye's */
    mat4 projection;  /* from the eye's frame to clip space */
    mat4 clip;        /* projection · view */
};

/* `scene` encloses the geometry, in the world's frame; it may be NULL. */
struct camera camera_make(const struct lens *lens, double aspect, const struct hull *scene);

/* The point of the eye's frame that is `distance` ahead, and seen at x, y in -1..1. */
vec3 camera_eye_point(const struct camera *camera, double x, double y, double distance);

/* The placement of an eye that looks at a target with +y up; straight up or down, -z is up. */
mat4 camera_look_at(vec3 eye, vec3 target);

#endif
