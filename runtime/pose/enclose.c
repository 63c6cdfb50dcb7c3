/* Works out what encloses each group, from its children up. */
#include "runtime/pose/compound.h"
#include "runtime/pose/facing.h"
#include "runtime/pose/shape.h"

/* Vertices that the boxes of compounds may look at, beyond each in the file twice. */
enum {
    SPARE_VERTICES = 1000000
};

/* What a group adds up over its children. */
struct totals {
    struct box displayed;
    struct box tight;
    bool unbounded;
    bool pickable;
};

/* A hull round a child that is placed in a group. */
static struct hull place_hull(const struct pose *pose, const struct pose_node *child,
                              const struct hull *own, const mat4 *local, struct unevenness group) {
    return child->traits.facing ? facing_hull(pose, own, local, group) : hull_transform(own, local);
}

/* The same for the box that is displayed. Where a group is squashed flat, no box in its frame holds
 * a facing leaf, so it gets the one that would if it were not. False if there is none. */
static bool place_box(const struct pose *pose, const struct pose_node *child, const mat4 *local,
                      struct unevenness group, struct box *box) {
    if (!child->traits.facing || box_is_empty(&child->box)) {
        return box_transform(&child->box, local, box);
    }
    struct hull own = hull_of_box(&child->box);
    struct hull hull = facing_hull(pose, &own, local, group);
    hull = hull_is_bounded(&hull) ? hull : facing_hull(pose, &own, local, EVEN);
    *box = box_around(hull.center, hull.half);
    return hull_is_bounded(&hull);
}

static void add_geometry(struct totals *totals, struct pose *pose, uint32_t instance,
                         struct unevenness group) {
    const struct pose_node *child = &pose->nodes[pose->tables->instances[instance].child];
    mat4 local = pose_local(pose, instance);
    struct box box;
    if (place_box(pose, child, &local, group, &box)) {
        box_add_box(&totals->displayed, &box);
    }
    struct hull drawn = pose_drawn_hull(child, pose->instances[instance].lod);
    struct hull hull = place_hull(pose, child, &drawn, &local, group);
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
            add_geometry(&totals, pose, i, state->unevenness);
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

struct enclosing {
    struct pose *pose;
    uint64_t budgets[2]; /* of vertices, for compounds that are still, and that are animated */
};

static void enclose_node(void *context, uint32_t index) {
    struct enclosing *enclosing = context;
    struct pose *pose = enclosing->pose;
    struct pose_node *state = &pose->nodes[index];
    const struct fmt_node *node = &pose->tables->nodes[index];
    if (pose->still_enclosed && !state->traits.animated) {
        return;
    }
    if (node->kind == FMT_GROUP) {
        enclose_group(pose, node, state);
    } else if (node->kind == FMT_MESH) {
        deform_mesh(pose, node->first);
    }
    if (state->traits.compound) {
        state->box = compound_box(pose, node, &enclosing->budgets[state->traits.animated]);
    }
}

void pose_enclose(struct pose *pose) {
    const struct fmt_tables *tables = pose->tables;
    if (pose->enclosed) {
        return;
    }
    const struct pose_traits *root = &pose_root(pose)->traits;
    if (root->holds_facing && (!pose->still_enclosed || root->animated)) {
        facing_measure_groups(pose);
    }
    /* What is still has a budget of its own, so that no box depends on the frames before. */
    uint64_t budget = SPARE_VERTICES + 2 * (uint64_t)tables->vectors_count;
    pose_for_each_node(pose, enclose_node, &(struct enclosing){pose, {budget, budget}});
    pose->enclosed = pose->still_enclosed = true;
}

struct hull pose_scene_hull(const struct pose *pose) {
    mat4 local = pose_local(pose, fmt_root_instance(pose->tables));
    return place_hull(pose, pose_root(pose), &pose_root(pose)->hull, &local, EVEN);
}
