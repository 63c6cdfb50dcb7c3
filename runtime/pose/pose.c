#include "runtime/pose/pose.h"

#include "runtime/pose/place.h"
#include "runtime/pose/shape.h"
#include "runtime/vm.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Counts of expanded nodes stop here, far above any budget, so that their ratios stay finite. */
static const double COUNTLESS = 1e30;

/* Zeroed room that is about to be filled. Asking for all its pages at once costs a fraction of
 * faulting on each; a kernel that declines the advice loses only that. */
static void *allocate_eagerly(size_t count, size_t size) {
    char *block = calloc(count, size);
    size_t page = (size_t)getpagesize();
    if (block != NULL && count * size > 16 * page) {
        size_t skipped = -(uintptr_t)block % page;
        size_t whole_pages = (count * size - skipped) / page * page;
        madvise(block + skipped, whole_pages, MADV_HUGEPAGE);
        madvise(block + skipped, whole_pages, MADV_POPULATE_WRITE);
    }
    return block;
}

bool pose_init(struct pose *pose, const struct fmt_tables *tables) {
    size_t instances = tables->instances_count;
    *pose = (struct pose){
        .tables = tables,
        .results = allocate_eagerly((size_t)tables->expressions_count + 1, sizeof *pose->results),
        .nodes = allocate_eagerly(tables->nodes_count, sizeof *pose->nodes),
        .marks = allocate_eagerly(instances, sizeof *pose->marks),
        .top_rows = allocate_eagerly(instances, sizeof *pose->top_rows),
        .bottom_rows = reallocarray(NULL, instances, sizeof *pose->bottom_rows),
        .spans = reallocarray(NULL, instances, sizeof *pose->spans),
    };
    return pose->results != NULL && pose->nodes != NULL && pose->marks != NULL &&
           pose->top_rows != NULL && pose->bottom_rows != NULL && pose->spans != NULL;
}

void pose_free(struct pose *pose) {
    free(pose->results);
    free(pose->nodes);
    free(pose->marks);
    free(pose->top_rows);
    free(pose->bottom_rows);
    free(pose->spans);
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

static void evaluate_group(struct pose *pose, const struct edits *edits,
                           const struct fmt_node *group, struct pose_node *state, bool afresh) {
    struct pose_traits traits = {.sound = true};
    double visits = 1;
    double shapes = 0;
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        const struct pose_node *child = &pose->nodes[pose->tables->instances[i].child];
        struct pose_mark *mark = &pose->marks[i];
        place_instance(pose, edits, i, afresh);
        bool shows = mark->lod != LOD_NONE;
        traits.animated |= mark->animated | child->traits.animated;
        traits.has_camera |= child->traits.has_camera;
        traits.has_light |= child->traits.has_light;
        traits.lit |= shows & child->traits.lit;
        visits += shows ? child->visits : 1;
        shapes += shows ? child->shapes : 0;
        mark->has_geometry = shows && child->shapes > 0;
        if (child->traits.has_camera) {
            state->camera_instance = i;
        }
    }
    state->traits = traits;
    state->visits = min_of(visits, COUNTLESS);
    state->shapes = min_of(shapes, COUNTLESS);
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
    pose->t = t;
    pose->jiggling = jiggling;
    pose->revision++;
    pose->enclosed = false;
    pose->still_enclosed &= !afresh;
    edits->changed = false;
    evaluate_expressions(pose);
    for (uint32_t i = 0; i < tables->nodes_count; i++) {
        if (!afresh && !pose->nodes[i].traits.animated) {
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
