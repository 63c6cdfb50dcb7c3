/* Each side of the frustum is pushed in until it touches the geometry. Two opposite sides then meet
 * in a line, and the eye goes on the farther of the two lines. */
#include "runtime/camera/fit.h"

enum {
    RIGHT,
    LEFT,
    UP,
    DOWN,
    BACK,
    FRONT
};

static const vec3 DEFAULT_EYE = {2, 1.5, 4};
static const double DEFAULT_FOVY = 35;
static const double DEFAULT_FILL = 0.8; /* it leaves room, since it sees only the first frame */

/* Without the scale or skew of its placement, and with its rectangle centred. Whatever was to the
 * right or above stays so, even in a mirror. */
static struct lens straighten(const struct lens *lens) {
    vec3 back = vec3_unit(mat4_direction(&lens->placement, (vec3){0, 0, 1}));
    vec3 x = mat4_direction(&lens->placement, (vec3){copysign(1, lens->right - lens->left), 0, 0});
    vec3 y = mat4_direction(&lens->placement, (vec3){0, copysign(1, lens->top - lens->bottom), 0});
    vec3 across = vec3_unit(vec3_cross(y, back));
    vec3 right = vec3_scale(across, copysign(1, vec3_dot(across, x)));
    struct lens straight = lens_centered(lens->projection, fabs(lens->top - lens->bottom) / 2);
    straight.placement = mat4_from_axes(right, vec3_cross(back, across), back, (vec3){0, 0, 0});
    straight.right = fabs(lens->right - lens->left) / 2;
    straight.left = -straight.right;
    return straight;
}

struct fit fit_start(const struct lens *lens, double fill) {
    struct fit fit = {.lens = straighten(lens), .fill = fill};
    fit.extent.facing = lens_facing(&fit.lens);
    double spread = lens->projection == PROJECT_PERSPECTIVE ? fill : 0;
    double x = spread * fit.lens.right;
    double y = spread * fit.lens.top;
    const vec3 normals[EXTENT_DIRECTIONS] = {
        [RIGHT] = {1, 0, x}, [LEFT] = {-1, 0, x}, [UP] = {0, 1, y},
        [DOWN] = {0, -1, y}, [BACK] = {0, 0, 1},  [FRONT] = {0, 0, -1}};
    for (size_t i = 0; i < EXTENT_DIRECTIONS; i++) {
        fit.extent.directions[i] = mat4_direction(&fit.lens.placement, normals[i]);
        fit.extent.reach[i] = -INFINITY;
    }
    return fit;
}

bool fit_finish(const struct fit *fit, struct lens *fitted) {
    const double *reach = fit->extent.reach;
    struct lens lens = fit->lens;
    vec3 eye = {(reach[RIGHT] - reach[LEFT]) / 2, (reach[UP] - reach[DOWN]) / 2, 0};
    double depth = reach[BACK] + reach[FRONT];
    double needed =
        max_of((reach[RIGHT] + reach[LEFT]) / lens.right, (reach[UP] + reach[DOWN]) / lens.top) /
        (2 * fit->fill);
    double size = needed;
    if (lens.projection == PROJECT_PERSPECTIVE) {
        eye.z = max_of(needed, reach[BACK] + depth / 10);
        size = eye.z - reach[BACK];
        lens.near = min_of(size / 2, (size + depth / 2) / 50);
    } else {
        lens_magnify(&lens, 1 / needed);
        /* Far enough back that no orbit cuts the scene. */
        eye.z =
            lens.projection == PROJECT_FLAT ? 0 : reach[BACK] + 2 * (depth + lens.right + lens.top);
    }
    if (!vec3_is_finite(eye) || !isnormal(size) || size < 0) {
        return false;
    }
    mat4 move = mat4_translation(eye);
    lens.placement = mat4_mul(&lens.placement, &move);
    *fitted = lens;
    return true;
}

struct lens fit_default_lens(struct pose *pose, struct walk_frame *frames) {
    struct lens lens = lens_centered(PROJECT_PERSPECTIVE, tan(DEFAULT_FOVY / 2 * MATH_DEGREE));
    lens.placement = camera_look_at(DEFAULT_EYE, (vec3){0, 0, 0});
    lens.near = 0.1;
    struct fit fit = fit_start(&lens, DEFAULT_FILL);
    extent_grow(&fit.extent, pose, frames);
    fit_finish(&fit, &lens);
    return lens;
}
