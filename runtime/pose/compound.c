/* A first pass finds a box that the true one holds. Only the parts that may stick out of it are
 * then measured: of a long tube, those at its extremes. */
#include "runtime/pose/compound.h"

#include "runtime/pose/shape.h"

static bool follows_an_axis(vec4 row) {
    return (row.x != 0) + (row.y != 0) + (row.z != 0) <= 1;
}

static const struct fmt_node *part_of(const struct pose *pose, uint32_t instance) {
    return &pose->tables->nodes[pose->tables->instances[instance].child];
}

/* Whether the part's hull, once it is placed, reaches along each axis just as far as the part. */
static bool has_exact_hull(const struct pose *pose, uint32_t instance) {
    const vec4 *rows = pose->top_rows[instance];
    return part_of(pose, instance)->kind == FMT_SPHERE ||
           (follows_an_axis(rows[0]) && follows_an_axis(rows[1]) && follows_an_axis(rows[2]));
}

static struct box box_round_hull(const struct pose *pose, uint32_t instance) {
    mat4 local = pose_local(pose, instance);
    struct hull hull =
        hull_transform(&pose->nodes[pose->tables->instances[instance].child].hull, &local);
    return hull_is_bounded(&hull) ? box_around(hull.center, hull.half) : box_empty();
}

static void add_vertices(struct box *box, const struct pose *pose, uint32_t instance,
                         const struct shape_mesh *mesh, uint32_t count) {
    mat4 local = pose_local(pose, instance);
    for (uint32_t i = 0; i < count; i++) {
        box_add_point(box, vec4_xyz(mat4_apply(&local, shape_vertex(mesh, i))));
    }
}

static bool holds(const struct box *outer, const struct box *inner) {
    return outer->min.x <= inner->min.x && outer->min.y <= inner->min.y &&
           outer->min.z <= inner->min.z && outer->max.x >= inner->max.x &&
           outer->max.y >= inner->max.y && outer->max.z >= inner->max.z;
}

static void add_turned_part(struct box *box, const struct pose *pose, uint32_t instance,
                            uint64_t *budget) {
    struct box outer = box_round_hull(pose, instance);
    if (holds(box, &outer)) {
        return;
    }
    struct shape_mesh mesh = shape_mesh(pose, part_of(pose, instance));
    if (mesh.record->vertex_count <= *budget) {
        *budget -= mesh.record->vertex_count;
        add_vertices(box, pose, instance, &mesh, mesh.record->vertex_count);
    } else {
        box_add_box(box, &outer);
    }
}

struct box compound_box(const struct pose *pose, const struct fmt_node *compound,
                        uint64_t *budget) {
    struct box box = box_empty();
    uint32_t end = compound->first + compound->count;
    for (uint32_t i = compound->first; i < end; i++) {
        if (pose->instances[i].has_geometry && has_exact_hull(pose, i)) {
            struct box exact = box_round_hull(pose, i);
            box_add_box(&box, &exact);
        } else if (pose->instances[i].has_geometry) {
            struct shape_mesh mesh = shape_mesh(pose, part_of(pose, i));
            add_vertices(&box, pose, i, &mesh, 1);
        }
    }
    for (uint32_t i = compound->first; i < end; i++) {
        if (pose->instances[i].has_geometry && !has_exact_hull(pose, i)) {
            add_turned_part(&box, pose, i, budget);
        }
    }
    return vec3_is_finite(vec3_sub(box.max, box.min)) ? box : box_empty();
}
