#include "runtime/camera/navigate.h"

#include "format/limits.h"
#include "runtime/camera/fit.h"
#include "runtime/pick/pick.h"

static const double FIT_FILL = 0.94;
static const double ZOOM_LIMIT = 25; /* as a logarithm; doubles still resolve a pixel there */

/* How far ahead of the eye a point of the world is or, if it is behind, how far away. */
static double distance_to(const struct lens *lens, vec3 point) {
    mat4 view;
    vec3 seen = mat4_invert_affine(&lens->placement, &view) ? mat4_point(&view, point) : point;
    return max_of(seen.z < 0 ? -seen.z : vec3_length(seen), lens->near);
}

/* In perspective, zooming moves the eye towards the pivot. The far plane stays where it is. */
static void apply_zoom(struct lens *lens, const struct navigation *navigation) {
    double magnification = exp(navigation->zoom);
    if (lens->projection != PROJECT_PERSPECTIVE) {
        lens_magnify(lens, magnification);
        return;
    }
    double advance = distance_to(lens, navigation->pivot) * (1 - 1 / magnification);
    mat4 move = mat4_translation((vec3){0, 0, -advance});
    lens->placement = mat4_mul(&lens->placement, &move);
    lens->near /= magnification;
    lens->far = max_of(lens->far - advance, lens->far / magnification);
}

/* A level camera turns about the world's y axis, as on a turntable; a rolled one about its own. */
static mat4 orbit_matrix(const struct navigation *navigation, const mat4 *placement) {
    vec3 right = vec3_unit(mat4_direction(placement, (vec3){1, 0, 0}));
    vec3 up = vec3_unit(mat4_direction(placement, (vec3){0, 1, 0}));
    if (fabs(right.y) < 1e-3 && fabs(up.y) > 1e-3) {
        up = (vec3){0, up.y, 0};
    }
    mat4 yaw = mat4_rotation(-navigation->yaw, up);
    mat4 pitch = mat4_rotation(-navigation->pitch, right);
    mat4 turn = mat4_mul(&yaw, &pitch);
    vec3 correction = vec3_sub(navigation->pivot, mat4_direction(&turn, navigation->pivot));
    mat4 move = mat4_translation(vec3_add(correction, navigation->shift));
    return mat4_mul(&move, &turn);
}

struct lens navigate_lens(const struct navigation *navigation, const struct lens *base) {
    struct lens lens = navigation->fitted ? navigation->lens : *base;
    if (navigation->has_pivot) {
        mat4 orbit = orbit_matrix(navigation, &lens.placement);
        apply_zoom(&lens, navigation);
        lens.placement = mat4_mul(&orbit, &lens.placement);
    }
    return lens;
}

/* What the centre ray hits first, else the scene's middle. The last pick's hits are kept. */
static scene_status find_focus(scene_view *view, vec3 *focus) {
    struct hits kept = view->hits;
    view->hits = (struct hits){0};
    scene_status status = pick_ray(view, view->width / 2.0, view->height / 2.0);
    *focus = view->hits.list.count > 0 ? vec3_from_doubles(view->hits.list.items[0].record.point)
                                       : pose_scene_hull(&view->pose).center;
    hits_free(&view->hits);
    view->hits = kept;
    return status;
}

/* The first change chooses the pivot. */
static scene_status choose_pivot(scene_view *view) {
    if (view->navigation.has_pivot) {
        return SCENE_OK;
    }
    const struct fmt_scene *scene = view->tables->scene;
    scene_status status = SCENE_OK;
    vec3 focus = vec3_from_doubles(scene->target);
    if ((scene->flags & (FMT_SCENE_FLAT | FMT_SCENE_LOOKAT)) == 0) {
        status = find_focus(view, &focus);
    }
    view_steer(view)->pivot = focus;
    view_steer(view)->has_pivot = status == SCENE_OK;
    return status;
}

/* The world's point that is seen at a pixel, as far ahead as the pivot. */
static vec3 point_under(scene_view *view, double x, double y) {
    const struct camera *camera = view_camera(view);
    vec3 pivot = vec3_add(view->navigation.pivot, view->navigation.shift);
    double distance =
        camera->lens.projection == PROJECT_PERSPECTIVE ? distance_to(&camera->lens, pivot) : 0;
    return mat4_point(
        &camera->lens.placement,
        camera_eye_point(camera, device_x(x, view->width), device_y(y, view->height), distance));
}

/* Shifts the camera so that what is now at `from` takes the place in the picture that `to` has. */
static void drag(scene_view *view, vec3 from, vec3 to) {
    view_steer(view)->shift = vec3_add(view->navigation.shift, vec3_sub(from, to));
}

scene_status navigate_orbit(scene_view *view, double yaw, double pitch) {
    scene_status status = choose_pivot(view);
    if (status == SCENE_OK && !view_is_flat(view)) {
        view_steer(view)->yaw = fmod(view->navigation.yaw + yaw, 360);
        view_steer(view)->pitch = fmod(view->navigation.pitch + pitch, 360);
    }
    return status;
}

scene_status navigate_pan(scene_view *view, double right, double down) {
    scene_status status = choose_pivot(view);
    if (status == SCENE_OK) {
        drag(view, point_under(view, 0, 0), point_under(view, right, down));
    }
    return status;
}

scene_status navigate_zoom(scene_view *view, double factor, double x, double y) {
    scene_status status = choose_pivot(view);
    if (status != SCENE_OK) {
        return status;
    }
    vec3 before = point_under(view, x, y);
    view_steer(view)->zoom = clamp_to(view->navigation.zoom + log(factor), -ZOOM_LIMIT, ZOOM_LIMIT);
    drag(view, before, point_under(view, x, y));
    return status;
}

void navigate_fit(scene_view *view, double first, double last) {
    bool moves = pose_is_animated(&view->pose) || view->edits.list.count > 0;
    int steps = moves ? (int)clamp_to(last - first, 0, LIMIT_FIT_FRAMES - 1) : 0;
    struct fit fit = fit_start(&view_camera(view)->lens, FIT_FILL);
    double now = view->pose.t;
    for (int i = 0; i <= steps; i++) {
        pose_evaluate(&view->pose, &view->edits,
                      i == 0 ? first : first + round((last - first) * i / steps));
        extent_grow(&fit.extent, &view->pose, view->frames);
    }
    pose_evaluate(&view->pose, &view->edits, now);
    struct navigation fitted = {.fitted = true};
    if (fit_finish(&fit, &fitted.lens)) {
        *view_steer(view) = fitted;
    }
}

void navigate_reset(scene_view *view) {
    *view_steer(view) = (struct navigation){0};
}
