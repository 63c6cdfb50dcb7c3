/* What a compilation is given: its options, and its two ways to the world outside. */
#ifndef COMPILER_OPTIONS_H
#define COMPILER_OPTIONS_H

#include "compiler/diagnostics/diagnostic.h"
#include "compiler/files/reader.h"

enum compile_view {
    COMPILE_VIEW_GUESS,
    COMPILE_VIEW_FLAT,
    COMPILE_VIEW_3D
};

enum light_numbers {
    LIGHT_NUMBERS_GUESS,
    LIGHT_NUMBERS_BERKELEY,
    LIGHT_NUMBERS_STANFORD
};

/* Zero means the default throughout. */
struct compile_options {
    bool lenient;
    bool unoptimized; /* -O0 */
    bool deflate;     /* -z, for whoever writes the tables */
    enum compile_view view;
    enum light_numbers light_numbers;

    /* Every expression is tried at these frames or, with none and `checks_frames`, at the scene's.
     */
    int64_t first_frame;
    int64_t frame_count;
    bool checks_frames;

    bool has_max_instances;
    uint64_t max_instances;

    const char *const *defines; /* -D: each is NAME=VALUE */
    size_t define_count;

    const char *const *folders; /* -I */
    size_t folder_count;

    bool warnings_are_errors;
    bool no_warnings;
    bool disabled[DIAG_CODE_COUNT];
    bool promoted[DIAG_CODE_COUNT]; /* to errors, one by one */
    size_t max_errors;              /* 0 for any number */
};

struct compile_host {
    struct file_reader reader;
    struct diagnostic_sink sink;
};

#endif
