/* A pool of threads, each of which takes the next item through every stage. */
#ifndef PLAYER_EXPORT_WRITE_PIPELINE_H
#define PLAYER_EXPORT_WRITE_PIPELINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    PIPELINE_MOST_STAGES = 4
};

struct stage {
    /* Items and workers count from 0. After a failure, earlier items are finished, and no later one
     * starts a stage that is in order. */
    bool (*run)(void *context, size_t worker, int64_t item);
    bool is_in_order; /* it takes one item at a time, as they were submitted */
};

struct pipeline;

/* The stages end at one with no function, and the last is in order. It makes do with fewer workers
 * if the system allows no more. NULL, with errno set, on failure. */
struct pipeline *pipeline_start(const struct stage stages[PIPELINE_MOST_STAGES], size_t workers,
                                void *context);

void pipeline_submit(struct pipeline *pipeline);

/* Waits until so many items are finished. False if any has failed. */
bool pipeline_await(struct pipeline *pipeline, int64_t count);

/* Waits for what was submitted, and frees the pipeline. Says how many items were finished. */
int64_t pipeline_finish(struct pipeline *pipeline);

#endif
