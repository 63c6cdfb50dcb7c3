/* The compiler as a function. It keeps no state between calls, frees all that it allocates, never
 * exits, and reads and reports only through its host. Call text_init once before it. */
#ifndef COMPILER_COMPILE_H
#define COMPILER_COMPILE_H

#include "compiler/options.h"
#include "format/tables.h"

struct compile_result {
    enum {
        COMPILE_SOUND,
        COMPILE_FAULTY,
        COMPILE_BAD_DEFINE,      /* a -D has an error, which has been reported */
        COMPILE_TOO_MANY_ERRORS, /* it stopped at max_errors */
        COMPILE_UNREADABLE,      /* the scene's own file */
        COMPILE_OUT_OF_MEMORY
    } outcome;
    int failure; /* the reader's, if the scene is unreadable */
};

/* Takes the finished tables, which last only for the call. */
typedef void compile_consumer(void *context, const struct fmt_tables *tables);

/* Reports what is wrong. If that is no error, it gives the tables to `consume`, unless that is
 * NULL. The path "-" is standard input. */
struct compile_result compile_scene(const char *path, const struct compile_options *options,
                                    const struct compile_host *host, compile_consumer *consume,
                                    void *context);

/* What messages call the scene at a path. */
const char *compile_scene_name(const char *path);

#endif
