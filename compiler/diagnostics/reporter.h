/* Prints diagnostics, for people or for programs. One reporter serves all the files of a run. */
#ifndef COMPILER_DIAGNOSTICS_REPORTER_H
#define COMPILER_DIAGNOSTICS_REPORTER_H

#include "compiler/base/source.h"
#include "compiler/diagnostics/codes.h"

#include <stdio.h>

enum {
    EXCERPT_BYTES = 160,
    DEFAULT_MAX_ERRORS = 20
};

/* The line that a remark points into, or as much of it as is shown. */
struct excerpt {
    char text[EXCERPT_BYTES];
    uint32_t size;
    struct span mark;
    bool clipped_before;
    bool clipped_after;
};

/* A message and its place. It outlives the source that it speaks of. */
struct remark {
    const char *message;
    const char *file;
    struct position position;
    uint32_t end_column; /* just past the marked text */
    bool has_excerpt;
    struct excerpt excerpt;
};

struct diagnostic {
    enum diagnostic_code code;
    enum severity severity;
    struct remark remark;
    ARRAY(struct remark) notes;
    size_t closing_notes; /* the last notes, which stay last */
    uint64_t order;
};

enum report_format {
    REPORT_TEXT,
    REPORT_JSON,
    REPORT_SARIF,
    REPORT_GITHUB
};

/* All but `text` may be zero. */
struct reporter {
    FILE *text;    /* for people */
    FILE *machine; /* for every format but text */
    enum report_format format;
    bool color;
    bool warnings_are_errors;
    bool no_warnings;
    bool disabled[DIAG_CODE_COUNT];
    size_t max_errors; /* for each file; 0 for any number */

    size_t errors;
    size_t warnings;
    bool troubled;
};

void reporter_begin(struct reporter *reporter);
void reporter_print(struct reporter *reporter, const struct diagnostic *diagnostic);

/* Says that a file has more errors than were printed. */
void reporter_cut_short(struct reporter *reporter, const char *file);

/* A failure that is not the scene's fault. It allocates nothing. */
__attribute__((format(printf, 2, 3))) void reporter_trouble(struct reporter *reporter,
                                                            const char *format, ...);

/* Ends the report, with a count if it covered several files. */
void reporter_end(struct reporter *reporter, size_t file_count);

#endif
