/* The work that is under way: answers to requests, and checks of documents. Each has a worker, so
 * the server itself never compiles, and nothing that a scene does can hold it up. */
#ifndef COMPILER_LSP_JOBS_H
#define COMPILER_LSP_JOBS_H

#include "compiler/lsp/diagnostics.h"
#include "compiler/lsp/worker.h"

enum {
    MOST_JOBS = 12
};

struct job {
    enum job_kind {
        JOB_REQUEST,
        JOB_CHECK,
        JOB_PREVIEW /* less deep than the slow check that it runs beside */
    } kind;
    struct worker worker;
    json_t *id;                /* of a request */
    struct document *document; /* of the others */
    enum check_depth depth;
    int64_t preview_time; /* when a check is to get its preview, or 0 once it has */
};

/* All but `workspace` and `client` start as zero. */
struct jobs {
    struct workspace *workspace;
    FILE *client;
    struct job items[MOST_JOBS];
    size_t count;
    int64_t look_time; /* when the documents' inputs are next to be compared */
};

static inline bool jobs_have_room(const struct jobs *jobs) {
    return jobs->count < MOST_JOBS;
}

/* Starts on the answer to a request. There must be room. */
void jobs_answer(struct jobs *jobs, json_t *request);

/* Ends a request with an error, unless it has had its answer. */
void jobs_cancel(struct jobs *jobs, const json_t *id);

/* Ends any check of a document, which has changed or is about to close. */
void jobs_forget(struct jobs *jobs, const struct document *document);

/* Has the next wait look for documents whose inputs have changed. */
void jobs_look_again(struct jobs *jobs);

/* Starts the checks that are due, waits until something happens, and sends what has finished. True
 * if `input` can be read; it may be -1. */
bool jobs_wait(struct jobs *jobs, int input);

/* Answers every request, and gives the checks a moment to finish. */
void jobs_finish(struct jobs *jobs);

/* Ends them all in silence. */
void jobs_abandon(struct jobs *jobs);

/* Sends a document's diagnostics. */
void jobs_publish(const struct jobs *jobs, const struct document *document);

#endif
