/* Has ffmpeg encode pictures as MP4 or WebM. Each function that fails prints its own message. */
#ifndef PLAYER_EXPORT_WRITE_VIDEO_H
#define PLAYER_EXPORT_WRITE_VIDEO_H

#include "player/export/timeline.h"
#include "player/export/write/destination.h"

#include <sys/types.h>

/* A zeroed one is not running. */
struct video {
    const char *name;
    pid_t ffmpeg;
    FILE *pictures; /* its standard input */
    FILE *log;      /* its standard error */
};

/* ffmpeg writes to `file`, for pictures like `picture`. */
bool video_start(struct video *video, const struct destination *destination,
                 const struct timeline *timeline, const struct picture *picture, FILE *file);

/* A picture with alpha has been through matte_bleed. After a failure, the video has ended. */
bool video_add(struct video *video, const struct picture *picture);

/* Waits for ffmpeg to finish a video that is `complete`, and otherwise stops it. True if it was
 * complete and ffmpeg succeeded. */
bool video_finish(struct video *video, bool complete);

#endif
