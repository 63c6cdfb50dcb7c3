/* Writes pictures to a destination. Every file appears whole or not at all, and every function that
 * fails prints its own message. */
#ifndef PLAYER_EXPORT_WRITE_WRITER_H
#define PLAYER_EXPORT_WRITE_WRITER_H

#include "common/output.h"
#include "player/export/gif/gif.h"
#include "player/export/image/png.h"
#include "player/export/write/video.h"

/* A picture, made ready for the format that needs it. */
struct encoding {
    struct gif_frame gif;
    struct png_encoder png;
};

/* Set the first two fields, and zero the rest. */
struct writer {
    const struct destination *destination;
    struct timeline timeline;
    char path[PATH_MAX];
    struct output output; /* its stream is NULL while no file is open */
    int64_t written;      /* pictures */
    struct video video;
    char buffer[1 << 16]; /* for the stream: rows are small, and system calls are not */
};

bool writer_add(struct writer *writer, const struct picture *picture,
                const struct encoding *encoding, int64_t frame);

/* Gives a file that holds many frames its name if it is `complete`, and otherwise removes it. True
 * if it was complete and nothing failed. */
bool writer_finish(struct writer *writer, bool complete);

#endif
