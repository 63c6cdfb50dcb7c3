/* Waits for saves on a thread of its own, since GLFW can wait for nothing but its own events. */
#ifndef PLAYER_WINDOW_WATCHER_H
#define PLAYER_WINDOW_WATCHER_H

#include "common/watch.h"

#include <pthread.h>
#include <stdatomic.h>

/* Start from a zeroed one. It must stay where it is while it runs. */
struct watcher {
    struct watch *watch; /* NULL unless it runs */
    pthread_t thread;
    atomic_bool saved;
};

/* Ends the desktop's wait whenever one of the files is saved. False, with errno set, on failure. */
bool watcher_start(struct watcher *watcher, const char *const *paths, size_t count);

/* Whether a file was saved since the last call. */
bool watcher_take(struct watcher *watcher);

/* Does nothing unless it runs. */
void watcher_stop(struct watcher *watcher);

#endif
