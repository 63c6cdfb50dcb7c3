#include "runtime/ray/shapes.h"

#include "runtime/math/plane.h"
#include "runtime/ray/triangles.h"

void intersect_point(struct intersection *intersection, struct crossing crossing) {
    const struct local_ray *ray = intersection->ray;
    crossing.t = vec4_at(ray->along, crossing.point) / vec4_at(ray->w, crossing.point);
    if (!intersection->stopped && crossing.t >= intersection->t_min &&
        crossing.t <= intersection->t_max) {
        intersection->report(intersection, &crossing);
    }
}

static void report_triangle(struct intersection *intersection, const vec3 corners[3],
                            uint32_t triangle, vec3 areas) {
    vec3 weights = vec3_scale(areas, 1 / (areas.x + areas.y + areas.z));
    vec3 point = vec3_add_scaled(corners[0], weights.y, vec3_sub(corners[1], corners[0]));
    point = vec3_add_scaled(point, weights.z, vec3_sub(corners[2], corners[0]));
    intersect_point(
        intersection,
        (struct crossing){.point = point, .triangle = triangle, .u = weights.y, .v = weights.z});
}

/* Seen along the ray, each corner's weight is the area that the opposite side makes with the ray.
 * Two triangles get exactly opposite areas for a side that they share, so the test is watertight.
 */
TRIANGLES_INLINE void intersect_triangle(void *context, const vec3 corners[3], uint32_t triangle) {
    struct intersection *intersection = context;
    const struct local_ray *ray = intersection->ray;
    vec3 across = {vec4_at(ray->across, corners[0]), vec4_at(ray->across, corners[1]),
                   vec4_at(ray->across, corners[2])};
    vec3 up = {vec4_at(ray->up, corners[0]), vec4_at(ray->up, corners[1]),
               vec4_at(ray->up, corners[2])};
    vec3 areas = vec3_cross(across, up);
    double least = min_of(areas.x, min_of(areas.y, areas.z));
    double most = max_of(areas.x, max_of(areas.y, areas.z));
    intersection->primitives++;
    if ((least < 0) != (most > 0)) {
        report_triangle(intersection, corners, triangle, areas);
    }
}

void intersect_box(struct intersection *intersection, const struct box *box) {
    triangles_of_box(box, intersect_triangle, intersection);
}

static void intersect_sphere(struct intersection *intersection, double radius) {
    vec3 ends[2];
    intersection->primitives++;
    if (line_meets_sphere(intersection->ray->across, intersection->ray->up, radius, ends)) {
        intersect_point(intersection, (struct crossing){.point = ends[0], .triangle = FMT_NONE});
        intersect_point(intersection, (struct crossing){.point = ends[1], .triangle = FMT_NONE});
    }
}

/* One axis of the slab test. The ray's origin is there twice, moved to either side by a margin for
 * rounding, which has the effect of growing every box. */
struct slab {
    size_t entry_face, exit_face; /* offsets in a struct fmt_bound */
    double entry_origin, exit_origin, inverse_direction;
};

/* The ray as origin + s·direction, in the coordinates of a mesh's BVH. */
struct mesh_ray {
    struct intersection *intersection;
    struct slab slabs[3];
    vec3 direction;
    double t_at_origin;
    double s_per_t; /* infinite if the mesh is flattened along the ray, or projected */
    double s_min, s_max;
};

static struct slab slab_of(size_t axis, double origin, double direction, double margin) {
    const double least = 1e-100; /* in place of 0, for a ray that is parallel to the slab */
    size_t min = offsetof(struct fmt_bound, min) + axis * sizeof(float);
    size_t max = offsetof(struct fmt_bound, max) + axis * sizeof(float);
    return direction < -least
               ? (struct slab){max, min, origin - margin, origin + margin, 1 / direction}
               : (struct slab){min, max, origin + margin, origin - margin,
                               1 / max_of(direction, least)};
}

static inline double face_at(const struct fmt_bound *bound, size_t offset) {
    return *(const float *)((const char *)bound + offset);
}

/* False if the mesh is squashed to a line or a point. */
static bool mesh_ray_init(struct mesh_ray *line, struct intersection *intersection,
                          const struct fmt_mesh *mesh) {
    const struct local_ray *ray = intersection->ray;
    vec3 origin = line_nearest_origin(ray->across, ray->up);
    vec3 direction = vec3_unit(line_direction(ray->across, ray->up));
    double t_per_s = vec3_dot(vec4_xyz(ray->along), direction);
    bool t_follows_s = !ray->projective && fabs(t_per_s) > 1e-6 * vec3_length(vec4_xyz(ray->along));
    double margin = 1e-9 * (vec3_length(origin) + mesh->radius);
    line->intersection = intersection;
    line->direction = direction = vec3_scale(direction, copysign(1, t_per_s));
    line->t_at_origin = vec4_at(ray->along, origin);
    line->s_per_t = t_follows_s ? 1 / fabs(t_per_s) : INFINITY;
    origin = vec3_sub(origin, vec3_from_doubles(mesh->origin));
    line->slabs[0] = slab_of(0, origin.x, direction.x, margin);
    line->slabs[1] = slab_of(1, origin.y, direction.y, margin);
    line->slabs[2] = slab_of(2, origin.z, direction.z, margin);
    return vec3_is_finite(origin);
}

static inline bool meets_bound(void *context, const struct fmt_bound *bound) {
    const struct mesh_ray *line = context;
    double enters = line->s_min;
    double leaves = line->s_max;
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        const struct slab *slab = &line->slabs[axis];
        double entry = face_at(bound, slab->entry_face) - slab->entry_origin;
        double exit = face_at(bound, slab->exit_face) - slab->exit_origin;
        enters = max_of(entry * slab->inverse_direction, enters);
        leaves = min_of(exit * slab->inverse_direction, leaves);
    }
    return enters <= leaves;
}

/* Brings the range of s in line with that of t. */
static void update_range(struct mesh_ray *line) {
    const struct intersection *intersection = line->intersection;
    bool known = line->s_per_t < INFINITY;
    double rounding = 1e-12 * fabs(line->t_at_origin);
    line->s_min =
        known ? (intersection->t_min - line->t_at_origin - rounding) * line->s_per_t : -INFINITY;
    line->s_max =
        known ? (intersection->t_max - line->t_at_origin + rounding) * line->s_per_t : INFINITY;
}

static double distance_along(const struct mesh_ray *line, const struct fmt_bound *bound) {
    return vec3_dot(line->direction,
                    vec3_add(vec3_from_floats(bound->min), vec3_from_floats(bound->max)));
}

/* The index after the subtree at the start of a range. */
static uint32_t after_subtree(const struct fmt_bound *bounds, struct bvh_range range) {
    uint32_t after = bounds[range.next].count > 0 ? range.next + 1 : bounds[range.next].first;
    return after < range.end ? after : range.end;
}

/* Takes the nearer child of each box first, while its stack has room, and else the file's order. */
static void search_near_first(struct mesh_ray *line, const struct shape_mesh *mesh,
                              const struct fmt_bound *bounds) {
    struct intersection *intersection = line->intersection;
    struct bvh_range stack[64];
    size_t count = 0;
    struct bvh_range range = {0, mesh->record->bound_count};
    while (!intersection->stopped && (range.next < range.end || count > 0)) {
        range = range.next < range.end ? range : stack[--count];
        const struct fmt_bound *bound = &bounds[range.next];
        struct bvh_range children = {range.next + 1, after_subtree(bounds, range)};
        range.next = children.end;
        if (!meets_bound(line, bound)) {
            continue;
        }
        if (bound->count > 0) {
            triangles_in_run(mesh, bound->first, bound->count, intersect_triangle, intersection);
            update_range(line);
            continue;
        }
        range.next = children.next;
        uint32_t second = children.next < children.end ? after_subtree(bounds, children) : FMT_NONE;
        if (second < children.end && count + 2 <= COUNT_OF(stack) &&
            distance_along(line, &bounds[second]) < distance_along(line, &bounds[children.next])) {
            if (children.end < range.end) {
                stack[count++] = (struct bvh_range){children.end, range.end};
            }
            stack[count++] = (struct bvh_range){children.next, second};
            range = (struct bvh_range){second, children.end};
        }
    }
}

static void intersect_mesh(struct intersection *intersection, const struct pose *pose,
                           const struct fmt_node *node) {
    struct shape_mesh mesh = shape_mesh(pose, node);
    const struct fmt_bound *bounds = mesh.bounds;
    struct mesh_ray line;
    if (bounds == NULL) {
        for (uint32_t i = 0; i < mesh.record->triangle_count && !intersection->stopped; i++) {
            triangles_in_run(&mesh, i, 1, intersect_triangle, intersection);
        }
    } else if (mesh_ray_init(&line, intersection, mesh.record)) {
        update_range(&line);
        if (intersection->near_first) {
            search_near_first(&line, &mesh, bounds);
        } else {
            triangles_in_bvh(&mesh, bounds, meets_bound, &line, intersect_triangle, intersection);
        }
    }
}

void intersect_shape(struct intersection *intersection, const struct pose *pose, uint32_t node) {
    const struct fmt_node *record = &pose->tables->nodes[node];
    if (record->kind == FMT_MESH) {
        intersect_mesh(intersection, pose, record);
    } else if (record->kind == FMT_SPHERE) {
        intersect_sphere(intersection, shape_radius(pose, record));
    } else {
        intersect_box(intersection, &pose->nodes[node].box);
    }
}
