/* A file's bytes in memory, and places in them. */
#ifndef COMPILER_BASE_SOURCE_H
#define COMPILER_BASE_SOURCE_H

#include "compiler/base/heap.h"

#include <stdint.h>

/* The bytes from `start` up to `end`. It becomes a line and a column only when it is reported. */
struct span {
    uint32_t start;
    uint32_t end;
};

/* Both count from 1, and a column is a character. */
struct position {
    uint32_t line;
    uint32_t column;
};

struct source {
    const char *name;
    char *text; /* followed by a NUL */
    uint32_t size;
    ARRAY(struct position) milestones; /* at regular offsets, as far as anyone has asked */
    uint32_t counted_to;               /* source_line has seen `newlines` before this offset */
    uint32_t newlines;
};

/* Reads a file to its end, and closes it unless it is standard input. Gives 0 or an errno value,
 * which is EFBIG past LIMIT_SOURCE_BYTES. */
int source_read(struct heap *heap, struct source *source, int descriptor);

/* Gives 0 or EFBIG. */
int source_copy(struct heap *heap, struct source *source, const void *bytes, size_t size);

/* Drops a byte order mark, and mends a file whose lines end in bare carriage returns. False if the
 * file is UTF-16 or UTF-32. */
bool source_normalize(struct source *source);

void source_discard(struct source *source);

/* The line of an offset. Quick when offsets are asked for in order. */
uint32_t source_line(struct source *source, uint32_t offset);

/* Quick in any order, however long the lines are. */
struct position source_position(struct heap *heap, struct source *source, uint32_t offset);

/* The first offset from `offset` on that is neither white space nor in a comment. */
uint32_t source_skip_blanks(const struct source *source, uint32_t offset);

static inline uint32_t span_size(struct span span) {
    return span.end - span.start;
}

/* Whether a span is `word`, which is ASCII, in any letter case. */
static inline bool source_spells(const struct source *source, struct span span, const char *word) {
    for (uint32_t at = span.start; at < span.end; at++, word++) {
        char letter = source->text[at];
        if (*word == '\0' || (letter != *word && (*word < 'A' || (letter ^ 0x20) != *word))) {
            return false;
        }
    }
    return *word == '\0';
}

#endif
