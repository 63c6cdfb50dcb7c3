/* Output files that appear whole or not at all.
 *
 * Bytes go to a hidden sibling, which is renamed over the real name at the end. A symbolic link is
 * followed, and a device or a pipe is written to directly. A sibling does not outlive the
 * program: see temporary.h. */
#ifndef COMMON_OUTPUT_H
#define COMMON_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

struct output {
    FILE *stream;
    struct temporary *sibling; /* NULL when writing directly */
    char path[PATH_MAX];
};

/* Whether a path is written to directly: a device, a pipe, or an open descriptor's name such as
 * /dev/stdout, whatever that leads to. */
bool output_is_stream(const char *path);

/* Whether writing to one path would replace what was written to the other, even if neither exists.
 */
bool output_is_same(const char *one, const char *other);

/* False, with errno set, on failure. A few outputs may be open at once, from any thread. */
bool output_open(struct output *output, const char *path);

/* Closes the stream and gives the file its name. If that or any earlier write failed, it leaves the
 * old file alone and is false, with errno set. */
bool output_commit(struct output *output);

/* Closes the stream and leaves the old file alone. It keeps errno. */
void output_discard(struct output *output);

#endif
