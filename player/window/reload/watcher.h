/* Loads the scene again after each save, on a thread of its own, so that input never waits for a
 * compile. A save during a compile ends that one, and starts another. */
#ifndef PLAYER_WINDOW_WATCHER_H
#define PLAYER_WINDOW_WATCHER_H

#include "common/watch.h"
#include "player/source/scenec.h"

#include <pthread.h>

/* It must stay where it is while it runs. Whatever it has to tell ends the desktop's wait. */
struct watcher {
    const struct options *options;
    uint32_t checksum;   /* of the compiled file that was open at the start */
    struct watch *watch; /* NULL unless it runs */
    int quiet_timer;     /* which runs from the start of each compile */
    pthread_t thread;

    pthread_mutex_t lock; /* guards what follows */
    struct build build;   /* the latest, until it is taken */
    bool has_build;
    double compile_start; /* by the desktop's clock, or INFINITY while there is none */
};

/* `open` is the compiled file that is playing, or NULL for a source, which it compiles at once.
 * False, with errno set, on failure. */
bool watcher_start(struct watcher *watcher, const struct options *options, const scene_file *open);

/* Hands over the latest build, unless there has been none since the last call. */
bool watcher_take(struct watcher *watcher, struct build *build);

double watcher_compile_start(struct watcher *watcher);

/* Does nothing unless it runs. */
void watcher_stop(struct watcher *watcher);

#endif
