/* The first thread prepares the snapshot, starts the others, and then takes tiles with them. A
 * tile's pixels depend on nothing but the snapshot, so it does not matter which thread takes which.
 */
#include "player/render/trace/tracer.h"

#include "player/render/trace/worker.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    COARSE_GRAIN = 8,
    MOST_PASSES = 3
};

/* One time over all the tiles. */
struct pass {
    int grain, samples;
    struct sample_place places[FMT_MAX_SAMPLES];
};

struct thread {
    struct tracer *tracer;
    pthread_t id;
    struct worker worker;
};

struct tracer {
    const scene_file *file;
    struct trace_settings settings;
    struct thread **threads; /* each is made when it is first needed */
    bool is_running;         /* the first is yet to be joined */

    /* The picture at hand. */
    scene_view *view;
    struct render_options options;
    struct snapshot snapshot;
    struct pass passes[MOST_PASSES];
    size_t pass_count, tile_count;
    atomic_bool cancelled;

    /* What the lock guards. A job is one tile of one pass. */
    pthread_mutex_t lock;
    pthread_cond_t ending;
    uint32_t *pixels;
    size_t next_job;
    ARRAY(uint8_t) passes_shown; /* for each tile */
    size_t tiles_shown;
    double work, work_done;
    size_t first_warned[WARNING_KINDS]; /* the job that raised each */
    struct trace_progress progress;
};

/* ---- Passes ---- */

/* Four samples lie as OpenGL's do, and any other number on a Fibonacci lattice. All are a hair off,
 * so that an edge which runs through one leaves it to one side, the same as in drawing. */
static struct sample_place place_of(int sample, int count) {
    static const struct sample_place four[] = {
        {0.375, 0.875}, {0.875, 0.625}, {0.125, 0.375}, {0.625, 0.125}};
    const double golden = 0.6180339887498949;
    struct sample_place place = {(sample + 0.5) / count,
                                 fmod(64.5 + (sample - (count - 1) / 2.0) * golden, 1)};
    place = count == 4 ? four[sample] : place;
    return (struct sample_place){place.x + 0x1p-14, place.y - 0x1p-20};
}

static double work_of(const struct pass *pass) {
    return (double)pass->samples / (pass->grain * pass->grain);
}

static void add_pass(struct tracer *tracer, int grain, int samples) {
    struct pass *pass = &tracer->passes[tracer->pass_count++];
    pass->grain = grain;
    pass->samples = samples;
    for (int i = 0; i < samples; i++) {
        pass->places[i] = place_of(i, samples);
    }
    tracer->work += work_of(pass) * (double)tracer->tile_count;
}

static struct tile tile_of(const struct tracer *tracer, size_t job) {
    const scene_view *view = tracer->view;
    const struct pass *pass = &tracer->passes[job / tracer->tile_count];
    size_t index = job % tracer->tile_count;
    int x = (int)(index % tiles_across(view->width)) * TILE_SIDE;
    int y = (int)(index / tiles_across(view->width)) * TILE_SIDE;
    struct region region = {x, y, (int)min_of(view->width - x, TILE_SIDE),
                            (int)min_of(view->height - y, TILE_SIDE)};
    return (struct tile){index, region, pass->samples, pass->places};
}

/* ---- Threads ---- */

/* With the lock. The first failure stands, and stops the rest. */
static void fail(struct tracer *tracer, scene_status status) {
    if (status != SCENE_OK && !atomic_exchange(&tracer->cancelled, true)) {
        tracer->progress.status = status;
    }
}

/* With the lock. A slow tile of one pass may come in after that of the next. */
static void show_tile(struct tracer *tracer, size_t job, const uint32_t *pixels) {
    const scene_view *view = tracer->view;
    struct tile tile = tile_of(tracer, job);
    size_t pass = job / tracer->tile_count;
    uint8_t *shown = &tracer->passes_shown.items[tile.index];
    for (int y = 0; *shown <= pass && y < tile.region.height; y++) {
        size_t row = (size_t)(view->height - 1 - tile.region.y - y);
        memcpy(tracer->pixels + row * (size_t)view->width + tile.region.x,
               pixels + (size_t)y * TILE_SIDE, (size_t)tile.region.width * sizeof *pixels);
    }
    tracer->tiles_shown += *shown == 0;
    *shown = *shown > pass ? *shown : (uint8_t)(pass + 1);
    tracer->work_done += work_of(&tracer->passes[pass]);
}

/* With the lock. Of each kind it keeps the earliest tile's. */
static void keep_warnings(struct tracer *tracer, size_t job, const struct warnings *warnings) {
    for (size_t kind = 0; kind < WARNING_KINDS; kind++) {
        if (warnings->first[kind].raised && job < tracer->first_warned[kind]) {
            tracer->view->warnings.first[kind] = warnings->first[kind];
            tracer->first_warned[kind] = job;
        }
    }
}

static void *take_tiles(void *context) {
    struct thread *thread = context;
    struct tracer *tracer = thread->tracer;
    uint32_t pixels[TILE_SIDE * TILE_SIDE];
    worker_begin(&thread->worker);
    pthread_mutex_lock(&tracer->lock);
    while (tracer->next_job < tracer->pass_count * tracer->tile_count && !tracer->cancelled) {
        size_t job = tracer->next_job++;
        pthread_mutex_unlock(&tracer->lock);
        struct tile tile = tile_of(tracer, job);
        scene_status status = worker_trace_tile(
            &thread->worker, &tile, tracer->passes[job / tracer->tile_count].grain, pixels);
        pthread_mutex_lock(&tracer->lock);
        tracer->view->tracing_refused |= status == SCENE_ERROR_NODES && !tracer->cancelled;
        fail(tracer, status);
        if (status == SCENE_OK) {
            show_tile(tracer, job, pixels);
            keep_warnings(tracer, job, &thread->worker.warnings);
        }
    }
    pthread_mutex_unlock(&tracer->lock);
    return NULL;
}

static void free_thread(struct thread *thread) {
    if (thread != NULL) {
        worker_free(&thread->worker);
        free(thread);
    }
}

/* False if there is no memory for it, or the system allows no more. It takes no signals. */
static bool start_thread(struct tracer *tracer, size_t index, void *(*run)(void *)) {
    struct thread *thread = tracer->threads[index];
    if (thread == NULL) {
        thread = calloc(1, sizeof *thread);
        if (thread == NULL || !worker_init(&thread->worker, &tracer->snapshot, tracer->file)) {
            free_thread(thread);
            return false;
        }
        thread->tracer = tracer;
        tracer->threads[index] = thread;
    }
    sigset_t all;
    sigset_t old;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &old);
    bool started = pthread_create(&thread->id, NULL, run, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    return started;
}

static void end_picture(struct tracer *tracer, scene_status status) {
    pthread_mutex_lock(&tracer->lock);
    fail(tracer, status);
    tracer->progress.ended = true;
    pthread_cond_signal(&tracer->ending);
    pthread_mutex_unlock(&tracer->lock);
}

/* Fewer threads give the same picture, so it does without those that it cannot start. */
static void *lead(void *context) {
    struct tracer *tracer = ((struct thread *)context)->tracer;
    scene_status status = snapshot_prepare(&tracer->snapshot, tracer->view, &tracer->options);
    if (status == SCENE_OK) {
        for (size_t kind = 0; kind < WARNING_KINDS; kind++) {
            tracer->first_warned[kind] = tracer->view->warnings.first[kind].raised ? 0 : SIZE_MAX;
        }
        size_t count = 1;
        while (count < (size_t)tracer->settings.threads && count < tracer->tile_count &&
               start_thread(tracer, count, take_tiles)) {
            count++;
        }
        take_tiles(context);
        while (--count > 0) {
            pthread_join(tracer->threads[count]->id, NULL);
        }
    }
    end_picture(tracer, status);
    return NULL;
}

/* ---- The interface ---- */

struct tracer *tracer_create(const scene_file *file, struct trace_settings settings) {
    struct tracer *tracer = malloc(sizeof *tracer);
    struct thread **threads = calloc((size_t)settings.threads, sizeof(struct thread *));
    if (tracer == NULL || threads == NULL) {
        free(tracer);
        free((void *)threads);
        return NULL;
    }
    *tracer =
        (struct tracer){file,
                        settings,
                        threads,
                        .snapshot = {.depth = settings.depth, .cancelled = &tracer->cancelled},
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .ending = PTHREAD_COND_INITIALIZER,
                        .progress.ended = true};
    if (!snapshot_init(&tracer->snapshot, &file->contents.tables)) {
        tracer_destroy(tracer);
        return NULL;
    }
    return tracer;
}

void tracer_destroy(struct tracer *tracer) {
    if (tracer != NULL) {
        tracer_stop(tracer);
        for (int i = 0; i < tracer->settings.threads; i++) {
            free_thread(tracer->threads[i]);
        }
        snapshot_free(&tracer->snapshot);
        free(tracer->passes_shown.items);
        free((void *)tracer->threads);
        free(tracer);
    }
}

void tracer_start(struct tracer *tracer, scene_view *view, const struct render_options *options,
                  uint32_t *pixels, bool progressive) {
    tracer_stop(tracer);
    tracer->view = view;
    tracer->options = *options;
    tracer->pixels = pixels;
    tracer->tile_count = tiles_across(view->width) * tiles_across(view->height);
    tracer->pass_count = tracer->next_job = tracer->tiles_shown = 0;
    tracer->work = tracer->work_done = 0;
    tracer->cancelled = false;
    tracer->progress = (struct trace_progress){.status = SCENE_OK};
    view->boxes_refused = view->tracing_refused = false;
    if (progressive) {
        add_pass(tracer, COARSE_GRAIN, 1);
    }
    if (progressive && tracer->settings.samples > 1) {
        add_pass(tracer, 1, 1);
    }
    add_pass(tracer, 1, tracer->settings.samples);
    if (ARRAY_RESERVE(&tracer->passes_shown, tracer->tile_count)) {
        memset(tracer->passes_shown.items, 0, tracer->tile_count);
        tracer->is_running = start_thread(tracer, 0, lead);
    }
    if (!tracer->is_running) {
        end_picture(tracer, SCENE_ERROR_MEMORY);
    }
}

struct trace_progress tracer_wait(struct tracer *tracer, double seconds) {
    const long second = 1000000000;
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    int64_t nanoseconds = until.tv_nsec + (int64_t)(seconds * (double)second);
    until = (struct timespec){until.tv_sec + nanoseconds / second, nanoseconds % second};
    pthread_mutex_lock(&tracer->lock);
    while (!tracer->progress.ended &&
           pthread_cond_clockwait(&tracer->ending, &tracer->lock, CLOCK_MONOTONIC, &until) == 0) {
    }
    struct trace_progress progress = tracer->progress;
    progress.covered = tracer->tile_count > 0 && tracer->tiles_shown == tracer->tile_count;
    progress.share = clamp_to(tracer->work_done / tracer->work, 0, 1);
    pthread_mutex_unlock(&tracer->lock);
    return progress;
}

void tracer_copy(struct tracer *tracer, uint32_t *pixels) {
    pthread_mutex_lock(&tracer->lock);
    memcpy(pixels, tracer->pixels,
           (size_t)tracer->view->width * (size_t)tracer->view->height * sizeof *pixels);
    pthread_mutex_unlock(&tracer->lock);
}

void tracer_cancel(struct tracer *tracer) {
    tracer->cancelled = true;
}

void tracer_stop(struct tracer *tracer) {
    if (tracer->is_running) {
        tracer->cancelled = true;
        pthread_join(tracer->threads[0]->id, NULL);
        tracer->is_running = false;
    }
}
