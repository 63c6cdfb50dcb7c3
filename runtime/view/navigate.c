/* Orbiting, panning, zooming and fitting. */
#include "format/limits.h"
#include "runtime/camera/fit.h"
#include "runtime/view.h"

static const double FIT_FILL = 0.94;
static const double ZOOM_LIMIT = 25; /* as a logarithm; doubles still resolve a pixel there */

/* The navigation, about to be changed. */
static struct navigation *change(scene_view *view) {
    view->cached.revision = 0;
    return &view->navigation;
}

/* The first change chooses the pivot: the scene's target, or else what the centre shows. */
static scene_status choose_pivot(scene_view *view) {
    if (view->navigation.has_pivot) {
        return SCENE_OK;
    }
    const struct fmt_scene *scene = view->tables->scene;
    scene_status status = SCENE_OK;
    vec3 focus = vec3_from_doubles(scene->target);
    if ((scene->flags & (FMT_SCENE_FLAT | FMT_SCENE_LOOKAT)) == 0) {
        status = view_nearest_point(view, view->width / 2.0, view->height / 2.0, &focus);
    }
    change(view)->pivot = focus;
    change(view)->has_pivot = status == SCENE_OK;
    return status;
}

/* The world's point that is seen at a pixel, as far ahead as the pivot. */
static vec3 point_under(scene_view *view, double x, double y) {
    const struct camera *camera = view_camera(view);
    vec3 pivot = vec3_add(view->navigation.pivot, view->navigation.shift);
    double distance =
        camera->lens.projection == PROJECT_PERSPECTIVE ? lens_distance_to(&camera->lens, pivot) : 0;
    return mat4_point(
        &camera->lens.placement,
        camera_eye_point(camera, device_x(x, view->width), device_y(y, view->height), distance));
}

/* Shifts the camera so that what is now at `from` takes the place in the picture that `to` has. */
static void drag(scene_view *view, vec3 from, vec3 to) {
    change(view)->shift = vec3_add(view->navigation.shift, vec3_sub(from, to));
}

scene_status navigate_orbit(scene_view *view, double yaw, double pitch) {
    scene_status status = choose_pivot(view);
    if (status == SCENE_OK && !view_is_flat(view)) {
        change(view)->yaw = fmod(view->navigation.yaw + yaw, 360);
        change(view)->pitch = fmod(view->navigation.pitch + pitch, 360);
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
    change(view)->zoom = clamp_to(view->navigation.zoom + log(factor), -ZOOM_LIMIT, ZOOM_LIMIT);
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
        *change(view) = fitted;
    }
}

void navigate_reset(scene_view *view) {
    *change(view) = (struct navigation){0};
}
