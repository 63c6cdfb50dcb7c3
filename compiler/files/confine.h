/* Tells whether a path stays within a folder, for checking scenes that other people wrote. */
#ifndef COMPILER_FILES_CONFINE_H
#define COMPILER_FILES_CONFINE_H

#include <stdbool.h>

/* `folder` is as realpath gives it. The answer reveals nothing of what exists outside: a path that
 * passes through any other folder than those above `folder` is refused, even if it comes back, and
 * so is a link that leads nowhere. A path to a file that is missing inside is allowed. */
bool confine_allows(const char *folder, const char *path);

#endif
