#include "player/render/trace/ray_space.h"

void ray_space_from_camera(struct ray_space *space, struct ray *ray,
                           const struct snapshot *snapshot, int x, int y,
                           struct sample_place place) {
    const struct lens *lens = &snapshot->camera.lens;
    const vec4 *view = snapshot->camera.view.row;
    const vec4 *eye = lens->placement.row;
    bool perspective = lens->projection == PROJECT_PERSPECTIVE;
    double step_x = copysign(2 * snapshot->half_pixel, lens->right - lens->left);
    double step_y = copysign(2 * snapshot->half_pixel, lens->bottom - lens->top);
    double eye_x = lens->left + (x + place.x) * step_x;
    double eye_y = lens->top + (y + place.y) * step_y;
    vec3 across = {eye[0].x, eye[1].x, eye[2].x};
    vec3 up = {eye[0].y, eye[1].y, eye[2].y};
    vec3 origin = {eye[0].w, eye[1].w, eye[2].w};
    vec3 direction = {-eye[0].z, -eye[1].z, -eye[2].z};
    vec3 aside = vec3_add_scaled(vec3_scale(across, eye_x), eye_y, up);
    vec4 reach = {0, 0, 0, -1};
    if (perspective) {
        direction = vec3_add(direction, aside);
        reach = view[2];
    } else {
        origin = vec3_add(origin, aside);
    }
    double off_x = (2 * place.x - 1) * copysign(1, step_x);
    double off_y = (2 * place.y - 1) * copysign(1, step_y);
    double widening = 1.01 + max_of(fabs(off_x), fabs(off_y)); /* to hold all of the pixel */
    double radius = perspective ? 0 : snapshot->half_pixel;
    double spread = perspective ? snapshot->half_pixel : 0;
    *space = (struct ray_space){origin, across, up,   direction,     snapshot->unit,
                                radius, spread, true, {off_x, off_y}};
    *ray = (struct ray){.across = vec4_add_scaled(view[0], eye_x, reach),
                        .up = vec4_add_scaled(view[1], eye_y, reach),
                        .along = vec4_scale(view[2], -1),
                        .t_min = lens->near,
                        .t_max = lens->far,
                        .radius = widening * radius,
                        .spread = widening * spread,
                        .has_planes = true,
                        .has_origin = true,
                        .origin = origin,
                        .direction = direction,
                        .t_per_length = 1 / vec3_length(direction)};
}
