#include "player/window/reload/watch.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

/* A name in a watched folder. */
struct post {
    int folder; /* a watch descriptor, or -1 */
    char name[NAME_MAX + 1];
};

struct watch {
    const char *path;
    char resolved[PATH_MAX]; /* where the path's links last led */
    struct post posts[2];    /* for each of those */
    int inotify;
    int stop; /* an eventfd */
    void (*wake)(void);
    atomic_bool saved;
    pthread_t thread;
};

/* Watches the nearest folder that exists on the way to `path`. */
static struct post post_for(int inotify, const char *path) {
    struct post post = {.folder = -1};
    char buffer[PATH_MAX];
    snprintf(buffer, sizeof buffer, "%s", path);
    char *rest = buffer;
    do {
        const char *slash = strrchr(rest, '/');
        snprintf(post.name, sizeof post.name, "%.*s", NAME_MAX, slash == NULL ? rest : slash + 1);
        rest = dirname(rest);
        post.folder = inotify_add_watch(inotify, rest,
                                        IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE | IN_MOVE_SELF);
    } while (post.folder < 0 && errno == ENOENT && strcmp(rest, ".") != 0);
    return post;
}

/* A folder on the way may be renamed, and a link to one replaced. Either reports only itself. */
static void watch_the_way(int inotify, const char *path) {
    char way[PATH_MAX];
    snprintf(way, sizeof way, "%s", path);
    for (char *slash = NULL; (slash = strrchr(way, '/')) != NULL;) {
        *slash = '\0';
        inotify_add_watch(inotify, way,
                          IN_MOVE_SELF | IN_DELETE_SELF | IN_DONT_FOLLOW | IN_MASK_ADD);
    }
}

/* A folder that is made meanwhile sends no event, so this goes on until nothing changes. */
static bool set_posts(struct watch *watch) {
    struct post old;
    do {
        old = watch->posts[0];
        char resolved[PATH_MAX];
        if (realpath(watch->path, resolved) != NULL) {
            snprintf(watch->resolved, sizeof watch->resolved, "%s", resolved);
        }
        watch_the_way(watch->inotify, watch->resolved);
        watch_the_way(watch->inotify, watch->path);
        watch->posts[1] = post_for(watch->inotify, watch->resolved);
        watch->posts[0] = post_for(watch->inotify, watch->path);
    } while (watch->posts[0].folder != old.folder);
    return old.folder >= 0;
}

static bool concerns(const struct watch *watch, const struct inotify_event *event) {
    bool concerned = event->len == 0; /* about something on the way, or about lost events */
    for (const struct post *post = watch->posts; post < watch->posts + 2; post++) {
        concerned =
            concerned || (event->wd == post->folder && strcmp(event->name, post->name) == 0);
    }
    return concerned;
}

/* A file that was just created is still being written, and its closing will be reported. */
static bool is_ready(const char *path, const struct inotify_event *event) {
    struct stat entry;
    bool just_created = event->mask == IN_CREATE && lstat(path, &entry) == 0 &&
                        S_ISREG(entry.st_mode) && entry.st_nlink == 1;
    return !just_created && access(path, F_OK) == 0;
}

static void read_events(struct watch *watch) {
    _Alignas(struct inotify_event) char buffer[4096];
    ssize_t size = read(watch->inotify, buffer, sizeof buffer);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const struct inotify_event *)(buffer + at);
        at += (ssize_t)(sizeof *event + event->len);
        if (concerns(watch, event) && set_posts(watch) && is_ready(watch->path, event)) {
            atomic_store(&watch->saved, true);
            watch->wake();
        }
    }
}

static void *run(void *argument) {
    struct watch *watch = argument;
    struct pollfd waits[] = {{.fd = watch->stop, .events = POLLIN},
                             {.fd = watch->inotify, .events = POLLIN}};
    while (waits[0].revents == 0) {
        if (poll(waits, 2, -1) > 0) {
            read_events(watch);
        }
    }
    return NULL;
}

static void release(struct watch *watch) {
    int number = errno;
    close(watch->inotify);
    close(watch->stop);
    free(watch);
    errno = number;
}

struct watch *watch_start(const char *path, void (*wake)(void)) {
    struct watch *watch = calloc(1, sizeof *watch);
    if (watch == NULL) {
        return NULL;
    }
    watch->path = path;
    watch->wake = wake;
    watch->inotify = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    watch->stop = eventfd(0, EFD_CLOEXEC);
    if (watch->inotify >= 0 && watch->stop >= 0 && set_posts(watch)) {
        errno = pthread_create(&watch->thread, NULL, run, watch);
        if (errno == 0) {
            return watch;
        }
    }
    release(watch);
    return NULL;
}

bool watch_take(struct watch *watch) {
    return watch != NULL && atomic_exchange(&watch->saved, false);
}

void watch_stop(struct watch *watch) {
    if (watch != NULL) {
        eventfd_write(watch->stop, 1);
        pthread_join(watch->thread, NULL);
        release(watch);
    }
}
