#include "runtime/pose/bounds.h"

static bool project_corners(const struct box *box, const mat4 *m, struct box *image) {
    *image = box_empty();
    for (unsigned i = 0; i < 8; i++) {
        vec3 corner = box_corner(box, i);
        vec3 point = mat4_point(m, corner);
        if (!(vec4_at(m->row[3], corner) > 0) || !vec3_is_finite(point)) {
            return false;
        }
        box_add_point(image, point);
    }
    return true;
}

static vec3 affine_point(const mat4 *m, vec3 p) {
    return (vec3){vec4_at(m->row[0], p), vec4_at(m->row[1], p), vec4_at(m->row[2], p)};
}

bool box_transform(const struct box *box, const mat4 *m, struct box *image) {
    if (!mat4_is_affine(m)) {
        return project_corners(box, m, image);
    }
    vec3 half = box_half(box);
    *image = box_around(affine_point(m, box_center(box)),
                        (vec3){vec3_dot(vec3_abs(vec4_xyz(m->row[0])), half),
                               vec3_dot(vec3_abs(vec4_xyz(m->row[1])), half),
                               vec3_dot(vec3_abs(vec4_xyz(m->row[2])), half)});
    return vec3_is_finite(vec3_sub(image->max, image->min));
}

/* Two bounds on |m·p| for p in the hull, both from the products of m's columns: one by the box's
 * corners, and one by the sphere, with Gershgorin's bound on the most that m stretches. */
static double transformed_radius(const struct hull *hull, const mat4 *m) {
    vec3 a = hull_flatten(hull, vec4_xyz(m->row[0]));
    vec3 b = hull_flatten(hull, vec4_xyz(m->row[1]));
    vec3 c = hull_flatten(hull, vec4_xyz(m->row[2]));
    vec3 x = {a.x, b.x, c.x};
    vec3 y = {a.y, b.y, c.y};
    vec3 z = {a.z, b.z, c.z};
    double xx = vec3_dot(x, x);
    double yy = vec3_dot(y, y);
    double zz = vec3_dot(z, z);
    double xy = fabs(vec3_dot(x, y));
    double xz = fabs(vec3_dot(x, z));
    double yz = fabs(vec3_dot(y, z));
    vec3 h = hull->half;
    double by_box = xx * h.x * h.x + yy * h.y * h.y + zz * h.z * h.z +
                    2 * (xy * h.x * h.y + xz * h.x * h.z + yz * h.y * h.z);
    double stretch = max_of(xx + xy + xz, max_of(xy + yy + yz, xz + yz + zz));
    return sqrt(min_of(stretch * hull->radius * hull->radius, by_box));
}

struct hull hull_transform(const struct hull *hull, const mat4 *m) {
    if (!hull_is_bounded(hull)) {
        return hull_unbounded();
    }
    if (!mat4_is_affine(m)) {
        struct box box = box_around(hull->center, hull->half);
        struct box image;
        return project_corners(&box, m, &image) ? hull_of_box(&image) : hull_unbounded();
    }
    struct hull image = {.center = affine_point(m, hull->center),
                         .half = {hull_reach(hull, vec4_xyz(m->row[0])),
                                  hull_reach(hull, vec4_xyz(m->row[1])),
                                  hull_reach(hull, vec4_xyz(m->row[2]))},
                         .radius = transformed_radius(hull, m)};
    return vec3_is_finite(vec3_add(image.center, image.half)) ? image : hull_unbounded();
}
