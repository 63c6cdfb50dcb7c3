#include "player/window/reload/watcher.h"

#include "player/ui/desktop/desktop.h"

#include <errno.h>

static void *run(void *argument) {
    struct watcher *watcher = argument;
    while (watch_wait(watcher->watch)) {
        atomic_store(&watcher->saved, true);
        ui_desktop_wake();
    }
    return NULL;
}

bool watcher_start(struct watcher *watcher, const char *const *paths, size_t count) {
    watcher->watch = watch_create();
    bool listed = watcher->watch != NULL;
    for (size_t i = 0; listed && i < count; i++) {
        listed = watch_add(watcher->watch, paths[i], NULL);
    }
    int error = listed ? pthread_create(&watcher->thread, NULL, run, watcher) : errno;
    if (error != 0) {
        watch_destroy(watcher->watch);
        watcher->watch = NULL;
        errno = error;
    }
    return error == 0;
}

bool watcher_take(struct watcher *watcher) {
    return atomic_exchange(&watcher->saved, false);
}

void watcher_stop(struct watcher *watcher) {
    if (watcher->watch != NULL) {
        watch_cancel(watcher->watch);
        pthread_join(watcher->thread, NULL);
        watch_destroy(watcher->watch);
        watcher->watch = NULL;
    }
}
