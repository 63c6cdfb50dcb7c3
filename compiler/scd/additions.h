/* Under --lenient, a course file may use a keyword that we added, and mean something else by it. A
 * bracket that starts with one and does not fit our language is then skipped, as any unknown one
 * is. Whether it fits is known only once it is expanded, so the scene is compiled again without it.
 */
#ifndef COMPILER_SCD_ADDITIONS_H
#define COMPILER_SCD_ADDITIONS_H

#include "compiler/compilation.h"

/* A zeroed one is ready for the first attempt. */
struct additions {
    enum {
        ADDITIONS_NOTED,        /* each is read, and its place is kept */
        ADDITIONS_SKIP_MISFITS, /* those that held an error */
        ADDITIONS_SKIP_ALL,
        ADDITIONS_READ
    } policy;
    ARRAY(struct addition) found; /* in the scene's own file, in order */
};

/* The parser calls these at each such bracket. */
size_t additions_open(struct compilation *c, struct span opening);
void additions_close(struct compilation *c, size_t addition, uint32_t end);

/* Whether to skip a bracket, in which case this warns of it. */
bool additions_skip(struct compilation *c, struct span opening, struct span keyword,
                    bool is_statement);

/* After an attempt with errors: moves to the next policy, and is false if none is left. The last is
 * to read them all again, which reports the first attempt's errors. */
bool additions_retry(struct compilation *c);

/* Whether an error at a span would only get its addition skipped. */
bool additions_are_on_trial(const struct compilation *c, struct span span);

#endif
