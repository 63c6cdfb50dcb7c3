/* Takes apart the diagnostics that scenec has coloured for a terminal. It writes a scene's own
 * control characters as text, so its escape sequences mark the parts of a line beyond doubt. */
#ifndef PLAYER_SOURCE_TRANSCRIPT_H
#define PLAYER_SOURCE_TRANSCRIPT_H

#include "common/array.h"

#include <stdio.h>

enum entry_kind {
    ENTRY_ERROR,
    ENTRY_WARNING,
    ENTRY_NOTE /* of the error or the warning before it */
};

/* A text that it lacks is empty. */
struct entry {
    enum entry_kind kind;
    const char *place; /* as in pond.scd:12:13 */
    const char *message;
    const char *code;
    const char *line_number;
    const char *excerpt;         /* of the source, with blanks for its tabs */
    size_t mark_start, mark_end; /* bytes of that; at its end, the caret is just past it */
};

/* A zeroed one is empty. */
struct transcript {
    char *text; /* cut into the entries' parts */
    ARRAY(struct entry) entries;
    size_t errors, warnings;
};

/* It keeps a copy. False when memory runs out; free it either way. */
bool transcript_read(struct transcript *transcript, const char *diagnostics);

void transcript_free(struct transcript *transcript);

/* Prints diagnostics as scenec would have, in colour or without. */
void transcript_print(FILE *stream, const char *diagnostics, bool color);

#endif
