#include "player/render/raster/schedule.h"

#include <stdlib.h>

enum {
    INSTANCES_PER_RUN = 2048 /* these take far longer than waking a thread */
};

enum stage {
    STAGE_LEAVES,
    STAGE_RUNS,
    STAGE_REST
};

static void take_steps(const struct schedule *schedule, uint32_t first, uint32_t end,
                       enum stage stage) {
    for (uint32_t node = first; node < end; node++) {
        if (schedule->stages[node] == stage) {
            schedule->step(schedule->context, node);
        }
    }
}

static void take_run(void *context, size_t run, size_t thread) {
    const struct schedule *schedule = context;
    (void)thread;
    take_steps(schedule, schedule->starts.items[run], schedule->starts.items[run + 1], STAGE_RUNS);
}

static void run_stages(struct pose_scheduler *scheduler, pose_step *step, void *context) {
    struct schedule *schedule = (struct schedule *)scheduler;
    schedule->step = step;
    schedule->context = context;
    take_steps(schedule, 0, schedule->node_count, STAGE_LEAVES);
    pool_run(schedule->pool, schedule->starts.count - 1, take_run, schedule);
    take_steps(schedule, 0, schedule->node_count, STAGE_REST);
}

/* `start` is that of the group's run. */
static enum stage stage_of_group(const struct schedule *schedule, const struct fmt_tables *tables,
                                 const struct fmt_node *group, uint32_t start) {
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        uint32_t child = tables->instances[i].child;
        if (schedule->stages[child] > (child < start ? STAGE_LEAVES : STAGE_RUNS)) {
            return STAGE_REST;
        }
    }
    return STAGE_RUNS;
}

bool schedule_init(struct schedule *schedule, const struct fmt_tables *tables, struct pool *pool) {
    *schedule = (struct schedule){{run_stages},
                                  pool,
                                  tables->nodes_count,
                                  .stages = calloc(tables->nodes_count, sizeof *schedule->stages)};
    bool has_memory = schedule->stages != NULL && ARRAY_PUSH(&schedule->starts, 0);
    uint32_t start = 0;
    uint64_t instances = 0;
    for (uint32_t i = 0; has_memory && i < tables->nodes_count; i++) {
        const struct fmt_node *node = &tables->nodes[i];
        if (node->kind == FMT_GROUP && !(fmt_node_extension(tables, i).flags & FMT_NODE_COMPOUND)) {
            schedule->stages[i] = (uint8_t)stage_of_group(schedule, tables, node, start);
            instances += node->count;
        }
        if (instances >= INSTANCES_PER_RUN || i + 1 == tables->nodes_count) {
            start = i + 1;
            instances = 0;
            has_memory = ARRAY_PUSH(&schedule->starts, start);
        }
    }
    return has_memory;
}

void schedule_free(struct schedule *schedule) {
    free(schedule->starts.items);
    free(schedule->stages);
}

void schedule_evaluate(struct schedule *schedule, scene_view *view, double t) {
    view->pose.scheduler = &schedule->scheduler;
    scene_evaluate(view, t);
    pose_enclose(&view->pose);
    view->pose.scheduler = NULL;
}
