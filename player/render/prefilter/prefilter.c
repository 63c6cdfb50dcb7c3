#include "player/render/prefilter/prefilter.h"

#include "player/render/prefilter/leaf.h"

#include <stdlib.h>
#include <string.h>

void prefilter_free(struct prefilter *prefilter) {
    for (size_t i = 0; i < prefilter->count; i++) {
        free(prefilter->nodes[i].lobes);
    }
    free(prefilter->nodes);
    free(prefilter->tasks.items);
}

void prefilter_begin(struct prefilter *prefilter, const struct pose *pose,
                     struct surfaces *surfaces, bool lit) {
    if (prefilter->pose != pose || prefilter->lit != lit) {
        prefilter->still_generation = ++prefilter->generation;
    } else if (prefilter->revision != pose->revision) {
        prefilter->generation++;
    }
    prefilter->pose = pose;
    prefilter->surfaces = surfaces;
    prefilter->revision = pose->revision;
    prefilter->lit = lit;
}

static struct prefiltered *entry_of(const struct prefilter *prefilter, struct prefilter_task task) {
    return &prefilter->nodes[(size_t)task.node * LOD_FULL + task.lod - LOD_BOX];
}

/* No edit changes a shape in its own frame. */
static bool is_ready(const struct prefilter *prefilter, struct prefilter_task task) {
    const struct pose *pose = prefilter->pose;
    uint64_t made = entry_of(prefilter, task)->generation;
    return made == prefilter->generation ||
           (made >= prefilter->still_generation && !pose->nodes[task.node].traits.animated &&
            pose->tables->nodes[task.node].kind != FMT_GROUP);
}

static struct prefilter_task task_of(const struct pose *pose, uint32_t instance, enum lod above) {
    enum lod own = pose->instances[instance].lod;
    return (struct prefilter_task){.node = pose->tables->instances[instance].child,
                                   .lod = own < above ? own : above};
}

static void add_child(const struct prefilter *prefilter, struct mixture *mixture, uint32_t instance,
                      enum lod above) {
    const struct pose *pose = prefilter->pose;
    struct prefilter_task task = task_of(pose, instance, above);
    const struct prefiltered *child = entry_of(prefilter, task);
    fmt_tuple color = pose->tables->nodes[task.node].color;
    color = color == FMT_NONE ? pose->tables->instances[instance].color : color;
    mat4 local = pose_local(pose, instance);
    struct jacobian jacobian = jacobian_at(&local, pose->nodes[task.node].hull.center);
    for (size_t i = 0; i < child->count; i++) {
        struct lobe lobe = child->lobes[i];
        lobe_transform(&lobe, &jacobian);
        lobe.opacity *= pose_opacity(pose, instance);
        if (color != FMT_NONE) {
            lobe_inherit(&lobe, color_clamp(pose_color(pose, color, (vec3){0, 0, 0})));
        }
        mixture_add(mixture, &lobe, prefilter->lit);
    }
}

/* How many of its node's instances a task is made from. */
static uint32_t count_children(const struct pose *pose, struct prefilter_task task) {
    const struct fmt_node *node = &pose->tables->nodes[task.node];
    return node->kind == FMT_GROUP && task.lod != LOD_BOX ? node->count : 0;
}

/* Its children are ready. False when memory runs out. */
static bool complete(struct prefilter *prefilter, struct prefilter_task task) {
    const struct pose *pose = prefilter->pose;
    uint32_t first = pose->tables->nodes[task.node].first;
    uint32_t count = count_children(pose, task);
    struct mixture mixture;
    mixture.count = 0;
    if (count == 0) {
        leaf_add_lobes(&mixture, pose, prefilter->surfaces, task.node, task.lod, prefilter->lit);
    }
    for (uint32_t i = first; i < first + count; i++) {
        if (pose->instances[i].has_geometry) {
            add_child(prefilter, &mixture, i, task.lod);
        }
    }
    struct prefiltered *entry = entry_of(prefilter, task);
    size_t size = mixture.count * sizeof *entry->lobes;
    struct lobe *lobes = realloc(entry->lobes, size > 0 ? size : 1);
    if (lobes == NULL) {
        return false;
    }
    entry->lobes = memcpy(lobes, mixture.lobes, size);
    entry->count = mixture.count;
    entry->generation = prefilter->generation;
    return true;
}

/* Takes the newest task a step further. False when memory runs out. */
static bool advance(struct prefilter *prefilter) {
    const struct pose *pose = prefilter->pose;
    struct prefilter_task *task = &prefilter->tasks.items[prefilter->tasks.count - 1];
    while (task->next < count_children(pose, *task)) {
        uint32_t instance = pose->tables->nodes[task->node].first + task->next++;
        struct prefilter_task child = task_of(pose, instance, task->lod);
        if (pose->instances[instance].has_geometry && !is_ready(prefilter, child)) {
            return ARRAY_PUSH(&prefilter->tasks, child);
        }
    }
    prefilter->tasks.count--;
    return complete(prefilter, *task);
}

const struct prefiltered *prefilter_find(struct prefilter *prefilter, uint32_t node, enum lod lod) {
    const struct pose *pose = prefilter->pose;
    if (prefilter->nodes == NULL) {
        size_t count = (size_t)pose->tables->nodes_count * LOD_FULL;
        prefilter->nodes = calloc(count, sizeof *prefilter->nodes);
        if (prefilter->nodes == NULL) {
            return NULL;
        }
        prefilter->count = count;
    }
    struct prefilter_task task = {.node = node, .lod = lod};
    prefilter->tasks.count = 0;
    bool has_memory = is_ready(prefilter, task) || ARRAY_PUSH(&prefilter->tasks, task);
    while (has_memory && prefilter->tasks.count > 0) {
        has_memory = advance(prefilter);
    }
    return has_memory ? entry_of(prefilter, task) : NULL;
}
