/* A file's bytes in memory, and places in them. */
#ifndef COMPILER_BASE_SOURCE_H
#define COMPILER_BASE_SOURCE_H

#include "compiler/base/heap.h"

#include <stdint.h>

/* The bytes of a file from `start` up to `end`. It becomes a line and a column only when it is
 * reported. */
struct span {
    const struct source *source;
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
    char *text; /* followed by a NUL; NULL once it is discarded */
    uint32_t size;
    struct span named_at;         /* where another file asks for this one; zero for the scene */
    const char *naming;           /* how: "included" or "imported"; NULL if that needs no note */
    struct position *checkpoints; /* the positions of evenly spaced offsets */
};

/* Whether it is UTF-16 or UTF-32. */
bool source_is_wide(const struct source *source);

/* Readies a text file for scanning: it drops a byte order mark, mends lines that end in bare
 * carriage returns, and indexes the lines. False if the file is UTF-16 or UTF-32. */
bool source_normalize(struct heap *heap, struct source *source);

/* Frees the text. A span in the file then still names it, but shows none of it. */
void source_discard(struct source *source);

/* These take constant time, however long the lines are. The source must be normalised. */
uint32_t source_line(const struct source *source, uint32_t offset);
struct position source_position(const struct source *source, uint32_t offset);

/* Finds the lines of spans that mostly come in order, faster still. A zeroed one is ready. */
struct line_cursor {
    const struct source *source;
    uint32_t offset;
    uint32_t line;
};

uint32_t line_cursor_move(struct line_cursor *cursor, struct span span);

/* The bytes of the blank or the line's end that starts the text, as the scanners know them, or 0.
 */
size_t source_blank_size(const char *text);

/* The first offset from `offset` on that is neither white space nor in a comment. */
uint32_t source_skip_blanks(const struct source *source, uint32_t offset);

/* Assigns field by field. A copy of the whole must wait for fields that were only just written,
 * which in a scanner's loop costs more than the scanning. */
static inline void span_copy(struct span *to, const struct span *from) {
    to->source = from->source;
    to->start = from->start;
    to->end = from->end;
}

static inline uint32_t span_size(struct span span) {
    return span.end - span.start;
}

static inline const char *span_text(struct span span) {
    return span.source->text + span.start;
}

/* From the start of one to the end of another in the same file. */
static inline struct span span_join(struct span first, struct span last) {
    return (struct span){first.source, first.start, last.end};
}

/* Its first `size` bytes. */
static inline struct span span_prefix(struct span span, uint32_t size) {
    return (struct span){span.source, span.start, span.start + size};
}

/* The empty span just past it. */
static inline struct span span_after(struct span span) {
    return (struct span){span.source, span.end, span.end};
}

/* The span that stands for a file as a whole. */
static inline struct span span_of_file(const struct source *source) {
    return (struct span){source, 0, 0};
}

/* Whether a span is `word`, which is ASCII, in any letter case. */
static inline bool span_spells(struct span span, const char *word) {
    const char *text = span_text(span);
    for (const char *end = text + span_size(span); text < end; text++, word++) {
        if (*word == '\0' || (*text != *word && (*word < 'A' || (*text ^ 0x20) != *word))) {
            return false;
        }
    }
    return *word == '\0';
}

#endif
