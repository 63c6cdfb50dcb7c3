#include "runtime/camera/camera.h"

#include "runtime/walk/frustum.h"

/* Scales a range about its middle. */
static void scale_range(double *low, double *high, double factor) {
    double middle = (*low + *high) / 2;
    double half = (*high - *low) / 2 * factor;
    *low = middle - half;
    *high = middle + half;
}

static void fit_to_picture(struct lens *lens, double aspect) {
    double widening = aspect / lens_aspect(lens);
    if (widening < 1 && lens->keeps_rectangle) {
        scale_range(&lens->bottom, &lens->top, 1 / widening);
    } else {
        scale_range(&lens->left, &lens->right, widening);
    }
}

/* Narrows an orthographic depth range to the scene, with a little room so that the nearest and
 * farthest faces are not cut off by rounding. */
static void fit_depth(struct lens *lens, const mat4 *view, const struct hull *scene) {
    const double unknown_depth = 1e6;
    double width = fabs(lens->right - lens->left);
    if (hull_is_bounded(scene)) {
        double middle = -vec4_at(view->row[2], scene->center);
        double reach = hull_reach(scene, vec4_xyz(view->row[2]));
        reach += 1e-4 * reach + 1e-5 * (fabs(middle) + width);
        double near = max_of(middle - reach, lens->near);
        double far = min_of(middle + reach, lens->far);
        if (near < far) {
            lens->near = near;
            lens->far = far;
        }
    }
    if (isinf(lens->far)) {
        lens->far = lens->near + unknown_depth * width;
    }
}

static vec4 depth_row(const struct lens *lens) {
    double near = lens->near;
    double far = lens->far;
    switch (lens->projection) {
    case PROJECT_PERSPECTIVE:
        return isinf(far)
                   ? (vec4){0, 0, -1, -2 * near}
                   : (vec4){0, 0, (near + far) / (near - far), 2 * near * far / (near - far)};
    case PROJECT_ORTHOGRAPHIC:
        return (vec4){0, 0, 2 / (near - far), (near + far) / (near - far)};
    default:
        return (vec4){0, 0, 0, 0};
    }
}

static mat4 projection_matrix(const struct lens *lens) {
    double width = lens->right - lens->left;
    double height = lens->top - lens->bottom;
    vec4 w = lens->projection == PROJECT_PERSPECTIVE ? (vec4){0, 0, -1, 0} : (vec4){0, 0, 0, 1};
    return (mat4){
        {vec4_add_scaled((vec4){2 / width, 0, 0, 0}, -(lens->left + lens->right) / width, w),
         vec4_add_scaled((vec4){0, 2 / height, 0, 0}, -(lens->bottom + lens->top) / height, w),
         depth_row(lens), w}};
}

/* A rectangle that runs backwards mirrors the picture, and a leaf must still read the right way. */
struct facing lens_facing(const struct lens *lens) {
    const mat4 *eye = &lens->placement;
    vec3 x = vec3_unit(mat4_direction(eye, (vec3){copysign(1, lens->right - lens->left), 0, 0}));
    vec3 y = vec3_unit(mat4_direction(eye, (vec3){0, copysign(1, lens->top - lens->bottom), 0}));
    vec3 normal = vec3_unit(vec3_cross(x, y));
    double side = vec3_dot(normal, mat4_direction(eye, (vec3){0, 0, 1}));
    return (struct facing){x, y, vec3_scale(normal, copysign(1, side))};
}

struct camera camera_make(const struct lens *lens, double aspect, const struct hull *scene) {
    struct camera camera = {.lens = *lens};
    if (!mat4_invert_affine(&lens->placement, &camera.view)) {
        camera.lens.placement = camera.view = mat4_identity(); /* it overflowed */
    }
    fit_to_picture(&camera.lens, aspect);
    if (lens->projection == PROJECT_ORTHOGRAPHIC) {
        fit_depth(&camera.lens, &camera.view, scene);
    }
    camera.projection = projection_matrix(&camera.lens);
    camera.clip = mat4_mul(&camera.projection, &camera.view);
    camera.facing = lens_facing(&camera.lens);
    return camera;
}

vec3 camera_eye_point(const struct camera *camera, double x, double y, double distance) {
    const struct lens *lens = &camera->lens;
    double spread = lens->projection == PROJECT_PERSPECTIVE ? distance : 1;
    return (vec3){spread * (lens->left + (x + 1) / 2 * (lens->right - lens->left)),
                  spread * (lens->bottom + (y + 1) / 2 * (lens->top - lens->bottom)), -distance};
}

struct ray camera_ray(const struct camera *camera, double x, double y, int width, int height,
                      double radius) {
    const double hair = 1e-9;
    const struct lens *lens = &camera->lens;
    const vec4 *clip = camera->clip.row;
    /* Both planes measure in the units of device x, so that the footprint is square. */
    double footprint = 2 * radius / width;
    struct ray ray = {.across = vec4_add_scaled(clip[0], -device_x(x, width), clip[3]),
                      .up = vec4_scale(vec4_add_scaled(clip[1], -device_y(y, height), clip[3]),
                                       (double)height / width),
                      .along = vec4_scale(camera->view.row[2], -1),
                      .t_min = -INFINITY,
                      .t_max = INFINITY,
                      .has_planes = true};
    *(lens->projection == PROJECT_PERSPECTIVE ? &ray.spread : &ray.radius) = footprint;
    if (lens->projection != PROJECT_FLAT) {
        ray.t_min = lens->near - hair * (fabs(lens->near) + fabs(ray.along.w));
        ray.t_max = lens->far + hair * (fabs(lens->far) + fabs(ray.along.w));
    }
    return ray;
}

mat4 camera_look_at(vec3 eye, vec3 target) {
    vec3 back = vec3_unit(vec3_sub(eye, target));
    vec3 right = vec3_cross((vec3){0, 1, 0}, back);
    right = vec3_unit(vec3_length(right) > 1e-9 ? right : vec3_cross((vec3){0, 0, -1}, back));
    return mat4_from_axes(right, vec3_cross(back, right), back, eye);
}
