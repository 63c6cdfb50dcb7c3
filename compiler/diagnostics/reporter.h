/* Prints diagnostics, for people or for programs. One reporter serves all the files of a run. */
#ifndef COMPILER_DIAGNOSTICS_REPORTER_H
#define COMPILER_DIAGNOSTICS_REPORTER_H

#include "compiler/diagnostics/diagnostic.h"

#include <stdio.h>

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
    size_t errors;
    size_t warnings;
    bool troubled;
};

void reporter_begin(struct reporter *reporter);
/* A sink that prints each diagnostic. */
struct diagnostic_sink reporter_sink(struct reporter *reporter);

/* Says that a file has more errors than were printed. */
void reporter_cut_short(struct reporter *reporter, const char *file);

/* A failure that is not the scene's fault. It allocates nothing. */
__attribute__((format(printf, 2, 3))) void reporter_trouble(struct reporter *reporter,
                                                            const char *format, ...);

/* Ends the report, with a count if it covered several files. */
void reporter_end(struct reporter *reporter, size_t file_count);

#endif
