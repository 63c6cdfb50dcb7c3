#include "runtime/pose/pose.h"

#include "runtime/pose/place.h"
#include "runtime/pose/shape.h"
#include "runtime/vm.h"

#include <float.h>
#include <stdlib.h>

/* Counts of expanded nodes stop here, far above any budget, so that their ratios stay finite. */
static const double COUNTLESS = 1e30;

bool pose_init(struct pose *pose, const struct fmt_tables *tables) {
    size_t instances = tables->instances_count;
    *pose = (struct pose){
        .tables = tables,
        .results = calloc((size_t)tables->expressions_count + 1, sizeof *pose->results),
        .nodes = calloc(tables->nodes_count, sizeof *pose->nodes),
        .marks = calloc(instances, sizeof *pose->marks),
        .top_rows = reallocarray(NULL, instances, sizeof *pose->top_rows),
        .bottom_rows = reallocarray(NULL, instances, sizeof *pose->bottom_rows),
    };
    return pose->results != NULL && pose->nodes != NULL && pose->marks != NULL &&
           pose->top_rows != NULL && pose->bottom_rows != NULL;
}

void pose_free(struct pose *pose) {
    free(pose->results);
    free(pose->nodes);
    free(pose->marks);
    free(pose->top_rows);
    free(pose->bottom_rows);
}

static void evaluate_expressions(struct pose *pose) {
    const struct fmt_tables *tables = pose->tables;
    for (uint32_t i = 0; i < tables->programs_count; i++) {
        vm_run(&tables->programs[i], tables->code, tables->operands, pose->t, pose->results);
    }
    pose->non_finite_line = 0;
    for (uint32_t i = 0; i < tables->expressions_count; i++) {
        if (!isfinite(pose->results[i]) &&
            (pose->non_finite_line == 0 || tables->expressions[i] < pose->non_finite_line)) {
            pose->non_finite_line = tables->expressions[i];
        }
    }
}

/* What a group adds up over its children, besides its own state. */
struct totals {
    struct box tight;
    bool unbounded;
    vec3 own_color; /* this and the next are weighted by the children's numbers of shapes */
    double inherited_color;
};

static void add_tint(struct totals *totals, const struct pose *pose, uint32_t instance) {
    const struct fmt_instance *record = &pose->tables->instances[instance];
    const struct pose_node *child = &pose->nodes[record->child];
    struct tint tint =
        pose->marks[instance].lod == LOD_BOX ? (struct tint){.inherited = 1} : child->tint;
    vec3 own = vec3_from_floats(tint.own);
    if (record->color == FMT_NONE) {
        totals->inherited_color += child->shapes * tint.inherited;
    } else {
        own =
            vec3_add_scaled(own, tint.inherited, color_clamp(pose_color(pose, record->color, own)));
    }
    totals->own_color = vec3_add_scaled(totals->own_color, child->shapes, own);
}

/* The radius grows by more than rounding to floats can lose. */
static void mark_sphere(struct pose_mark *mark, const struct hull *hull) {
    vec3 center = hull->center;
    double scale = hull->radius + fabs(center.x) + fabs(center.y) + fabs(center.z);
    bool fits = scale < FLT_MAX / 2;
    mark->center[0] = fits ? (float)center.x : 0;
    mark->center[1] = fits ? (float)center.y : 0;
    mark->center[2] = fits ? (float)center.z : 0;
    mark->radius = fits ? (float)(hull->radius + 2 * FLT_EPSILON * scale + FLT_MIN) : INFINITY;
}

static void add_geometry(struct pose *pose, uint32_t instance, const mat4 *local,
                         struct pose_node *state, struct totals *totals) {
    const struct pose_node *child = &pose->nodes[pose->tables->instances[instance].child];
    struct box box;
    if (box_transform(&child->box, local, &box)) {
        box_add_box(&state->box, &box);
    }
    struct hull drawn = pose_drawn_hull(child, pose->marks[instance].lod);
    struct hull hull = hull_transform(&drawn, local);
    box = box_around(hull.center, hull.half);
    box_add_box(&totals->tight, &box);
    totals->unbounded |= !hull_is_bounded(&hull);
    mark_sphere(&pose->marks[instance], &hull);
    state->shapes += child->shapes;
    add_tint(totals, pose, instance);
}

static struct hull enclose_children(const struct pose *pose, const struct fmt_node *group,
                                    const struct box *tight) {
    struct hull hull = hull_of_box(tight);
    double radius = 0;
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        const struct pose_mark *mark = &pose->marks[i];
        if (mark->has_geometry) {
            double away = vec3_length(vec3_sub(vec3_from_floats(mark->center), hull.center));
            radius = max_of(away + mark->radius, radius);
        }
    }
    hull.radius = min_of(radius, hull.radius);
    return hull;
}

static void evaluate_group(struct pose *pose, const struct edits *edits,
                           const struct fmt_node *group, struct pose_node *result, bool afresh) {
    struct pose_node state = {.box = box_empty(), .visits = 1, .sound = true};
    struct totals totals = {.tight = box_empty()};
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        const struct pose_node *child = &pose->nodes[pose->tables->instances[i].child];
        struct pose_mark *mark = &pose->marks[i];
        mat4 local = place_instance(pose, edits, i, afresh);
        bool shows = mark->lod != LOD_NONE;
        state.animated |= mark->animated || child->animated;
        state.has_camera |= child->has_camera;
        state.camera_instance = child->has_camera ? i : state.camera_instance;
        state.has_light |= child->has_light;
        state.lit |= shows && child->lit;
        state.visits += shows ? child->visits : 1;
        mark->has_geometry = shows && child->shapes > 0;
        if (mark->has_geometry) {
            add_geometry(pose, i, &local, &state, &totals);
        }
    }
    if (state.shapes > 0) {
        vec3 own = vec3_scale(totals.own_color, 1 / state.shapes);
        state.tint = (struct tint){{(float)own.x, (float)own.y, (float)own.z},
                                   (float)(totals.inherited_color / state.shapes)};
        state.hull =
            totals.unbounded ? hull_unbounded() : enclose_children(pose, group, &totals.tight);
    }
    state.visits = min_of(state.visits, COUNTLESS);
    state.shapes = min_of(state.shapes, COUNTLESS);
    *result = state;
}

void pose_evaluate(struct pose *pose, struct edits *edits, double t) {
    const struct fmt_tables *tables = pose->tables;
    edits->now[JIGGLE_BY_FRAME] = t / FRAMES_PER_SECOND;
    bool jiggling = edits_is_jiggling(edits, FMT_NONE, JIGGLE_BY_FRAME) ||
                    edits_is_jiggling(edits, FMT_NONE, JIGGLE_BY_WALL);
    bool afresh = !pose->evaluated || edits->changed || jiggling || pose->jiggling;
    if (!afresh && t == pose->t) {
        return;
    }
    pose->t = t;
    pose->evaluated = true;
    pose->jiggling = jiggling;
    edits->changed = false;
    evaluate_expressions(pose);
    for (uint32_t i = 0; i < tables->nodes_count; i++) {
        if (!afresh && !pose->nodes[i].animated) {
            continue;
        }
        if (tables->nodes[i].kind == FMT_GROUP) {
            evaluate_group(pose, edits, &tables->nodes[i], &pose->nodes[i], afresh);
        } else {
            shape_evaluate(pose, &tables->nodes[i], &pose->nodes[i]);
        }
    }
    place_instance(pose, edits, fmt_root_instance(tables), afresh);
}
