/* Works out what encloses each group, from its children up. */
#include "runtime/pose/pose.h"

/* What a group adds up over its children. */
struct totals {
    struct box displayed;
    struct box tight;
    bool unbounded;
    vec3 own_color; /* this and the next are weighted by the children's numbers of shapes */
    double inherited_color;
    double shapes;
};

static void add_tint(struct totals *totals, const struct pose *pose, uint32_t instance) {
    const struct fmt_instance *record = &pose->tables->instances[instance];
    const struct pose_node *child = &pose->nodes[record->child];
    struct tint tint =
        pose->instances[instance].lod == LOD_BOX ? (struct tint){.inherited = 1} : child->tint;
    vec3 own = vec3_from_floats(tint.own);
    if (record->color == FMT_NONE) {
        totals->inherited_color += child->shapes * tint.inherited;
    } else {
        own =
            vec3_add_scaled(own, tint.inherited, color_clamp(pose_color(pose, record->color, own)));
    }
    totals->own_color = vec3_add_scaled(totals->own_color, child->shapes, own);
    totals->shapes += child->shapes;
}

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
            add_tint(&totals, pose, i);
        }
    }
    state->box = totals.displayed;
    state->hull = (struct hull){0};
    if (totals.shapes > 0) {
        vec3 own = vec3_scale(totals.own_color, 1 / totals.shapes);
        state->tint = (struct tint){{(float)own.x, (float)own.y, (float)own.z},
                                    (float)(totals.inherited_color / totals.shapes)};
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
