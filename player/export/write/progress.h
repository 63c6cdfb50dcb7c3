/* A progress bar, on stderr if that is a terminal. */
#ifndef PLAYER_EXPORT_WRITE_PROGRESS_H
#define PLAYER_EXPORT_WRITE_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

struct progress {
    bool visible;
    int64_t total;
    int percent; /* as last shown */
};

struct progress progress_start(int64_t total);
void progress_show(struct progress *progress, int64_t done);
void progress_erase(const struct progress *progress);

#endif
