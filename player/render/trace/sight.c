#include "player/render/trace/sight.h"

void sight_from_camera(struct sight *sight, struct ray *ray, const struct stage *stage, int x, int y,
                       struct sample_place place) {
    const struct lens *lens = &stage->camera.lens;
    const vec4 *view = stage->camera.view.row;
    const mat4 *placement = &lens->placement;
    bool perspective = lens->projection == PROJECT_PERSPECTIVE;
    double step_x = copysign(2 * stage->half_pixel, lens->right - lens->left);
    double step_y = copysign(2 * stage->half_pixel, lens->bottom - lens->top);
    double eye_x = lens->left + (x + place.x) * step_x;
    double eye_y = lens->top + (y + place.y) * step_y;
    vec4 reach = perspective ? view[2] : (vec4){0, 0, 0, -1};
    sight->across = (vec3){placement->row[0].x, placement->row[1].x, placement->row[2].x};
    sight->up = (vec3){placement->row[0].y, placement->row[1].y, placement->row[2].y};
    sight->direction = (vec3){-placement->row[0].z, -placement->row[1].z, -placement->row[2].z};
    sight->origin = mat4_origin(placement);
    vec3 *moved = perspective ? &sight->direction : &sight->origin;
    *moved = vec3_add_scaled(vec3_add_scaled(*moved, eye_x, sight->across), eye_y, sight->up);
    sight->unit = stage->unit;
    sight->radius = perspective ? 0 : stage->half_pixel;
    sight->spread = perspective ? stage->half_pixel : 0;
    sight->from_camera = true;
    sight->off_center[0] = (2 * place.x - 1) * copysign(1, step_x);
    sight->off_center[1] = (2 * place.y - 1) * copysign(1, step_y);
    double widening = 1.01 + max_of(fabs(sight->off_center[0]), fabs(sight->off_center[1]));
    bool flat = lens->projection == PROJECT_FLAT;
    *ray = (struct ray){.across = vec4_add_scaled(view[0], eye_x, reach),
                        .up = vec4_add_scaled(view[1], eye_y, reach),
                        .along = vec4_scale(view[2], -1),
                        .t_min = flat ? -INFINITY : lens->near,
                        .t_max = flat ? INFINITY : lens->far,
                        .radius = widening * sight->radius,
                        .spread = widening * sight->spread};
}
