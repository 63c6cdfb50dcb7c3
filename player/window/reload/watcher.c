#include "player/window/reload/watcher.h"

#include "player/ui/desktop/desktop.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <sys/timerfd.h>
#include <unistd.h>

static void publish(struct watcher *watcher, struct build build) {
    pthread_mutex_lock(&watcher->lock);
    struct build untaken = watcher->build;
    watcher->build = build;
    watcher->has_build = true;
    watcher->compile_start = INFINITY;
    pthread_mutex_unlock(&watcher->lock);
    ui_desktop_wake();
    build_free(&untaken);
}

/* ---- A compiled file ---- */

static bool has_other_checksum(const char *path, uint32_t checksum) {
    FILE *stream = fopen(path, "rbe");
    if (stream == NULL) {
        return false;
    }
    struct fmt_header header;
    bool changed = fread(&header, sizeof header, 1, stream) == 1 && header.checksum != checksum;
    fclose(stream);
    return changed;
}

static struct build load(const char *path) {
    scene_error error;
    struct build build = {.file = file_open_copy(path, &error)};
    if (build.file == NULL) {
        build.status = file_is_at_fault(&error) ? STATUS_BAD_INPUT : STATUS_TROUBLE;
        snprintf(build.trouble, sizeof build.trouble, "%s", error.message);
    }
    return build;
}

/* It may have been saved before the watch began, and may be gone, as after `make clean`. */
static void *follow_compiled(void *argument) {
    struct watcher *watcher = argument;
    const char *path = watcher->options->input;
    for (bool saved = has_other_checksum(path, watcher->checksum);
         saved || watch_wait(watcher->watch); saved = false) {
        if (access(path, F_OK) == 0) {
            publish(watcher, load(path));
        }
    }
    return NULL;
}

/* ---- A source ---- */

static bool watch_input(const char *path, const struct stat *seen, void *watch) {
    return watch_add(watch, path, seen);
}

/* Compiles the scene, and waits for the next save. The scene's own file is watched from the start,
 * in case scenec never gets as far as naming it. The result is held back until the save has proved
 * complete. */
static enum watch_outcome compile_and_wait(struct watcher *watcher) {
    const struct itimerspec quiet = {.it_value.tv_nsec = WATCH_QUIET_MS * 1000000L};
    timerfd_settime(watcher->quiet_timer, 0, &quiet, NULL);
    pthread_mutex_lock(&watcher->lock);
    watcher->compile_start = fmin(watcher->compile_start, ui_desktop_now());
    pthread_mutex_unlock(&watcher->lock);
    ui_desktop_wake();

    watch_clear(watcher->watch);
    watch_add(watcher->watch, watcher->options->input, NULL);
    struct scenec scenec;
    scenec_start(&scenec, watcher->options, true);
    do {
        enum watch_outcome outcome =
            scenec.error == 0 ? watch_wait_or_read(watcher->watch, scenec.inputs) : WATCH_READABLE;
        if (outcome != WATCH_READABLE) {
            scenec_kill(&scenec);
            return outcome;
        }
    } while (scenec_visit_inputs(&scenec, watch_input, watcher->watch));
    struct build build = scenec_finish(&scenec);
    enum watch_outcome outcome = watch_wait_or_read(watcher->watch, watcher->quiet_timer);
    if (outcome != WATCH_READABLE) {
        build_free(&build);
        return outcome;
    }
    publish(watcher, build);
    return watch_wait_or_read(watcher->watch, -1);
}

static void *follow_source(void *argument) {
    struct watcher *watcher = argument;
    watch_be_eager(watcher->watch);
    while (compile_and_wait(watcher) == WATCH_CHANGED) {
    }
    return NULL;
}

/* ---- For the window's thread ---- */

bool watcher_start(struct watcher *watcher, const struct options *options, const scene_file *open) {
    *watcher = (struct watcher){.options = options,
                                .checksum = open == NULL ? 0 : open->contents.header->checksum,
                                .watch = watch_create(),
                                .quiet_timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC),
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .compile_start = INFINITY};
    int error = watcher->watch != NULL && watcher->quiet_timer >= 0 &&
                        watch_add(watcher->watch, options->input, NULL)
                    ? pthread_create(&watcher->thread, NULL,
                                     open == NULL ? follow_source : follow_compiled, watcher)
                    : errno;
    if (error != 0) {
        watch_destroy(watcher->watch);
        close(watcher->quiet_timer);
        watcher->watch = NULL;
        errno = error;
    }
    return error == 0;
}

bool watcher_take(struct watcher *watcher, struct build *build) {
    pthread_mutex_lock(&watcher->lock);
    bool has_build = watcher->has_build;
    *build = watcher->build;
    watcher->build = (struct build){0};
    watcher->has_build = false;
    pthread_mutex_unlock(&watcher->lock);
    return has_build;
}

double watcher_compile_start(struct watcher *watcher) {
    pthread_mutex_lock(&watcher->lock);
    double start = watcher->compile_start;
    pthread_mutex_unlock(&watcher->lock);
    return start;
}

void watcher_stop(struct watcher *watcher) {
    if (watcher->watch != NULL) {
        watch_cancel(watcher->watch);
        pthread_join(watcher->thread, NULL);
        watch_destroy(watcher->watch);
        close(watcher->quiet_timer);
        build_free(&watcher->build);
        watcher->watch = NULL;
    }
}
