/* Where the picture is seen from. */
#ifndef RUNTIME_CAMERA_CAMERA_H
#define RUNTIME_CAMERA_CAMERA_H

#include "runtime/pose/facing.h"
#include "runtime/ray/ray.h"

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

/* At the origin, with a square that reaches `half_size` from the axis, and nothing cut off. */
static inline struct lens lens_centered(enum projection projection, double half_size) {
    return (struct lens){.placement = mat4_identity(),
                         .projection = projection,
                         .left = -half_size,
                         .right = half_size,
                         .bottom = -half_size,
                         .top = half_size,
                         .far = INFINITY,
                         .keeps_rectangle = true};
}

static inline double lens_aspect(const struct lens *lens) {
    return fabs((lens->right - lens->left) / (lens->top - lens->bottom));
}

static inline void lens_magnify(struct lens *lens, double factor) {
    lens->left /= factor;
    lens->right /= factor;
    lens->bottom /= factor;
    lens->top /= factor;
}

/* A lens, fitted to a picture. Clip space is OpenGL's, with y up. In a flat scene clip z is 0. */
struct camera {
    struct lens lens; /* its rectangle has the picture's shape; an orthographic one's near and far
                       * are the scene's bounds */
    mat4 view;        /* from the world's frame to the eye's */
    mat4 projection;  /* from the eye's frame to clip space */
    mat4 clip;        /* projection · view */
    struct facing facing;
};

struct facing lens_facing(const struct lens *lens);

/* `scene` encloses the geometry, in the world's frame. */
struct camera camera_make(const struct lens *lens, double aspect, const struct hull *scene);

/* The point of the eye's frame that is `distance` ahead, and seen at x, y in -1..1. */
vec3 camera_eye_point(const struct camera *camera, double x, double y, double distance);

/* The ray through a point of a picture of that size, in pixels from the top left. Its t is the
 * distance ahead of the eye, from a hair before the near plane to a hair beyond the far one, and
 * its footprint reaches `radius` pixels to each side. */
struct ray camera_ray(const struct camera *camera, double x, double y, int width, int height,
                      double radius);

/* The placement of an eye that looks at a target with +y up; straight up or down, -z is up. */
mat4 camera_look_at(vec3 eye, vec3 target);

#endif
