#include "runtime/camera/navigation.h"

double lens_distance_to(const struct lens *lens, vec3 point) {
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
    double advance = lens_distance_to(lens, navigation->pivot) * (1 - 1 / magnification);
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

struct lens navigation_apply(const struct navigation *navigation, const struct lens *base) {
    struct lens lens = navigation->fitted ? navigation->lens : *base;
    if (navigation->has_pivot) {
        mat4 orbit = orbit_matrix(navigation, &lens.placement);
        apply_zoom(&lens, navigation);
        lens.placement = mat4_mul(&orbit, &lens.placement);
    }
    return lens;
}
