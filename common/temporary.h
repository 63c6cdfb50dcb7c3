/* Temporary files that do not outlive the program. They are removed at exit(), whoever calls it,
 * and at every signal that would end the program and can be caught. */
#ifndef COMMON_TEMPORARY_H
#define COMMON_TEMPORARY_H

#include <stdbool.h>

struct temporary;

/* Creates a file that must not exist yet, and gives a descriptor to write it by, which the caller
 * closes. NULL, with errno set, on failure. A few may exist at once, made by any thread. */
struct temporary *temporary_create(const char *path, int *descriptor);

/* Each of these ends the temporary. A failed rename removes the file, and sets errno. */
bool temporary_rename(struct temporary *file, const char *path);
void temporary_remove(struct temporary *file); /* keeps errno */

#endif
