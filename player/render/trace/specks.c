/* A subtree that is smaller than a pixel is one solid speck. To the camera it is the pixel that
 * holds its centre, as in drawing; to any other ray it is as large as its hull. */
#include "player/render/trace/worker.h"

/* In half pixels: specks this near to where a ray starts are the thing that it leaves. */
static const double CLEARANCE = 3;

enum speck_verdict speck_is_hit(const struct ray_hit *group, void *context) {
    const struct ray_space *space = context;
    const struct pose_node *state = group->state;
    const struct hull *hull = &state->hull;
    vec4 across = ray_plane(group->ray, RAY_ACROSS);
    vec4 up = ray_plane(group->ray, RAY_UP);
    double w = vec4_at(ray_plane(group->ray, RAY_W), hull->center);
    double t = vec4_at(ray_plane(group->ray, RAY_ALONG), hull->center);
    double half = space->radius * w + space->spread * t;
    double width = hull_reach(hull, vec4_xyz(across));
    double height = hull_reach(hull, vec4_xyz(up));
    if (!(width < half && height < half && hull_is_bounded(hull))) {
        return SPECK_TOO_LARGE;
    }
    double x = vec4_at(across, hull->center);
    double y = vec4_at(up, hull->center);
    bool hit = space->from_camera ? fabs(x + half * space->off_center[0]) < half &&
                                        fabs(y + half * space->off_center[1]) < half
                                  : fabs(x) <= width && fabs(y) <= height && t > CLEARANCE * half &&
                                        state->pickable && group->lod == LOD_FULL;
    return hit ? SPECK_HIT : SPECK_MISSED;
}

/* Dims each light by its shadow, and has the speck seen along the ray. */
static void light_speck(struct worker *worker, const struct ray_space *space,
                        const struct ray_hit *hit) {
    const struct snapshot *snapshot = worker->snapshot;
    double half_pixel = ray_space_half_pixel(space, hit->t) * space->unit;
    struct receiver receiver = {ray_space_point(space, hit), hit->error * space->unit, half_pixel,
                                .t_min = 2 * half_pixel};
    worker->lighting.back = vec3_scale(space->direction, -1);
    for (uint32_t i = 0; snapshot->casts_shadows && i < snapshot->lights.count; i++) {
        const struct light *light = &snapshot->lights.items[i];
        worker->lights.items[i].color =
            vec3_scale(light->color, shadow_visibility(worker, light, &receiver));
    }
}

struct dot_shade speck_shade(struct worker *worker, const struct ray_space *space,
                             const struct ray_hit *hit, const struct walk_frame *frame) {
    const scene_view *view = worker->snapshot->view;
    const struct local_ray *ray = hit->ray;
    const struct walk_frame kept = *frame; /* the shadow rays may overwrite the scratch's frames */
    double half = ray_space_half_pixel(space, hit->t) * vec4_at(ray_plane(ray, RAY_W), hit->point);
    struct drawable drawable = {
        .kind = DRAWABLE_DOT,
        .frame = &kept,
        .clip = {{vec4_scale(ray_plane(ray, RAY_ACROSS), 1 / (half * view->width)),
                  vec4_scale(ray_plane(ray, RAY_UP), 1 / (half * view->height)),
                  {0, 0, 0, 0},
                  {0, 0, 0, 1}}},
        .color = color_clamp(frame->color)};
    struct dot_shade shade = {{0, 0, 0}, 1};
    light_speck(worker, space, hit);
    worker->dots.last.subtree = NULL; /* a shade must not depend on the one before */
    if (!dots_shade(&worker->dots, &drawable, &shade)) {
        worker->status = SCENE_ERROR_MEMORY;
    }
    return shade;
}
