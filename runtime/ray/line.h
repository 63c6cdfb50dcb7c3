/* A ray in some node's frame, as a point and a direction. */
#ifndef RUNTIME_RAY_LINE_H
#define RUNTIME_RAY_LINE_H

#include "runtime/math/lanes.h"
#include "runtime/ray/ray.h"

/* The points origin + s·direction. Unless the frame is projected, t is t_at_origin + s·t_per_s. */
struct ray_line {
    double_quad origin;    /* the nearest to the anchor, and measured from it */
    double_quad direction; /* a unit vector; each fourth lane is 0 */
    double t_at_origin;
    double t_per_s;   /* never negative */
    bool t_follows_s; /* the frame is neither flattened along the ray, nor projected */
    bool is_sound;    /* nor squashed to a line or a point, so that rounding alone gives a line */
};

ALWAYS_INLINE double largest_part(vec3 a) {
    return max_of(max_of(fabs(a.x), fabs(a.y)), fabs(a.z));
}

ALWAYS_INLINE double_quad ray_at(const struct local_ray *ray, vec3 point) {
    return ray->x * point.x + ray->y * point.y + ray->z * point.z + ray->w;
}

/* The most that each plane changes within `half` of a point. */
ALWAYS_INLINE double_quad ray_reach(const struct local_ray *ray, vec3 half) {
    return double_quad_abs(ray->x) * half.x + double_quad_abs(ray->y) * half.y +
           double_quad_abs(ray->z) * half.z;
}

/* `at_anchor` is what the planes give there. If they do not meet, it is not finite. */
ALWAYS_INLINE struct ray_line ray_line(const struct local_ray *ray, double_quad at_anchor) {
    const double_quad zero = {0};
    double_quad even = __builtin_shufflevector(ray->x, ray->y, 0, 4, 2, 6);
    double_quad odd = __builtin_shufflevector(ray->x, ray->y, 1, 5, 3, 7);
    double_quad even_z = __builtin_shufflevector(ray->z, zero, 0, 4, 2, 6);
    double_quad odd_z = __builtin_shufflevector(ray->z, zero, 1, 5, 3, 7);
    double_quad across = __builtin_shufflevector(even, even_z, 0, 1, 4, 5);
    double_quad up = __builtin_shufflevector(odd, odd_z, 0, 1, 4, 5);
    double_quad along = __builtin_shufflevector(even, even_z, 2, 3, 6, 7);
    double_quad squares = ray->x * ray->x + ray->y * ray->y + ray->z * ray->z;

    double_quad line = double_quad_cross(across, up);
    double_quad moment = up * at_anchor[RAY_ACROSS] - across * at_anchor[RAY_UP];
    double square = double_quad_dot(line, line);
    double t_per_line = double_quad_dot(along, line);
    double per_square = 1 / square;
    double per_length = sqrt(square) * per_square;
    double_quad origin = double_quad_cross(line, moment) * per_square;
    double t_per_s = fabs(t_per_line) * per_length;
    return (struct ray_line){origin,
                             line * copysign(per_length, t_per_line),
                             double_quad_dot(along, origin) + at_anchor[RAY_ALONG],
                             t_per_s,
                             !ray->projective && t_per_s * t_per_s > 1e-12 * squares[RAY_ALONG],
                             square > 1e-24 * squares[RAY_ACROSS] * squares[RAY_UP]};
}

/* In the world's own frame, for a ray that has its origin. */
ALWAYS_INLINE struct ray_line world_line(const struct ray *ray, vec3 anchor) {
    vec3 origin = vec3_sub(ray->origin, anchor);
    vec3 unit = vec3_scale(ray->direction, ray->t_per_length);
    double s = -vec3_dot(origin, unit);
    double_quad direction = {unit.x, unit.y, unit.z, 0};
    return (struct ray_line){(double_quad){origin.x, origin.y, origin.z, 0} + direction * s,
                             direction,
                             s * ray->t_per_length,
                             ray->t_per_length,
                             true,
                             true};
}

/* Where a line passes one of a pose's balls. */
struct chord {
    double middle;  /* the s that is nearest to its centre */
    double squared; /* half the length within it; not positive if the line misses */
};

ALWAYS_INLINE struct chord line_chord(const struct ray_line *line, const vec4 *ball) {
    double_quad center = *(const double_quad *)ball * (double_quad){1, 1, 1, 0} - line->origin;
    double middle = double_quad_dot(center, line->direction);
    double_quad away = center - line->direction * middle;
    return (struct chord){middle, ball->w - double_quad_dot(away, away)};
}

/* Whether either end lies between two values of s. It takes no root, and no branch. */
ALWAYS_INLINE bool chord_ends_within(struct chord chord, double from, double to) {
    from -= chord.middle;
    to -= chord.middle;
    bool starts_inside = from * from < chord.squared;
    bool ends_inside = to * to < chord.squared;
    return (starts_inside ^ ends_inside) |
           (!starts_inside & (from < 0) & (to > 0) & (chord.squared > 0));
}

#endif
