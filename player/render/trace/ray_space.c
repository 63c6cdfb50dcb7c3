#include "player/render/trace/ray_space.h"

/* Where a place in a pixel is on the lens, and how far it is from there to the next pixel's. */
struct lens_point {
    double x, y, step_x, step_y;
};

static inline struct lens_point lens_point_of(const struct snapshot *snapshot, int x, int y,
                                              struct sample_place place) {
    const struct lens *lens = &snapshot->camera.lens;
    double step_x = copysign(2 * snapshot->half_pixel, lens->right - lens->left);
    double step_y = copysign(2 * snapshot->half_pixel, lens->bottom - lens->top);
    return (struct lens_point){lens->left + (x + place.x) * step_x,
                               lens->top + (y + place.y) * step_y, step_x, step_y};
}

/* As the camera counts t, so the direction is of any length. */
ALWAYS_INLINE struct stream_ray ray_through(const struct lens *lens, struct lens_point point) {
    const mat4 *eye = &lens->placement;
    vec3 origin = mat4_origin(eye);
    vec3 direction = {-eye->row[0].z, -eye->row[1].z, -eye->row[2].z};
    vec3 aside =
        vec3_add_scaled(vec3_scale((vec3){eye->row[0].x, eye->row[1].x, eye->row[2].x}, point.x),
                        point.y, (vec3){eye->row[0].y, eye->row[1].y, eye->row[2].y});
    if (lens->projection == PROJECT_PERSPECTIVE) {
        direction = vec3_add(direction, aside);
    } else {
        origin = vec3_add(origin, aside);
    }
    return (struct stream_ray){origin, lens->near, direction, lens->far};
}

struct stream_ray primary_ray(const struct snapshot *snapshot, int x, int y,
                              struct sample_place place, double *t_per_length) {
    struct stream_ray ray =
        ray_through(&snapshot->camera.lens, lens_point_of(snapshot, x, y, place));
    double length = vec3_length(ray.direction);
    *t_per_length = 1 / length;
    return (struct stream_ray){ray.origin, ray.t_min * length,
                               vec3_scale(ray.direction, 1 / length), ray.t_max * length};
}

void ray_space_from_camera(struct ray_space *space, struct ray *ray,
                           const struct snapshot *snapshot, int x, int y,
                           struct sample_place place) {
    const struct lens *lens = &snapshot->camera.lens;
    const vec4 *view = snapshot->camera.view.row;
    const vec4 *eye = lens->placement.row;
    bool perspective = lens->projection == PROJECT_PERSPECTIVE;
    struct lens_point point = lens_point_of(snapshot, x, y, place);
    struct stream_ray line = ray_through(lens, point);
    vec3 across = {eye[0].x, eye[1].x, eye[2].x};
    vec3 up = {eye[0].y, eye[1].y, eye[2].y};
    vec4 reach = perspective ? view[2] : (vec4){0, 0, 0, -1};
    double off_x = (2 * place.x - 1) * copysign(1, point.step_x);
    double off_y = (2 * place.y - 1) * copysign(1, point.step_y);
    double widening = 1.01 + max_of(fabs(off_x), fabs(off_y)); /* to hold all of the pixel */
    double radius = perspective ? 0 : snapshot->half_pixel;
    double spread = perspective ? snapshot->half_pixel : 0;
    *space = (struct ray_space){line.origin, across, up,   line.direction, snapshot->unit,
                                radius,      spread, true, {off_x, off_y}};
    *ray = (struct ray){.across = vec4_add_scaled(view[0], point.x, reach),
                        .up = vec4_add_scaled(view[1], point.y, reach),
                        .along = vec4_scale(view[2], -1),
                        .t_min = line.t_min,
                        .t_max = line.t_max,
                        .radius = widening * radius,
                        .spread = widening * spread,
                        .has_planes = true,
                        .has_origin = true,
                        .origin = line.origin,
                        .direction = line.direction,
                        .t_per_length = 1 / vec3_length(line.direction)};
}
