/* Planes, and the lines in which two of them meet. */
#ifndef RUNTIME_MATH_PLANE_H
#define RUNTIME_MATH_PLANE_H

#include "runtime/math/vector.h"

static inline vec4 plane_through(vec3 point, vec3 normal) {
    return (vec4){normal.x, normal.y, normal.z, -vec3_dot(normal, point)};
}

/* With a unit normal, so that it gives distances. One with no normal stays as it is. */
static inline vec4 plane_normalize(vec4 plane) {
    double length = vec3_length(vec4_xyz(plane));
    return length > 0 ? vec4_scale(plane, 1 / length) : plane;
}

/* Whether two vectors span more than rounding could give a pair that is parallel. */
static inline bool vec3_span_a_plane(vec3 a, vec3 b) {
    vec3 normal = vec3_cross(a, b);
    return vec3_dot(normal, normal) > 1e-24 * vec3_dot(a, a) * vec3_dot(b, b);
}

static inline vec3 line_direction(vec4 a, vec4 b) {
    return vec3_cross(vec4_xyz(a), vec4_xyz(b));
}

/* p × direction, which is the same for every p on the line. */
static inline vec3 line_moment(vec4 a, vec4 b) {
    return vec3_sub(vec3_scale(vec4_xyz(b), a.w), vec3_scale(vec4_xyz(a), b.w));
}

/* Not finite if the planes do not meet. */
static inline vec3 line_nearest_origin(vec4 a, vec4 b) {
    vec3 direction = line_direction(a, b);
    return vec3_scale(vec3_cross(direction, line_moment(a, b)), 1 / vec3_dot(direction, direction));
}

/* Where the line meets a sphere round the origin. False if it does not, or there is no line. */
static inline bool line_meets_sphere(vec4 a, vec4 b, double radius, vec3 ends[2]) {
    if (!vec3_span_a_plane(vec4_xyz(a), vec4_xyz(b))) {
        return false;
    }
    vec3 direction = line_direction(a, b);
    double square = vec3_dot(direction, direction);
    vec3 closest = line_nearest_origin(a, b);
    double half_chord = sqrt((radius * radius - vec3_dot(closest, closest)) / square);
    ends[0] = vec3_add_scaled(closest, half_chord, direction);
    ends[1] = vec3_add_scaled(closest, -half_chord, direction);
    return half_chord > 0;
}

#endif
