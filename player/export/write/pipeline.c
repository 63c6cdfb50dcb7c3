#include "player/export/write/pipeline.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

static const int64_t NONE = INT64_MAX;

struct worker {
    struct pipeline *pipeline;
    pthread_t thread;
};

struct pipeline {
    const struct stage *stages;
    size_t stage_count;
    void *context;

    pthread_mutex_t lock;     /* guards the counts, and is let go only to wait or to run a stage */
    pthread_cond_t has_work;  /* for idle workers */
    pthread_cond_t has_moved; /* for those that wait for their turn, and for pipeline_await */
    int64_t submitted, taken;
    int64_t passed[PIPELINE_MOST_STAGES];
    int64_t first_failure; /* an item, or NONE */
    bool closed;           /* nothing more will be submitted */

    size_t worker_count;
    struct worker workers[];
};

/* ---- A worker, with the lock held ---- */

static bool run_stage(struct pipeline *pipeline, size_t number, size_t worker, int64_t item) {
    const struct stage *stage = &pipeline->stages[number];
    while (stage->is_in_order && pipeline->passed[number] < item &&
           item < pipeline->first_failure) {
        pthread_cond_wait(&pipeline->has_moved, &pipeline->lock);
    }
    if (item > pipeline->first_failure) {
        return false;
    }
    pthread_mutex_unlock(&pipeline->lock);
    bool succeeded = stage->run(pipeline->context, worker, item);
    pthread_mutex_lock(&pipeline->lock);
    if (succeeded) {
        pipeline->passed[number]++;
    } else if (item < pipeline->first_failure) {
        pipeline->first_failure = item;
    }
    if (stage->is_in_order || !succeeded) {
        pthread_cond_broadcast(&pipeline->has_moved);
    }
    return succeeded;
}

/* NONE when no more will come. */
static int64_t take_item(struct pipeline *pipeline) {
    while (pipeline->taken == pipeline->submitted && !pipeline->closed) {
        pthread_cond_wait(&pipeline->has_work, &pipeline->lock);
    }
    return pipeline->taken < pipeline->submitted ? pipeline->taken++ : NONE;
}

static void *work(void *argument) {
    const struct worker *worker = argument;
    struct pipeline *pipeline = worker->pipeline;
    pthread_mutex_lock(&pipeline->lock);
    for (int64_t item = 0; (item = take_item(pipeline)) != NONE;) {
        for (size_t stage = 0;
             stage < pipeline->stage_count &&
             run_stage(pipeline, stage, (size_t)(worker - pipeline->workers), item);
             stage++) {
        }
    }
    pthread_mutex_unlock(&pipeline->lock);
    return NULL;
}

/* ---- The thread that submits ---- */

struct pipeline *pipeline_start(const struct stage stages[PIPELINE_MOST_STAGES], size_t workers,
                                void *context) {
    struct pipeline *pipeline = malloc(sizeof *pipeline + workers * sizeof(struct worker));
    if (pipeline == NULL) {
        return NULL;
    }
    *pipeline = (struct pipeline){.stages = stages,
                                  .context = context,
                                  .lock = PTHREAD_MUTEX_INITIALIZER,
                                  .has_work = PTHREAD_COND_INITIALIZER,
                                  .has_moved = PTHREAD_COND_INITIALIZER,
                                  .first_failure = NONE};
    while (pipeline->stage_count < PIPELINE_MOST_STAGES &&
           stages[pipeline->stage_count].run != NULL) {
        pipeline->stage_count++;
    }
    int error = 0;
    while (pipeline->worker_count < workers && error == 0) {
        struct worker *worker = &pipeline->workers[pipeline->worker_count];
        worker->pipeline = pipeline;
        error = pthread_create(&worker->thread, NULL, work, worker);
        pipeline->worker_count += error == 0;
    }
    if (pipeline->worker_count == 0) {
        free(pipeline);
        errno = error;
        return NULL;
    }
    return pipeline;
}

void pipeline_submit(struct pipeline *pipeline) {
    pthread_mutex_lock(&pipeline->lock);
    pipeline->submitted++;
    pthread_mutex_unlock(&pipeline->lock);
    pthread_cond_signal(&pipeline->has_work);
}

static int64_t finished(const struct pipeline *pipeline) {
    return pipeline->passed[pipeline->stage_count - 1];
}

bool pipeline_await(struct pipeline *pipeline, int64_t count) {
    pthread_mutex_lock(&pipeline->lock);
    while (finished(pipeline) < count && pipeline->first_failure == NONE) {
        pthread_cond_wait(&pipeline->has_moved, &pipeline->lock);
    }
    bool is_sound = pipeline->first_failure == NONE;
    pthread_mutex_unlock(&pipeline->lock);
    return is_sound;
}

int64_t pipeline_finish(struct pipeline *pipeline) {
    pthread_mutex_lock(&pipeline->lock);
    pipeline->closed = true;
    pthread_mutex_unlock(&pipeline->lock);
    pthread_cond_broadcast(&pipeline->has_work);
    for (size_t i = 0; i < pipeline->worker_count; i++) {
        pthread_join(pipeline->workers[i].thread, NULL);
    }
    int64_t count = finished(pipeline);
    free(pipeline);
    return count;
}
