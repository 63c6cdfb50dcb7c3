/* Waits for any of a list of files to be saved.
 *
 * What is watched is the path, so it sees a save in place or by a rename, a file that appears or
 * goes, and a change to any link or folder on the way. On a local disk a wait uses no CPU, and ends
 * soon after the save. Elsewhere, such as on a network, the paths are polled. */
#ifndef COMMON_WATCH_H
#define COMMON_WATCH_H

#include <stdbool.h>
#include <sys/stat.h>

enum {
    WATCH_QUIET_MS = 10 /* with no further change, after which a save counts as complete */
};

struct watch;

/* An empty list. NULL, with errno set, on failure. */
struct watch *watch_create(void);

/* NULL is ignored. */
void watch_destroy(struct watch *watch);

/* Adds a copy of the path. `seen` is its status from just before the caller read it, all zeros if
 * nothing was there, so that no save since then is missed; NULL stands for its status now. False if
 * memory ran out. */
bool watch_add(struct watch *watch, const char *path, const struct stat *seen);

/* Empties the list. */
void watch_clear(struct watch *watch);

/* Ends waits as soon as a save seems complete. The caller may then start work, but should show no
 * result until WATCH_QUIET_MS have passed with no change. */
void watch_be_eager(struct watch *watch);

/* True once a file has changed, since it was added or since the last wait, and all have settled.
 * False if the wait was cancelled. */
bool watch_wait(struct watch *watch);

enum watch_outcome {
    WATCH_CHANGED,
    WATCH_CANCELLED,
    WATCH_READABLE
};

/* As watch_wait, but while no file has changed it also ends when the descriptor can be read. */
enum watch_outcome watch_wait_or_read(struct watch *watch, int descriptor);

/* Ends the present wait, or else the next. Only this may be called while another thread waits. */
void watch_cancel(struct watch *watch);

/* ---- One program reads the files, and another watches them ---- */

/* Writes a path and its status now, as "DEVICE INODE SIZE SECONDS NANOSECONDS PATH" and a NUL. The
 * time is that of its last change of status. */
void watch_write_record(int descriptor, const char *path);

/* Gives the path within such a record, and its status for watch_add. */
const char *watch_read_record(const char *record, struct stat *seen);

#endif
