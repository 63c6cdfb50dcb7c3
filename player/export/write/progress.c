#include "player/export/write/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const char FULL_BAR[] = "####################";
static const char ERASE_LINE[] = "\033[K";

struct progress progress_start(int64_t total) {
    return (struct progress){total > 1 && isatty(STDERR_FILENO), total, -1};
}

/* The cursor is left at the line's start, so that any message, being longer, replaces the bar. */
void progress_show(struct progress *progress, int64_t done) {
    const int width = sizeof FULL_BAR - 1;
    int percent = (int)(100 * done / progress->total);
    if (progress->visible && percent != progress->percent) {
        fprintf(stderr, "[%-*.*s] %" PRId64 "/%" PRId64 " frames\r", width, width * percent / 100,
                FULL_BAR, done, progress->total);
        progress->percent = percent;
    }
}

void progress_erase(const struct progress *progress) {
    if (progress->visible) {
        fputs(ERASE_LINE, stderr);
    }
}

void frame_progress_show(double share, void *progress) {
    const int width = sizeof FULL_BAR - 1;
    struct frame_progress *frame = progress;
    frame->shown = isatty(STDERR_FILENO);
    if (frame->shown) {
        fprintf(stderr, "[%-*.*s] %d%% of frame %.15g%s\r", width, (int)(width * share), FULL_BAR,
                (int)(100 * share), frame->t, ERASE_LINE);
    }
}

void frame_progress_erase(struct frame_progress *progress) {
    if (progress->shown) {
        fputs(ERASE_LINE, stderr);
    }
    progress->shown = false;
}
