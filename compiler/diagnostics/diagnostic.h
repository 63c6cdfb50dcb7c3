/* A finished diagnostic, and the sink through which the compiler hands each one over. */
#ifndef COMPILER_DIAGNOSTICS_DIAGNOSTIC_H
#define COMPILER_DIAGNOSTICS_DIAGNOSTIC_H

#include "compiler/base/source.h"
#include "compiler/diagnostics/codes.h"

enum {
    EXCERPT_BYTES = 160
};

/* The line that a remark points into, or as much of it as is shown. */
struct excerpt {
    char text[EXCERPT_BYTES];
    uint32_t size;
    struct {
        uint32_t start, end;
    } mark; /* within `text` */
    bool clipped_before;
    bool clipped_after;
};

/* Offsets in a file, past any byte order mark. */
struct byte_range {
    uint32_t start, end;
};

/* A message and its place. It outlives the source that it speaks of. */
struct remark {
    const char *message;
    const char *file;
    struct position position;
    uint32_t end_column; /* just past the marked text */
    struct byte_range bytes;
    bool has_excerpt;
    struct excerpt excerpt;
};

/* An edit to a diagnostic's own file that most likely mends the mistake. */
struct fix {
    struct byte_range bytes;
    const char *replacement; /* NULL if there is no fix */
};

struct diagnostic {
    enum diagnostic_code code;
    enum severity severity;
    struct remark remark;
    ARRAY(struct remark) notes;
    struct fix fix;
};

struct diagnostic_sink {
    /* It gets the diagnostics in the order of the source. Each lasts only for the call. */
    void (*report)(void *context, const struct diagnostic *diagnostic);
    void *context;
};

#endif
