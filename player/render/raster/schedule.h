/* Shares the evaluation of a large graph among a pool's threads. */
#ifndef PLAYER_RENDER_RASTER_SCHEDULE_H
#define PLAYER_RENDER_RASTER_SCHEDULE_H

#include "player/render/raster/pool.h"
#include "runtime/view.h"

/* The nodes are cut into runs, which are the jobs. A group that needs one of another run waits
 * until all are done. */
struct schedule {
    struct pose_scheduler scheduler; /* first, so that its function can find the rest */
    struct pool *pool;
    uint32_t node_count;
    ARRAY(uint32_t) starts; /* of each run, and then the end of the last */
    uint8_t *stages;        /* for each node */
    pose_step *step;        /* this and the next: what is being done */
    void *context;
};

/* It starts out zeroed. False when memory runs out; schedule_free is safe either way. */
bool schedule_init(struct schedule *schedule, const struct fmt_tables *tables, struct pool *pool);
void schedule_free(struct schedule *schedule);

/* Evaluates a view of the file, and encloses its pose. */
void schedule_evaluate(struct schedule *schedule, scene_view *view, double t);

#endif
