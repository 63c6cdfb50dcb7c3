/* The compiler as a function. It keeps no state between calls, frees all that it allocates and
 * never exits. Call text_init once before it, so that messages can show UTF-8. */
#ifndef COMPILER_COMPILE_H
#define COMPILER_COMPILE_H

#include "common/status.h"
#include "compiler/diagnostics/reporter.h"
#include "format/tables.h"

/* With `bytes` NULL, a scene is read from the path `name`, and "-" is standard input. */
struct compile_file {
    const char *name;
    const void *bytes;
    size_t size;
};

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
    bool deflate;     /* -z */
    enum compile_view view;
    enum light_numbers light_numbers;

    /* Every expression is tried at these frames. */
    int64_t first_frame;
    int64_t frame_count;

    const char *const *folders; /* -I */
    size_t folder_count;

    /* If set, included files are looked for here, by their names as written, and never on disk. */
    const struct compile_file *files;
    size_t file_count;

    /* Told of each path just before it is tried for an included file. False if memory ran out. */
    bool (*on_path)(void *context, const char *path);
    void *context;
};

/* Takes the finished tables, which last only for the call. */
typedef enum exit_status compile_consumer(void *context, const struct fmt_tables *tables);

/* Reports what is wrong, and if that is no error gives the tables to `consume`, unless it is NULL.
 */
enum exit_status compile_scene(struct compile_file scene, const struct compile_options *options,
                               struct reporter *reporter, compile_consumer *consume, void *context);

/* Writes the compiled file to `binary`, and diagnostics as text to `messages`. */
enum exit_status compile_to_stream(struct compile_file scene, const struct compile_options *options,
                                   FILE *binary, FILE *messages);

#endif
