/* Where a ray crosses one shape, in the shape's own frame. */
#ifndef RUNTIME_RAY_SHAPES_H
#define RUNTIME_RAY_SHAPES_H

#include "runtime/pose/pose.h"

/* A ray's planes in some node's frame. At a point p of the ray, t is along·p / w·p. */
struct local_ray {
    union {
        struct {
            vec4 across, up, along, w;
        };
        mat4 planes; /* the same, as rows */
    };
    bool projective; /* else w·p is 1 */
};

struct crossing {
    double t;
    vec3 point;
    uint32_t triangle; /* or FMT_NONE */
    double u, v;
};

struct intersection {
    const struct local_ray *ray;
    double t_min, t_max;
    bool near_first; /* worth its cost if `report` shortens or stops the ray */
    bool stopped;
    uint64_t primitives; /* tested so far */

    /* Is given each crossing in the range. It may lower t_max, or set `stopped`. */
    void (*report)(struct intersection *intersection, const struct crossing *crossing);
};

/* Reports a point of the ray, if it is in the range. It fills in t. */
void intersect_point(struct intersection *intersection, struct crossing crossing);

void intersect_box(struct intersection *intersection, const struct box *box);

/* For a mesh, a cube or a sphere. */
void intersect_shape(struct intersection *intersection, const struct pose *pose, uint32_t node);

#endif
