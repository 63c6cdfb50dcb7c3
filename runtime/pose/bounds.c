#include "runtime/pose/bounds.h"

bool box_project(const struct box *box, const mat4 *m, struct box *image) {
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

struct hull hull_project(const struct hull *hull, const mat4 *m) {
    struct box box = box_around(hull->center, hull->half);
    struct box image;
    return hull_is_bounded(hull) && box_project(&box, m, &image) ? hull_of_box(&image)
                                                                 : hull_unbounded();
}
