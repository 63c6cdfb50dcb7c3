/* A ray is where two planes meet: the points seen in its column of the picture, and those seen in
 * its row. Planes can be pulled back through any matrix, so a flattened, mirrored or projected
 * shape is picked just as it is drawn. */
#include "runtime/pick/triangles.h"

/* The ray's course along one axis of a mesh's hierarchy. It is inside a box's two faces from
 * (min - before)·pace to (max - beyond)·pace; the two origins differ by a margin for rounding. */
struct course {
    double before, beyond, pace;
};

struct ray {
    vec4 column, row;
    struct course courses[3];
    const struct drawable *drawable;
    scene_hit *hit;
};

/* Notes a point of the shape on the ray, if it is in view. True if it is the nearest so far. */
static bool add_point(const struct ray *ray, vec3 point) {
    vec4 clip = mat4_apply(&ray->drawable->clip, point);
    if (!(clip.w > 0 && fabs(clip.z) <= clip.w)) {
        return false;
    }
    bool nearest = window_depth(clip) < ray->hit->near;
    pick_add_depth(ray->hit, window_depth(clip));
    if (nearest) {
        pick_set_point(ray->hit, mat4_point(&ray->drawable->frame->world, point));
    }
    return nearest;
}

static struct course course_of(double position, double direction, double margin) {
    const double least = 1e-100; /* for a ray that lies in the faces' plane, in place of 0 */
    return (struct course){position + margin, position - margin,
                           1 / (fabs(direction) > least ? direction : least)};
}

/* False if the mesh is squashed to a line or a point. */
static bool set_courses(struct ray *ray, const struct fmt_mesh *mesh) {
    vec3 direction = line_direction(ray->column, ray->row);
    vec3 point = line_nearest_origin(ray->column, ray->row);
    double margin = 1e-9 * (vec3_length(point) + mesh->radius);
    point = vec3_sub(point, vec3_from_doubles(mesh->origin));
    direction = vec3_unit(direction);
    ray->courses[0] = course_of(point.x, direction.x, margin);
    ray->courses[1] = course_of(point.y, direction.y, margin);
    ray->courses[2] = course_of(point.z, direction.z, margin);
    return vec3_is_finite(point);
}

static inline bool ray_may_hit(void *context, const struct fmt_bound *bound) {
    const struct ray *ray = context;
    double enters = -INFINITY;
    double leaves = INFINITY;
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        const struct course *course = &ray->courses[axis];
        double low = (bound->min[axis] - course->before) * course->pace;
        double high = (bound->max[axis] - course->beyond) * course->pace;
        enters = max_of(min_of(low, high), enters);
        leaves = min_of(max_of(low, high), leaves);
    }
    return enters <= leaves;
}

/* Seen along the ray, each corner's weight is the area that the opposite side spans with the ray.
 * Neighbours work out a shared side's alike, so no ray slips between them. */
static void hit_triangle(void *context, const vec3 corners[3], int32_t face) {
    const struct ray *ray = context;
    vec3 across = {vec4_at(ray->column, corners[0]), vec4_at(ray->column, corners[1]),
                   vec4_at(ray->column, corners[2])};
    vec3 up = {vec4_at(ray->row, corners[0]), vec4_at(ray->row, corners[1]),
               vec4_at(ray->row, corners[2])};
    vec3 areas = vec3_cross(across, up);
    double least = min_of(areas.x, min_of(areas.y, areas.z));
    double most = max_of(areas.x, max_of(areas.y, areas.z));
    if ((least < 0) == (most > 0)) {
        return;
    }
    vec3 weights = vec3_scale(areas, 1 / (areas.x + areas.y + areas.z));
    vec3 point = vec3_add_scaled(corners[0], weights.y, vec3_sub(corners[1], corners[0]));
    point = vec3_add_scaled(point, weights.z, vec3_sub(corners[2], corners[0]));
    if (add_point(ray, point) && face >= 0) {
        ray->hit->face = face;
        ray->hit->u = weights.y;
        ray->hit->v = weights.z;
    }
}

static void hit_sphere(const struct ray *ray, double radius) {
    vec3 ends[2];
    if (line_meets_sphere(ray->column, ray->row, radius, ends)) {
        add_point(ray, ends[0]);
        add_point(ray, ends[1]);
    }
}

void pick_with_ray(const struct pose *pose, const struct drawable *drawable, double x, double y,
                   scene_hit *hit) {
    const mat4 *clip = &drawable->clip;
    struct ray ray = {.column = vec4_add_scaled(clip->row[0], -x, clip->row[3]),
                      .row = vec4_add_scaled(clip->row[1], -y, clip->row[3]),
                      .drawable = drawable,
                      .hit = hit};
    const struct fmt_mesh *mesh = drawable_bvh(pose, drawable);
    if (drawable_is_sphere(drawable)) {
        hit_sphere(&ray, shape_radius(pose, drawable->frame->node));
    } else if (mesh == NULL || set_courses(&ray, mesh)) {
        triangles_of_drawable(pose, drawable, ray_may_hit, hit_triangle, &ray);
    }
}
