#include "player/render/approximation.h"

static const double MOST_ERROR_PIXELS = 0.25;

/* An error is acceptable if its squares, weighted by each of these, sum to no more than 1. So it is
 * taken for an ellipsoid, which is exact for a circle at any angle. */
struct error_weights {
    vec3 across, up;
};

static vec3 squares(vec3 v) {
    return (vec3){v.x * v.x, v.y * v.y, v.z * v.z};
}

static uint32_t coarsest_form(const struct fmt_tables *tables, uint32_t mesh,
                              const struct error_weights *weights) {
    for (const struct fmt_approximation *next = &tables->approximations[mesh];
         next->mesh != FMT_NONE; next = &tables->approximations[mesh]) {
        vec3 error = squares(vec3_from_floats(next->error));
        if (!(vec3_dot(error, weights->across) <= 1 && vec3_dot(error, weights->up) <= 1)) {
            break;
        }
        mesh = next->mesh;
    }
    return mesh;
}

/* A step along an axis moves x/w by (its x − x/w · its w)/w, and what shows has |x/w| ≤ 1. */
static vec3 weights_along(vec4 row, vec4 w, double scale) {
    return squares(vec3_scale(vec3_add(vec3_abs(vec4_xyz(row)), vec3_abs(vec4_xyz(w))), scale));
}

uint32_t approximation_choose(const struct fmt_tables *tables, uint32_t mesh,
                              const struct hull *hull, const mat4 *clip,
                              const struct approximation_target *target) {
    const vec4 *rows = clip->row;
    double least_w =
        vec4_at(rows[3], hull->center) - vec3_dot(vec3_abs(vec4_xyz(rows[3])), hull->half);
    double half_side = max_of(hull->half.x, max_of(hull->half.y, hull->half.z));
    double scale = half_side / (MOST_ERROR_PIXELS * max_of(least_w, target->least_w));
    return coarsest_form(
        tables, mesh,
        &(struct error_weights){weights_along(rows[0], rows[3], scale * target->width),
                                weights_along(rows[1], rows[3], scale * target->height)});
}

struct shape_mesh approximation_for_picture(struct pose *pose, const struct drawable *drawable,
                                            const struct approximation_target *target) {
    const struct walk_frame *frame = drawable->frame;
    if (approximation_exists(pose->tables, frame->node)) {
        struct approximation_target own = *target;
        own.least_w = frame->projective ? 0 : own.least_w;
        uint32_t mesh = approximation_choose(pose->tables, frame->node->first, &frame->state->hull,
                                             &drawable->clip, &own);
        if (deform_mesh(pose, mesh)) {
            return shape_mesh_at(pose, mesh);
        }
    }
    return shape_mesh(pose, frame->node);
}

struct shape_mesh approximation_within(const struct pose *pose, const struct fmt_node *node,
                                       double share) {
    if (approximation_exists(pose->tables, node)) {
        vec3 even = squares((vec3){1 / share, 1 / share, 1 / share});
        uint32_t mesh =
            coarsest_form(pose->tables, node->first, &(struct error_weights){even, even});
        if (pose_deformed(pose, mesh) == NULL) {
            return shape_mesh_at(pose, mesh);
        }
    }
    return shape_mesh(pose, node);
}
