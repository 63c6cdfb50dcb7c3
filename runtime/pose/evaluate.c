/* Brings a pose to a frame: its expressions, and then its nodes from the leaves up. */
#include "runtime/pose/place.h"
#include "runtime/pose/shape.h"
#include "runtime/vm.h"

/* Counts of expanded nodes stop here, far above any budget, so that their ratios stay finite. */
static const double MOST_COUNTED = 1e30;

static void evaluate_expressions(struct pose *pose) {
    const struct fmt_tables *tables = pose->tables;
    for (uint32_t i = 0; i < tables->programs_count; i++) {
        vm_run(&tables->programs[i], tables->code, tables->operands, pose->t, pose->results);
    }
}

/* Whether an If leaves the instance out. */
static bool is_unchosen(const struct pose *pose, uint32_t instance) {
    const struct fmt_instance *record = &pose->tables->instances[instance];
    double scratch = 0;
    return record->flags == FMT_INSTANCE_CHOICE && record->lod != FMT_NONE &&
           *pose_tuple(pose, record->lod, 1, &scratch) == 0;
}

static void evaluate_group(struct pose *pose, const struct edits *edits,
                           const struct fmt_node *group, struct pose_node *state, bool afresh) {
    struct pose_traits traits = {.finite = true};
    double visits = 1;
    double shapes = 0;
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        const struct pose_node *child = &pose->nodes[pose->tables->instances[i].child];
        const struct pose_instance *placed = &pose->instances[i];
        place_instance(pose, edits, i, afresh);
        bool shows = placed->lod != LOD_NONE;
        traits.animated |= placed->animated | child->traits.animated;
        traits.has_light |= child->traits.has_light;
        traits.holds_facing |= child->traits.facing | child->traits.holds_facing;
        traits.lit |= shows & child->traits.lit;
        visits += shows ? child->visits : 1;
        shapes += placed->has_geometry ? child->shapes : 0;
        if (child->traits.has_camera && !is_unchosen(pose, i)) {
            traits.has_camera = true;
            state->camera_instance = i;
        }
    }
    state->traits = traits;
    state->visits = min_of(visits, MOST_COUNTED);
    state->shapes = min_of(shapes, MOST_COUNTED);
}

/* It is one leaf, so a fault in any part that should show hides it all. */
static void evaluate_compound(struct pose *pose, const struct edits *edits,
                              const struct fmt_node *compound, struct pose_node *state, bool facing,
                              bool afresh) {
    /* What holds a facing leaf's turns depends on its ancestors' matrices, and so on t. */
    struct pose_traits traits = {.finite = true,
                                 .compound = true,
                                 .facing = facing,
                                 .animated = facing && pose_is_animated(pose)};
    bool has_geometry = false;
    for (uint32_t i = compound->first; i < compound->first + compound->count; i++) {
        const struct pose_node *part = &pose->nodes[pose->tables->instances[i].child];
        const struct pose_instance *placed = &pose->instances[i];
        place_instance(pose, edits, i, afresh);
        traits.animated |= placed->animated | part->traits.animated;
        traits.vertex_colors |= part->traits.vertex_colors;
        traits.finite &= placed->lod != LOD_NONE || place_is_switched_off(pose, i);
        has_geometry |= placed->has_geometry;
    }
    state->traits = traits;
    state->visits = 1;
    state->shapes = has_geometry;
}

struct evaluation {
    struct pose *pose;
    const struct edits *edits;
    bool afresh;
};

static void evaluate_node(void *context, uint32_t index) {
    const struct evaluation *evaluation = context;
    struct pose *pose = evaluation->pose;
    const struct fmt_node *node = &pose->tables->nodes[index];
    struct pose_node *state = &pose->nodes[index];
    if (!evaluation->afresh && !state->traits.animated) {
        return;
    }
    if (pose->scheduler == NULL) {
        pose->nodes_evaluated++;
    }
    uint32_t flags = fmt_node_extension(pose->tables, index).flags;
    if (flags & FMT_NODE_COMPOUND) {
        evaluate_compound(pose, evaluation->edits, node, state, (flags & FMT_NODE_FACING) != 0,
                          evaluation->afresh);
    } else if (node->kind == FMT_GROUP) {
        evaluate_group(pose, evaluation->edits, node, state, evaluation->afresh);
    } else {
        shape_evaluate(pose, node, state);
    }
}

/* Forgets what was worked out from the matrices: all of it, or only what depends on t. */
static void outdate(struct pose *pose, bool still_too) {
    pose->enclosed = false;
    pose->unaided_queries[BVHS_FOR_ALL] = 0;
    if (still_too) {
        pose->still_enclosed = false;
        pose->unaided_queries[BVHS_FOR_STILL] = 0;
        pose->bvh_coverage = BVHS_FOR_NONE;
    } else if (pose->bvh_coverage == BVHS_FOR_ALL) {
        pose->bvh_coverage = BVHS_FOR_STILL;
    }
}

void pose_evaluate(struct pose *pose, struct edits *edits, double t) {
    const struct fmt_tables *tables = pose->tables;
    edits->now[JIGGLE_BY_FRAME] = t / FRAMES_PER_SECOND;
    bool jiggling = edits_is_jiggling(edits, FMT_NONE, JIGGLE_BY_FRAME) ||
                    edits_is_jiggling(edits, FMT_NONE, JIGGLE_BY_WALL);
    bool afresh = pose->revision == 0 || edits->changed || jiggling || pose->jiggling;
    if (!afresh && t == pose->t) {
        return;
    }
    pose->moment += pose->revision == 0 || t != pose->t;
    pose->t = t;
    pose->jiggling = jiggling;
    pose->revision++;
    pose->nodes_evaluated = 0;
    pose->broken_instance = FMT_NONE;
    outdate(pose, afresh);
    edits->changed = false;
    evaluate_expressions(pose);
    pose_for_each_node(pose, evaluate_node, &(struct evaluation){pose, edits, afresh});
    place_instance(pose, edits, fmt_root_instance(tables), afresh);
}
