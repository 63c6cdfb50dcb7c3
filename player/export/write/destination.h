/* What the value of -o asks for. */
#ifndef PLAYER_EXPORT_WRITE_DESTINATION_H
#define PLAYER_EXPORT_WRITE_DESTINATION_H

#include "player/export/image/picture.h"

#include <limits.h>

struct destination {
    enum {
        DESTINATION_STILL,    /* one frame in one file */
        DESTINATION_SEQUENCE, /* a file for each frame */
        DESTINATION_GIF,
        DESTINATION_STREAM, /* PPM frames, to a device or a pipe */
        DESTINATION_STDOUT  /* the same */
    } kind;
    enum still_format format;
    char name[PATH_MAX]; /* without a sequence's field, and with each %% made % */
    int field_at;        /* where in the name a sequence's frame number goes, or -1 */
    int field_width;
    bool field_zeros;
};

/* False, after a message, if the text names no format or is not a pattern that we know. */
bool destination_parse(struct destination *destination, const char *text);

/* The file that a frame goes to. False, with errno set, if its name is too long. */
bool destination_path(const struct destination *destination, int64_t frame, char path[PATH_MAX]);

#endif
