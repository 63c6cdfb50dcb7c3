/* A ray is where two planes meet: the points seen in its column of the picture, and those seen in
 * its row. Planes can be pulled back through any matrix, so a flattened, mirrored or projected
 * shape is picked just as it is drawn. */
#include "runtime/pick/triangles.h"

struct ray {
    vec4 column, row;
    vec3 direction;
    vec3 moment; /* p × direction, for every p on the ray */
    const struct sight *sight;
    scene_hit *hit;
};

/* Notes a point of the shape on the ray, if it is in sight. True if it is the nearest so far. */
static bool add_point(const struct ray *ray, vec3 point) {
    vec4 clip = mat4_apply(&ray->sight->clip, point);
    if (!(clip.w > 0 && fabs(clip.z) <= clip.w)) {
        return false;
    }
    bool nearest = window_depth(clip) < ray->hit->near;
    pick_add_depth(ray->hit, window_depth(clip));
    if (nearest) {
        pick_set_point(ray->hit, mat4_point(&ray->sight->frame->world, point));
    }
    return nearest;
}

/* A line misses a box only if it does so seen along one of the box's axes. */
static bool ray_may_hit(void *context, vec3 center, vec3 half) {
    const struct ray *ray = context;
    vec3 away = vec3_abs(vec3_sub(vec3_cross(center, ray->direction), ray->moment));
    vec3 d = vec3_abs(ray->direction);
    vec3 h = vec3_add_scaled(vec3_scale(half, 1 + 1e-9), 1e-12, vec3_abs(center));
    return away.x <= h.y * d.z + h.z * d.y && away.y <= h.z * d.x + h.x * d.z &&
           away.z <= h.x * d.y + h.y * d.x;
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

void pick_with_ray(const struct pose *pose, const struct sight *sight, double x, double y,
                   scene_hit *hit) {
    const mat4 *clip = &sight->clip;
    struct ray ray = {.column = vec4_add_scaled(clip->row[0], -x, clip->row[3]),
                      .row = vec4_add_scaled(clip->row[1], -y, clip->row[3]),
                      .sight = sight,
                      .hit = hit};
    ray.direction = line_direction(ray.column, ray.row);
    ray.moment = line_moment(ray.column, ray.row);
    if (sight_is_sphere(sight)) {
        hit_sphere(&ray, shape_radius(pose, sight->frame->node));
    } else {
        triangles_of_sight(pose, sight, ray_may_hit, hit_triangle, &ray);
    }
}
