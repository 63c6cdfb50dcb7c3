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

/* The same for one slow frame. It takes the other's place meanwhile. */
struct frame_progress {
    double t;
    bool shown;
};

/* `progress` is a struct frame_progress, and `share` runs from 0 to 1. */
void frame_progress_show(double share, void *progress);
void frame_progress_erase(struct frame_progress *progress);

#endif
