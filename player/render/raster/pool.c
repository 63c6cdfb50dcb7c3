#include "player/render/raster/pool.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>

struct pool {
    pthread_mutex_t lock; /* guards all but the threads' ids */
    pthread_cond_t has_jobs, is_done;
    pool_job *run;
    void *context;
    size_t count, started_jobs, done_jobs;
    bool is_closing;
    size_t size;
    size_t helpers, numbered; /* threads besides the caller's: those made, and those now running */
    pthread_t ids[];
};

struct pool *pool_create(size_t size) {
    struct pool *pool = malloc(sizeof *pool + size * sizeof *pool->ids);
    if (pool != NULL) {
        *pool = (struct pool){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                              PTHREAD_COND_INITIALIZER, .size = size};
    }
    return pool;
}

void pool_destroy(struct pool *pool) {
    if (pool == NULL) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    pthread_cond_broadcast(&pool->has_jobs);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->helpers; i++) {
        pthread_join(pool->ids[i], NULL);
    }
    free(pool);
}

/* With the lock. */
static void take_jobs(struct pool *pool, size_t thread) {
    while (pool->started_jobs < pool->count) {
        size_t job = pool->started_jobs++;
        pthread_mutex_unlock(&pool->lock);
        pool->run(pool->context, job, thread);
        pthread_mutex_lock(&pool->lock);
        if (++pool->done_jobs == pool->count) {
            pthread_cond_signal(&pool->is_done);
        }
    }
}

static void *help(void *context) {
    struct pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    size_t thread = ++pool->numbered;
    for (take_jobs(pool, thread); !pool->is_closing; take_jobs(pool, thread)) {
        pthread_cond_wait(&pool->has_jobs, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* It takes no signals. */
static bool start_helper(struct pool *pool) {
    sigset_t all;
    sigset_t old;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &old);
    bool started = pthread_create(&pool->ids[pool->helpers], NULL, help, pool) == 0;
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    pool->helpers += started;
    return started;
}

void pool_run(struct pool *pool, size_t count, pool_job *run, void *context) {
    pthread_mutex_lock(&pool->lock);
    pool->run = run;
    pool->context = context;
    pool->count = count;
    pool->started_jobs = pool->done_jobs = 0;
    while (pool->helpers + 1 < pool->size && pool->helpers + 1 < count && start_helper(pool)) {
    }
    if (count > 1) {
        pthread_cond_broadcast(&pool->has_jobs);
    }
    take_jobs(pool, 0);
    while (pool->done_jobs < count) {
        pthread_cond_wait(&pool->is_done, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}
