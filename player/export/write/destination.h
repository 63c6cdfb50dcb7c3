/* What the value of -o asks for. */
#ifndef PLAYER_EXPORT_WRITE_DESTINATION_H
#define PLAYER_EXPORT_WRITE_DESTINATION_H

#include "player/export/image/picture.h"

#include <limits.h>

enum destination_kind {
    DESTINATION_STILL,    /* one frame in one file */
    DESTINATION_SEQUENCE, /* a file for each frame */
    DESTINATION_GIF,
    DESTINATION_MP4,
    DESTINATION_WEBM,
    DESTINATION_STREAM, /* PPM frames, to a device or a pipe */
    DESTINATION_STDOUT  /* the same */
};

struct destination {
    enum destination_kind kind;
    enum still_format format;
    char name[PATH_MAX]; /* without a sequence's field, and with each %% made % */
    int field_at;        /* where in the name a sequence's frame number goes, or -1 */
    int field_width;
    bool field_zeros;
};

/* False, after a message, if the text names no format or is not a pattern that we know. */
bool destination_parse(struct destination *destination, const char *text);

/* Whether a name ends so, in any letter case. */
bool destination_has_extension(const char *name, const char *extension);

static inline bool destination_holds_alpha(const struct destination *destination) {
    return destination->kind == DESTINATION_GIF || destination->kind == DESTINATION_WEBM ||
           destination->format == STILL_PNG;
}

/* Reads the name of one file, of any format. False, after a message, if it is a pattern for many.
 */
bool destination_parse_single(struct destination *destination, const char *text);

/* The file that a frame goes to. False, with errno set, if its name is too long. */
bool destination_path(const struct destination *destination, int64_t frame, char path[PATH_MAX]);

#endif
