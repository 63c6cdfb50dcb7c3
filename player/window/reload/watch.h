/* Notices when a file is saved: in place, by a rename, behind a symbolic link, or after its folder
 * was removed and made again. A thread sleeps on inotify, since GLFW cannot wait for a descriptor.
 */
#ifndef PLAYER_WINDOW_WATCH_H
#define PLAYER_WINDOW_WATCH_H

#include <stdbool.h>

struct watch;

/* `path` must outlive the watch. That thread calls `wake` after each save. NULL, with errno set, on
 * failure. */
struct watch *watch_start(const char *path, void (*wake)(void));

/* Whether the file was saved since the last call. False for NULL. */
bool watch_take(struct watch *watch);

/* NULL is ignored. */
void watch_stop(struct watch *watch);

#endif
