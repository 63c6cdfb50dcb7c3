/* A facing leaf's turns fill a ball of the world. Seen from a group that is scaled unevenly, that
 * is an ellipsoid, which reaches no farther than the ball's own radius times the condition number
 * of the group's world matrix. One pass from the root bounds that number over all of a group's
 * uses. */
#include "runtime/pose/facing.h"

static vec3 column(const mat4 *m, vec3 axis) {
    return mat4_direction(m, axis);
}

static double size_of(const mat4 *m) {
    return sqrt(vec3_length(vec3_cross(column(m, (vec3){1, 0, 0}), column(m, (vec3){0, 1, 0}))));
}

mat4 facing_turn(const struct facing *facing, const mat4 *world) {
    double w = world->row[3].w;
    if (!(w > 0)) {
        return *world;
    }
    double size = size_of(world) / w;
    return mat4_from_axes(vec3_scale(facing->right, size), vec3_scale(facing->up, size),
                          vec3_scale(facing->back, size), vec3_scale(mat4_origin(world), 1 / w));
}

/* ---- Hulls ---- */

/* A bound on the largest scale in the matrix with these columns. */
static double largest_scale(vec3 x, vec3 y, vec3 z) {
    const struct hull ball = {.half = {1, 1, 1}, .radius = 1};
    mat4 m = mat4_from_axes(x, y, z, (vec3){0, 0, 0});
    return hull_radius_after(&ball, &m);
}

static double infinite_if_nan(double ratio) {
    return isnan(ratio) ? INFINITY : ratio;
}

static struct unevenness unevenness_of(const mat4 *m) {
    if (!mat4_is_affine(m)) {
        return (struct unevenness){INFINITY, INFINITY};
    }
    vec3 x = column(m, (vec3){1, 0, 0});
    vec3 y = column(m, (vec3){0, 1, 0});
    vec3 z = column(m, (vec3){0, 0, 1});
    vec3 xy = vec3_cross(x, y);
    double inverse = largest_scale(vec3_cross(y, z), vec3_cross(z, x), xy) / fabs(vec3_dot(xy, z));
    double in_plane = largest_scale(x, y, (vec3){0, 0, 0});
    return (struct unevenness){
        infinite_if_nan(largest_scale(x, y, z) * inverse),
        x.z == 0 && y.z == 0 ? infinite_if_nan(in_plane * in_plane / fabs(xy.z)) : INFINITY};
}

static void pass_down(struct pose *pose, uint32_t instance, struct unevenness above) {
    struct pose_node *child = &pose->nodes[pose->tables->instances[instance].child];
    if (pose->instances[instance].has_geometry && child->traits.holds_facing) {
        mat4 local = pose_local(pose, instance);
        struct unevenness own = unevenness_of(&local);
        struct unevenness *most = &child->unevenness;
        most->in_space = max_of(above.in_space * own.in_space, most->in_space);
        most->in_plane = max_of(above.in_plane * own.in_plane, most->in_plane);
    }
}

void facing_measure_groups(struct pose *pose) {
    const struct fmt_tables *tables = pose->tables;
    for (uint32_t i = 0; i < tables->nodes_count; i++) {
        pose->nodes[i].unevenness = EVEN;
    }
    pass_down(pose, fmt_root_instance(tables), EVEN);
    for (uint32_t i = tables->nodes_count; i-- > 0;) {
        const struct fmt_node *node = &tables->nodes[i];
        for (uint32_t k = 0; pose->nodes[i].traits.holds_facing && k < node->count; k++) {
            pass_down(pose, node->first + k, pose->nodes[i].unevenness);
        }
    }
}

/* A flat scene shows no z, and turns a leaf only about it, so a disc will do. */
struct hull facing_hull(const struct pose *pose, const struct hull *own, const mat4 *local,
                        struct unevenness group) {
    bool disc = (pose->tables->scene->flags & FMT_SCENE_FLAT) != 0 && group.in_plane < INFINITY &&
                local->row[2].x == 0 && local->row[2].y == 0;
    double reach = min_of(vec3_length(own->center) + own->radius,
                          vec3_length(vec3_add(vec3_abs(own->center), own->half)));
    double radius = reach * size_of(local) * (disc ? group.in_plane : group.in_space);
    if (!hull_is_bounded(own) || !mat4_is_affine(local) || !(radius < INFINITY)) {
        return hull_unbounded();
    }
    return (struct hull){mat4_origin(local), {radius, radius, disc ? 0 : radius}, radius};
}
