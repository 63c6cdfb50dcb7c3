/* Works out what encloses each group, from its children up. */
#include "runtime/pose/pose.h"

/* What a group adds up over its children. */
struct totals {
    struct box displayed;
    struct box tight;
    bool unbounded;
    bool pickable;
};

static void add_geometry(struct totals *totals, struct pose *pose, uint32_t instance) {
    const struct pose_node *child = &pose->nodes[pose->tables->instances[instance].child];
    mat4 local = pose_local(pose, instance);
    struct box box;
    if (box_transform(&child->box, &local, &box)) {
        box_add_box(&totals->displayed, &box);
    }
    struct hull drawn = pose_drawn_hull(child, pose->instances[instance].lod);
    struct hull hull = hull_transform(&drawn, &local);
    box = box_around(hull.center, hull.half);
    box_add_box(&totals->tight, &box);
    totals->unbounded |= !hull_is_bounded(&hull);
    totals->pickable |= child->pickable || pose->instances[instance].lod == LOD_BOX;
    pose->hulls[instance] = hull_compact(&hull);
}

static struct hull hull_of_children(const struct pose *pose, const struct fmt_node *group,
                                    const struct box *tight) {
    struct hull hull = hull_of_box(tight);
    double radius = 0;
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        const struct compact_hull *child = &pose->hulls[i];
        if (pose->instances[i].has_geometry) {
            double away = vec3_length(vec3_sub(vec3_from_floats(child->center), hull.center));
            radius = max_of(away + child->radius, radius);
        }
    }
    hull.radius = min_of(radius, hull.radius);
    return hull;
}

static void enclose_group(struct pose *pose, const struct fmt_node *group,
                          struct pose_node *state) {
    struct totals totals = {.displayed = box_empty(), .tight = box_empty()};
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        if (pose->instances[i].has_geometry) {
            add_geometry(&totals, pose, i);
        }
    }
    state->box = totals.displayed;
    state->hull = (struct hull){0};
    state->pickable = totals.pickable;
    if (state->shapes > 0) {
        state->hull =
            totals.unbounded ? hull_unbounded() : hull_of_children(pose, group, &totals.tight);
    }
}

void pose_enclose(struct pose *pose) {
    const struct fmt_tables *tables = pose->tables;
    for (uint32_t i = 0; !pose->enclosed && i < tables->nodes_count; i++) {
        if (tables->nodes[i].kind == FMT_GROUP &&
            (!pose->still_enclosed || pose->nodes[i].traits.animated)) {
            enclose_group(pose, &tables->nodes[i], &pose->nodes[i]);
        }
    }
    pose->enclosed = pose->still_enclosed = true;
}
