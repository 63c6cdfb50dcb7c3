#include "compiler/lsp/jobs.h"

#include "compiler/lsp/features.h"

#include <errno.h>
#include <poll.h>
#include <time.h>

enum {
    MOST_CHECKS = 4,  /* with their previews, they leave room for requests */
    PREVIEW_MS = 150, /* that a check runs before it gets a preview */
    LOOK_MS = 500,    /* between looks at the files that the documents read */
    FAREWELL_MS = 400 /* that a shutdown waits for checks */
};

static int64_t milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static size_t count_jobs(const struct jobs *jobs, enum job_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < jobs->count; i++) {
        count += jobs->items[i].kind == kind;
    }
    return count;
}

static struct job *find_job(struct jobs *jobs, enum job_kind kind,
                            const struct document *document) {
    for (size_t i = 0; i < jobs->count; i++) {
        if (jobs->items[i].kind == kind && jobs->items[i].document == document) {
            return &jobs->items[i];
        }
    }
    return NULL;
}

/* NULL is ignored. The later jobs move up, and so stay in order. */
static void end_job(struct jobs *jobs, struct job *job) {
    if (job != NULL) {
        worker_end(&job->worker);
        json_decref(job->id);
        memmove(job, job + 1, (size_t)(jobs->items + --jobs->count - job) * sizeof *job);
    }
}

void jobs_forget(struct jobs *jobs, const struct document *document) {
    end_job(jobs, find_job(jobs, JOB_CHECK, document));
    end_job(jobs, find_job(jobs, JOB_PREVIEW, document));
}

void jobs_abandon(struct jobs *jobs) {
    while (jobs->count > 0) {
        end_job(jobs, jobs->items);
    }
}

/* ---- Starting ---- */

struct task {
    const struct workspace *workspace;
    const struct job *job;
    json_t *request;
};

static json_t *work(void *context) {
    const struct task *task = context;
    return task->job->kind == JOB_REQUEST
               ? features_answer(task->workspace, task->request)
               : diagnostics_check(task->workspace, task->job->document, task->job->depth);
}

static bool start_job(struct jobs *jobs, struct job job, json_t *request) {
    if (!worker_start(&job.worker, work, &(struct task){jobs->workspace, &job, request})) {
        return false;
    }
    json_incref(job.id);
    jobs->items[jobs->count++] = job;
    return true;
}

static void refuse(const struct jobs *jobs, json_t *id, enum lsp_error code, const char *message) {
    transport_send(jobs->client, lsp_response(id, "error", lsp_error(code, json_string(message))));
}

void jobs_answer(struct jobs *jobs, json_t *request) {
    json_t *id = lsp_member(request, "id");
    if (!start_job(jobs, (struct job){JOB_REQUEST, .id = id}, request)) {
        refuse(jobs, id, LSP_INTERNAL_ERROR, strerror(errno));
    }
}

void jobs_cancel(struct jobs *jobs, const json_t *id) {
    for (struct job *job = jobs->items; job < jobs->items + jobs->count; job++) {
        if (json_equal(job->id, id)) {
            refuse(jobs, job->id, LSP_CANCELLED, "the request was cancelled");
            end_job(jobs, job);
            return;
        }
    }
}

void jobs_look_again(struct jobs *jobs) {
    jobs->look_time = 0;
}

static void look_at_inputs(struct jobs *jobs) {
    for (size_t i = 0; i < jobs->workspace->documents.count; i++) {
        struct document *document = jobs->workspace->documents.items[i];
        if (document->state == DOCUMENT_CHECKED &&
            workspace_has_changed(jobs->workspace, document->inputs)) {
            document->state = DOCUMENT_UNCHECKED;
        }
    }
}

/* The one that was changed last, or NULL. */
static struct document *next_to_check(struct jobs *jobs) {
    struct document *next = NULL;
    for (size_t i = 0; i < jobs->workspace->documents.count; i++) {
        struct document *document = jobs->workspace->documents.items[i];
        if (document->state != DOCUMENT_CHECKED && find_job(jobs, JOB_CHECK, document) == NULL &&
            (next == NULL || document->revision > next->revision)) {
            next = document;
        }
    }
    return next;
}

/* Trying every frame can take most of the time, and rarely finds anything. Where it is slow, all
 * else is reported first. */
static bool start_check(struct jobs *jobs, struct document *document, int64_t now) {
    bool is_first = document->state == DOCUMENT_UNCHECKED;
    return start_job(
        jobs,
        (struct job){JOB_CHECK, .document = document,
                     is_first && document->postpones_frames ? CHECK_EXPANSION : CHECK_FRAMES,
                     is_first ? now + PREVIEW_MS : 0},
        NULL);
}

/* Gives the time at which more may be due. A check that cannot start is tried again then. */
static int64_t start_checks(struct jobs *jobs, int64_t now) {
    if (now >= jobs->look_time) {
        look_at_inputs(jobs);
        jobs->look_time = now + LOOK_MS;
    }
    for (bool started = true;
         started && jobs_have_room(jobs) && count_jobs(jobs, JOB_CHECK) < MOST_CHECKS;) {
        struct document *next = next_to_check(jobs);
        started = next != NULL && start_check(jobs, next, now);
    }
    int64_t due = jobs->look_time;
    for (struct job *job = jobs->items; job < jobs->items + jobs->count; job++) {
        if (job->preview_time > now) {
            due = job->preview_time < due ? job->preview_time : due;
        } else if (job->preview_time != 0 && jobs_have_room(jobs)) {
            job->preview_time = 0;
            start_job(jobs, (struct job){JOB_PREVIEW, .document = job->document, CHECK_NAMES},
                      NULL);
        }
    }
    return due;
}

/* ---- Finishing ---- */

void jobs_publish(const struct jobs *jobs, const struct document *document) {
    transport_send(jobs->client,
                   json_pack("{ss ss s{ss sI sO}}", "jsonrpc", "2.0", "method",
                             "textDocument/publishDiagnostics", "params", "uri", document->uri,
                             "version", document->version, "diagnostics", document->diagnostics));
}

static void keep(json_t **slot, const json_t *report, const char *key) {
    json_decref(*slot);
    *slot = json_incref(lsp_member(report, key));
}

/* A check that stopped at an error tells nothing of how long the frames take. */
static void judge_frames(struct document *document, const json_t *report) {
    document->has_bad_frame = json_is_true(lsp_member(report, "hasBadFrame"));
    if (document->has_bad_frame || !json_is_true(lsp_member(report, "hasErrors"))) {
        document->postpones_frames =
            !document->has_bad_frame && json_is_true(lsp_member(report, "wasSlow"));
    }
}

/* Names alone lack what expansion finds, so they are shown only to bring or to clear their own
 * errors. Postponed frames are mentioned only if they add something. */
static void take_report(struct jobs *jobs, const struct job *job) {
    struct document *document = job->document;
    json_t *report =
        worker_has_finished(&job->worker)
            ? json_loadb(job->worker.output.items, job->worker.output.count, JSON_ALLOW_NUL, NULL)
            : diagnostics_of_crash();
    bool has_errors = json_is_true(lsp_member(report, "hasErrors"));
    bool is_news = job->depth == CHECK_NAMES
                       ? has_errors || document->is_previewed
                       : document->state == DOCUMENT_UNCHECKED ||
                             !json_equal(document->diagnostics, lsp_member(report, "diagnostics"));
    if (is_news) {
        keep(&document->diagnostics, report, "diagnostics");
        document->is_previewed = job->depth == CHECK_NAMES && has_errors;
        document->diagnosed_revision = document->revision;
        jobs_publish(jobs, document);
    }
    if (job->kind == JOB_CHECK) {
        keep(&document->inputs, report, "inputs");
        document->state = workspace_has_changed(jobs->workspace, document->inputs)
                              ? DOCUMENT_UNCHECKED
                          : job->depth == CHECK_FRAMES ? DOCUMENT_CHECKED
                                                       : DOCUMENT_LACKS_FRAMES;
    }
    if (job->depth == CHECK_FRAMES) {
        judge_frames(document, report);
    }
    json_decref(report);
}

/* The names are sound, and the check has turned out slow, perhaps for its frames. */
static void preview_expansion(struct jobs *jobs, struct document *document) {
    const struct job *check = find_job(jobs, JOB_CHECK, document);
    if (check != NULL && check->depth == CHECK_FRAMES && !document->has_bad_frame) {
        document->postpones_frames = true;
        start_job(jobs, (struct job){JOB_PREVIEW, .document = document, CHECK_EXPANSION}, NULL);
    }
}

static void finish_job(struct jobs *jobs, struct job *job) {
    const struct job done = *job;
    if (job->kind != JOB_REQUEST) {
        take_report(jobs, job);
    } else if (worker_has_finished(&job->worker)) {
        transport_send_text(jobs->client, job->worker.output.items, job->worker.output.count - 1);
    } else {
        refuse(jobs, job->id, LSP_INTERNAL_ERROR, "the compiler stopped before it had an answer");
    }
    end_job(jobs, job);
    if (done.kind == JOB_CHECK) {
        jobs_forget(jobs, done.document);
    } else if (done.kind == JOB_PREVIEW && done.depth == CHECK_NAMES &&
               !done.document->is_previewed) {
        preview_expansion(jobs, done.document);
    }
}

/* Whether only a message could bring more work. */
static bool is_at_rest(const struct jobs *jobs) {
    bool rests = jobs->count == 0;
    for (size_t i = 0; i < jobs->workspace->documents.count; i++) {
        const struct document *document = jobs->workspace->documents.items[i];
        rests &= document->state == DOCUMENT_CHECKED && json_object_size(document->inputs) == 0;
    }
    return rests;
}

/* One job's end moves the others, so no more are read after it. */
static bool wait_until(struct jobs *jobs, int input, int64_t deadline) {
    int64_t now = milliseconds();
    int64_t due = start_checks(jobs, now);
    due = deadline > now && deadline < due ? deadline : due;
    struct pollfd sources[MOST_JOBS + 1];
    size_t count = jobs->count;
    for (size_t i = 0; i <= count; i++) {
        sources[i] = (struct pollfd){i < count ? jobs->items[i].worker.pipe : input, POLLIN, 0};
    }
    poll(sources, count + 1, input >= 0 && is_at_rest(jobs) ? -1 : (int)(due - now));
    for (size_t i = 0; i < count; i++) {
        struct worker *worker = &jobs->items[i].worker;
        if (sources[i].revents != 0 && !transport_read(&worker->output, worker->pipe)) {
            finish_job(jobs, &jobs->items[i]);
            break;
        }
    }
    return sources[count].revents != 0;
}

bool jobs_wait(struct jobs *jobs, int input) {
    return wait_until(jobs, input, 0);
}

void jobs_finish(struct jobs *jobs) {
    int64_t deadline = milliseconds() + FAREWELL_MS;
    while (count_jobs(jobs, JOB_REQUEST) > 0 ||
           (milliseconds() < deadline && (jobs->count > 0 || next_to_check(jobs) != NULL))) {
        wait_until(jobs, -1, deadline);
    }
    jobs_abandon(jobs);
}
