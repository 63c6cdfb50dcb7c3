/* Threads that share out numbered jobs, and sleep between batches. */
#ifndef PLAYER_RENDER_RASTER_POOL_H
#define PLAYER_RENDER_RASTER_POOL_H

#include <stddef.h>

/* `thread` is below the pool's size, and no two jobs that run at once have the same. */
typedef void pool_job(void *context, size_t job, size_t thread);

/* Its size counts the caller's thread. NULL when memory runs out. */
struct pool *pool_create(size_t size);

/* NULL is ignored. */
void pool_destroy(struct pool *pool);

/* Starts the jobs in order, and returns when all are done. Threads start when there are first jobs
 * for them, and it does without any that the system refuses. */
void pool_run(struct pool *pool, size_t count, pool_job *run, void *context);

#endif
