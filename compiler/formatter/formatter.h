/* The formatter as a function: a scene's text, in either language, to the same text in the standard
 * layout. It changes only white space, and reads no file. Call text_init once before it. */
#ifndef COMPILER_FORMATTER_FORMATTER_H
#define COMPILER_FORMATTER_FORMATTER_H

#include "compiler/options.h"

struct formatted {
    enum {
        FORMATTED,
        FORMATTED_FAULTY,          /* a syntax error, or text that is no scene */
        FORMATTED_TOO_MANY_ERRORS, /* it stopped at max_errors */
        FORMATTED_OUT_OF_MEMORY
    } outcome;
    char *text; /* followed by a NUL, for the caller to free; NULL unless it was formatted */
    size_t size;
};

/* `text` is the file as it is saved, with any byte order mark, and is no longer than
 * LIMIT_SOURCE_BYTES. Of the options, only `lenient` and `max_errors` count. Errors go to `sink`,
 * under `name`, unless that is NULL. There are no warnings. */
struct formatted format_scene(const char *name, const char *text, size_t size,
                              const struct compile_options *options,
                              const struct diagnostic_sink *sink);

#endif
