/* A change is found by comparing a path's status with the last one. inotify tells when to look. */
#include "common/watch.h"

#include "common/array.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/magic.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <time.h>
#include <unistd.h>

enum {
    POLL_MS = 50,    /* between looks, where there are no events */
    STALL_MS = 1000, /* for a writer that keeps its file open */
    MAX_LINKS = 40,  /* in one path, as the kernel has it */
    ZFS_MAGIC = 0x2fc12fc1
};

/* Renaming another file over one that is still open shows only as a change to its link count. A
 * path may also end in a folder, which changes when it gains a name. */
enum {
    FOLDER_EVENTS = IN_MOVE_SELF | IN_DELETE_SELF,
    LINK_EVENTS = FOLDER_EVENTS | IN_ATTRIB | IN_DONT_FOLLOW,
    FILE_EVENTS = FOLDER_EVENTS | IN_ATTRIB | IN_MODIFY | IN_CLOSE_WRITE | IN_CREATE | IN_MOVED_TO
};

struct file {
    char *path;
    struct stat status; /* at the last look; all zeros if nothing was there */
    int descriptor;     /* inotify's, for the file that the path leads to, or -1 */
    bool written;       /* since the last look, which a coarse timestamp may not show */
    bool open;          /* written, and not yet closed */
    bool changed;       /* during this wait */
};

struct watch {
    ARRAY(struct file) files;
    int inotify; /* -1 if the system has none to spare */
    int cancel;  /* an eventfd */
    bool is_eager;
};

static struct stat status_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

struct watch *watch_create(void) {
    struct watch *watch = calloc(1, sizeof *watch);
    if (watch == NULL || (watch->cancel = eventfd(0, EFD_CLOEXEC)) < 0) {
        free(watch);
        return NULL;
    }
    watch->inotify = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    return watch;
}

void watch_destroy(struct watch *watch) {
    if (watch != NULL) {
        watch_clear(watch);
        free(watch->files.items);
        close(watch->inotify);
        close(watch->cancel);
        free(watch);
    }
}

bool watch_add(struct watch *watch, const char *path, const struct stat *seen) {
    struct file file = {
        .path = strdup(path), .status = seen == NULL ? status_of(path) : *seen, .descriptor = -1};
    if (file.path == NULL || !ARRAY_PUSH(&watch->files, file)) {
        free(file.path);
        return false;
    }
    return true;
}

void watch_clear(struct watch *watch) {
    while (watch->files.count > 0) {
        free(watch->files.items[--watch->files.count].path);
    }
}

void watch_be_eager(struct watch *watch) {
    watch->is_eager = true;
}

void watch_cancel(struct watch *watch) {
    eventfd_write(watch->cancel, 1);
}

/* ---- Subscribing to events. Each function is false if a change could come without one. ---- */

/* inotify accepts any file system, but hears only of what is done through this kernel. */
static bool is_local(const char *path) {
    static const uint32_t local[] = {EXT4_SUPER_MAGIC,  XFS_SUPER_MAGIC,       BTRFS_SUPER_MAGIC,
                                     F2FS_SUPER_MAGIC,  OVERLAYFS_SUPER_MAGIC, TMPFS_MAGIC,
                                     MSDOS_SUPER_MAGIC, SQUASHFS_MAGIC,        ZFS_MAGIC};
    struct statfs system;
    bool known = statfs(path, &system) == 0;
    for (size_t i = 0; known && i < COUNT_OF(local); i++) {
        if ((uint32_t)system.f_type == local[i]) {
            return true;
        }
    }
    return false;
}

/* The state of a walk along one path, which resolves links as the kernel does. */
struct walk {
    int inotify;
    char folder[PATH_MAX]; /* the part behind, with no links in it; it ends in a slash */
    char rest[PATH_MAX];   /* the part ahead */
    int links;
};

static int subscribe(const struct walk *walk, const char *path, uint32_t events) {
    return inotify_add_watch(walk->inotify, path, events | IN_MASK_ADD);
}

static bool join(char joined[PATH_MAX], const char *head, const char *tail, size_t tail_size) {
    return snprintf(joined, PATH_MAX, "%s%.*s", head, (int)tail_size, tail) < PATH_MAX;
}

/* A folder that some process is in reports its own removal only when that process leaves. */
static bool subscribe_to_new_names(const struct walk *walk) {
    char parent[PATH_MAX];
    if (join(parent, walk->folder, "..", 2)) {
        subscribe(walk, parent, IN_DELETE);
    }
    return is_local(walk->folder) && subscribe(walk, walk->folder, IN_CREATE | IN_MOVED_TO) >= 0;
}

/* Puts the link's target in front of `after`, as the part ahead. */
static bool follow_link(struct walk *walk, const char *link, const char *after) {
    char target[PATH_MAX] = "", rest[PATH_MAX];
    if (++walk->links > MAX_LINKS || !is_local(walk->folder) ||
        subscribe(walk, link, LINK_EVENTS) < 0 || readlink(link, target, sizeof target - 1) < 0 ||
        !join(rest, target, after, strlen(after))) {
        return false;
    }
    memcpy(walk->rest, rest, sizeof rest);
    return target[0] != '/' || join(walk->folder, "/", "", 0);
}

/* One that we may pass through but not read cannot be watched, and is not worth polling for. */
static bool enter_folder(struct walk *walk, const char *folder, const char *after) {
    memmove(walk->rest, after, strlen(after) + 1);
    return (subscribe(walk, folder, FOLDER_EVENTS) >= 0 || errno == EACCES) &&
           join(walk->folder, folder, "/", 1);
}

/* Each thing on the way reports only on itself, so a busy folder such as /tmp wakes nobody. */
static bool subscribe_to_path(int inotify, struct file *file) {
    struct walk walk = {.inotify = inotify};
    bool covered = join(walk.folder, file->path[0] == '/' ? "/" : "./", "", 0) &&
                   join(walk.rest, file->path, "", 0);
    while (covered) {
        const char *name = walk.rest + strspn(walk.rest, "/");
        const char *after = strchrnul(name, '/');
        char path[PATH_MAX];
        struct stat status;
        if (!join(path, walk.folder, name, (size_t)(after - name))) {
            return false;
        }
        if (lstat(path, &status) != 0) {
            /* If it has come meanwhile, there was no event. */
            return subscribe_to_new_names(&walk) && lstat(path, &status) != 0 && errno == ENOENT;
        }
        if (S_ISLNK(status.st_mode)) {
            covered = follow_link(&walk, path, after);
        } else if (S_ISDIR(status.st_mode) && *after != '\0') {
            covered = enter_folder(&walk, path, after);
        } else {
            file->descriptor = subscribe(&walk, path, FILE_EVENTS);
            return file->descriptor >= 0 && is_local(path);
        }
    }
    return false;
}

/* Any event may mean that a path now leads elsewhere, so this is done before every look. */
static bool subscribe_to_all(struct watch *watch) {
    bool covered = true;
    for (size_t i = 0; i < watch->files.count; i++) {
        struct file *file = &watch->files.items[i];
        int old = file->descriptor;
        file->descriptor = -1;
        covered = covered && subscribe_to_path(watch->inotify, file);
        file->open &= file->descriptor == old;
    }
    return covered;
}

/* ---- Waiting ---- */

static void note_event(struct watch *watch, const struct inotify_event *event) {
    for (size_t i = 0; i < watch->files.count; i++) {
        struct file *file = &watch->files.items[i];
        if (file->descriptor == event->wd && event->len == 0 &&
            (event->mask & (IN_MODIFY | IN_CLOSE_WRITE)) != 0) {
            file->open = (event->mask & IN_MODIFY) != 0;
            file->written |= file->open;
        }
    }
}

/* Until an event, or for that long if it is not negative. WATCH_CHANGED means only that it is time
 * to look. */
static enum watch_outcome sleep_for(struct watch *watch, int milliseconds, int descriptor) {
    struct pollfd sources[] = {{.fd = watch->cancel, .events = POLLIN},
                               {.fd = watch->inotify, .events = POLLIN},
                               {.fd = descriptor, .events = POLLIN}};
    poll(sources, COUNT_OF(sources), milliseconds);
    _Alignas(struct inotify_event) char buffer[4096];
    ssize_t size = sources[1].revents == 0 ? 0 : read(watch->inotify, buffer, sizeof buffer);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const struct inotify_event *)(buffer + at);
        note_event(watch, event);
        at += (ssize_t)(sizeof *event + event->len);
    }
    eventfd_t count = 0;
    if (sources[0].revents != 0 && eventfd_read(watch->cancel, &count) == 0) {
        return WATCH_CANCELLED;
    }
    return sources[2].revents == 0 ? WATCH_CHANGED : WATCH_READABLE;
}

static bool is_same(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

/* True if any file has changed since the last look. */
static bool look(struct watch *watch) {
    bool any = false;
    for (size_t i = 0; i < watch->files.count; i++) {
        struct file *file = &watch->files.items[i];
        struct stat status = status_of(file->path);
        if (file->written || !is_same(&file->status, &status)) {
            any = file->changed = true;
        }
        file->status = status;
        file->written = false;
    }
    return any;
}

/* How long nothing must change before a save counts as complete. A file that has just gone, or is
 * empty, is most likely about to be written. */
static int settling_time(const struct watch *watch, bool polling) {
    bool doubtful = polling;
    for (size_t i = 0; i < watch->files.count; i++) {
        const struct file *file = &watch->files.items[i];
        if (file->open) {
            return STALL_MS;
        }
        doubtful |= file->changed && file->status.st_size == 0;
    }
    return doubtful ? POLL_MS : watch->is_eager ? 0 : WATCH_QUIET_MS;
}

static int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

enum watch_outcome watch_wait_or_read(struct watch *watch, int descriptor) {
    int64_t last_change = -1;
    for (;;) {
        bool polling = !subscribe_to_all(watch);
        int64_t now = now_ms();
        last_change = look(watch) ? now : last_change;
        int timeout = polling ? POLL_MS : -1;
        if (last_change >= 0) {
            int64_t left = last_change + settling_time(watch, polling) - now;
            if (left <= 0) {
                break;
            }
            timeout = left < POLL_MS ? (int)left : POLL_MS;
        }
        enum watch_outcome outcome = sleep_for(watch, timeout, last_change < 0 ? descriptor : -1);
        if (outcome != WATCH_CHANGED) {
            return outcome;
        }
    }
    for (size_t i = 0; i < watch->files.count; i++) {
        watch->files.items[i].changed = watch->files.items[i].open = false;
    }
    return WATCH_CHANGED;
}

bool watch_wait(struct watch *watch) {
    return watch_wait_or_read(watch, -1) == WATCH_CHANGED;
}

/* ---- Records ---- */

void watch_write_record(int descriptor, const char *path) {
    struct stat status = status_of(path);
    dprintf(descriptor, "%ju %ju %jd %jd %ld %s%c", (uintmax_t)status.st_dev,
            (uintmax_t)status.st_ino, (intmax_t)status.st_size, (intmax_t)status.st_ctim.tv_sec,
            status.st_ctim.tv_nsec, path, '\0');
}

const char *watch_read_record(const char *record, struct stat *seen) {
    uintmax_t numbers[5];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char *end = NULL;
        numbers[i] = strtoumax(record, &end, 10);
        record = end + (*end == ' ');
    }
    *seen = (struct stat){.st_dev = (dev_t)numbers[0],
                          .st_ino = (ino_t)numbers[1],
                          .st_size = (off_t)numbers[2],
                          .st_ctim = {(time_t)numbers[3], (long)numbers[4]}};
    return record;
}
