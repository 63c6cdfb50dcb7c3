/* The least and the greatest depth lie where the
 * sphere's own do, or where those of the circle that a side cuts do, or where an edge of the volume
 * pierces it. So all of those are tried, and the ones inside the volume kept. */
#include "runtime/pick/sphere.h"

#include "runtime/pick/hits.h"

struct sphere_pick {
    double radius;
    const mat4 *clip;
    const vec4 *planes;
    scene_hit *hit;
};

static void try_point(const struct sphere_pick *pick, vec3 point) {
    for (size_t i = 0; i < FRUSTUM_SIDES; i++) {
        vec4 plane = pick->planes[i];
        double rounding = 1e-11 * (pick->radius * vec3_length(vec4_xyz(plane)) + fabs(plane.w));
        if (!(vec4_at(plane, point) >= -rounding)) {
            return;
        }
    }
    hit_add_depth(pick->hit, window_depth(mat4_apply(pick->clip, point)));
}

/* The unit vector, at right angles to `normal`, along which depth grows fastest at a point. Where
 * depth is the same all round, any serves. */
static vec3 depth_gradient(const mat4 *clip, vec3 point, vec3 normal) {
    vec4 image = mat4_apply(clip, point);
    vec3 slope = vec3_unit(vec3_sub(vec3_scale(vec4_xyz(clip->row[2]), image.w),
                                    vec3_scale(vec4_xyz(clip->row[3]), image.z)));
    vec3 along = vec3_add_scaled(slope, -vec3_dot(slope, normal), normal);
    if (!(vec3_length(along) > 1e-7)) {
        along = fabs(normal.x) < 0.5 ? (vec3){1, 0, 0} : (vec3){0, 1, 0};
        along = vec3_add_scaled(along, -vec3_dot(along, normal), normal);
    }
    return vec3_unit(along);
}

/* Tries both extremes of a circle or, with a zero normal, of the sphere. One step finds them,
 * unless the sphere's own matrix is projective. */
static void try_extremes(const struct sphere_pick *pick, vec3 center, double radius, vec3 normal) {
    enum {
        STEPS = 4
    };
    for (int sign = -1; sign <= 1; sign += 2) {
        vec3 point = center;
        for (int step = 0; step < STEPS; step++) {
            point =
                vec3_add_scaled(center, sign * radius, depth_gradient(pick->clip, point, normal));
        }
        try_point(pick, point);
    }
}

void pick_sphere_in_planes(double radius, const mat4 *clip, const vec4 planes[FRUSTUM_SIDES],
                           scene_hit *hit) {
    const struct sphere_pick pick = {radius, clip, planes, hit};
    const vec3 zero = {0, 0, 0};
    if (radius == 0) {
        return;
    }
    try_extremes(&pick, zero, radius, zero);
    for (size_t i = 0; i < FRUSTUM_SIDES; i++) {
        vec3 normal = vec4_xyz(planes[i]);
        double distance = planes[i].w;
        if (fabs(distance) >= radius || vec3_length(normal) == 0) {
            continue;
        }
        try_extremes(&pick, vec3_scale(normal, -distance),
                     sqrt(radius * radius - distance * distance), normal);
        for (size_t j = 0; j < i; j++) {
            vec3 ends[2];
            if (line_meets_sphere(planes[i], planes[j], radius, ends)) {
                try_point(&pick, ends[0]);
                try_point(&pick, ends[1]);
            }
        }
    }
}
